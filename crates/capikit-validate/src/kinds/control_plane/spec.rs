//! What the rules read of a control plane's spec, whether that is in a KubeadmControlPlane or in the template of one.

use capikit_v1beta2::{
    bootstrap::ClusterConfiguration, cluster::MachineTaint, controlplane::KubeadmControlPlaneRolloutSpec,
};

use crate::{
    check::Check,
    kinds::{kubeadm_config::embedding::EmbedsConfig, machines::naming::NamesMachines},
};

/// What a naming template calls the control plane.
pub(super) const NAMING_OWNER: &str = "kubeadmControlPlane";

/// A KubeadmControlPlane, or the template of one. Each accessor gives `None` for what this request does not check.
pub(super) trait ControlPlane: EmbedsConfig + NamesMachines {
    /// Where the spec of the control plane is.
    const SPEC: &str;

    fn rollout(&self, check: &Check<'_, Self>) -> Option<&KubeadmControlPlaneRolloutSpec>;

    fn taints(&self, check: &Check<'_, Self>) -> Option<&[MachineTaint]>;

    fn cluster_configuration(&self, check: &Check<'_, Self>) -> Option<&ClusterConfiguration> {
        self.config(check)?.cluster_configuration.as_ref()
    }
}
