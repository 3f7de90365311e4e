//! The trait through which rules find the kubeadm config in an object, so that each rule is written once for
//! KubeadmConfig, KubeadmControlPlane and their templates.

use capikit_meta::{FieldPath, Kind};
use capikit_v1beta2::bootstrap::KubeadmConfigSpec;

use crate::check::{Check, path};

/// A kind that holds the spec of a KubeadmConfig.
pub(in crate::kinds) trait EmbedsConfig: Kind {
    /// The dotted path of the kubeadm config in the object.
    const CONFIG: &str;

    /// The kubeadm config; `None` if it is unset, or is not checked in this request.
    fn config(&self, check: &Check<'_, Self>) -> Option<&KubeadmConfigSpec>;

    /// The path of a field of the config, from its dotted form.
    fn in_config(dotted: &str) -> FieldPath {
        path(&format!("{}.{dotted}", Self::CONFIG))
    }
}
