//! The trait through which rules read a control plane's spec, so that each rule is written once for KubeadmControlPlane
//! and KubeadmControlPlaneTemplate.

use capikit_v1beta2::{
    bootstrap::ClusterConfiguration, cluster::MachineTaint, controlplane::KubeadmControlPlaneRolloutSpec,
};

use crate::{
    check::Check,
    kinds::{kubeadm_config::embedding::EmbedsConfig, machines::naming::NamesMachines},
};

/// The name of the control plane in a naming template, as in `{{ .kubeadmControlPlane.name }}`.
pub(super) const NAMING_OWNER: &str = "kubeadmControlPlane";

/// A KubeadmControlPlane or a KubeadmControlPlaneTemplate. An accessor returns `None` if its field is unset or is not
/// checked in this request, as on the update of a template.
pub(in crate::kinds) trait ControlPlane: EmbedsConfig + NamesMachines {
    /// The dotted path of the control plane's spec in the object.
    const SPEC: &str;

    fn rollout(&self, check: &Check<'_, Self>) -> Option<&KubeadmControlPlaneRolloutSpec>;

    fn taints(&self, check: &Check<'_, Self>) -> Option<&[MachineTaint]>;

    fn cluster_configuration(&self, check: &Check<'_, Self>) -> Option<&ClusterConfiguration> {
        self.config(check)?.cluster_configuration.as_ref()
    }
}
