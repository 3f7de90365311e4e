//! Where a kind holds a kubeadm config, so that the config's rules are written once for all four such kinds.

use capikit_meta::{FieldPath, Kind};
use capikit_v1beta2::bootstrap::KubeadmConfigSpec;

use crate::check::{Check, path};

/// A kind that holds the spec of a KubeadmConfig.
pub(in crate::kinds) trait EmbedsConfig: Kind {
    /// Where that is.
    const CONFIG: &str;

    /// `None` if it is unset, or not checked in this request.
    fn config(&self, check: &Check<'_, Self>) -> Option<&KubeadmConfigSpec>;

    /// The path of a field of the config, from its dotted form.
    fn in_config(dotted: &str) -> FieldPath {
        path(&format!("{}.{dotted}", Self::CONFIG))
    }
}
