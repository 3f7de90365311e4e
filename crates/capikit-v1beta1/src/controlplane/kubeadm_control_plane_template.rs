//! The KubeadmControlPlaneTemplate kind, and the structs inside it.

use capikit_machinery::crd::default_rollout_strategy;
use capikit_meta::{Duration, Time, api, kind, kind::Column};
use capikit_v1beta2 as hub;

use super::kubeadm_control_plane::{RemediationStrategy, RolloutBefore, RolloutStrategy};
use crate::{
    api_version,
    bootstrap::KubeadmConfigSpec,
    cluster::{MachineNamingSpec, MachineTaint, ObjectMeta},
};

kind! {
    /// The pattern from which a ClusterClass makes KubeadmControlPlanes.
    pub struct KubeadmControlPlaneTemplate { spec: KubeadmControlPlaneTemplateSpec }

    const DEFINITION = hub::KubeadmControlPlaneTemplate::DEFINITION.at(api_version::CONTROLPLANE)
        .contracts(&["v1beta1"])
        .columns(&[Column::AGE]);
}

/// The content of a KubeadmControlPlaneTemplate.
#[api]
pub struct KubeadmControlPlaneTemplateSpec {
    /// What each control plane is made from.
    pub template: KubeadmControlPlaneTemplateResource,
}

/// A KubeadmControlPlane without a name.
#[api]
pub struct KubeadmControlPlaneTemplateResource {
    /// Labels and annotations for each control plane.
    #[api(allow_empty)]
    pub metadata: Option<ObjectMeta>,
    /// The spec of each control plane.
    pub spec: KubeadmControlPlaneTemplateResourceSpec,
}

/// The spec of a control plane without its size, version and hosts, which the Cluster and its class decide.
#[api]
pub struct KubeadmControlPlaneTemplateResourceSpec {
    /// What new machines are made from.
    pub machine_template: Option<KubeadmControlPlaneTemplateMachineTemplate>,
    /// How each machine is bootstrapped.
    pub kubeadm_config_spec: KubeadmConfigSpec,
    /// Replaces machines ahead of an event.
    pub rollout_before: Option<RolloutBefore>,
    /// Once this time has come, machines created before it are replaced although nothing changed.
    pub rollout_after: Option<Time>,
    /// How old machines make way for new ones.
    #[api(default_value(default_rollout_strategy()))]
    pub rollout_strategy: Option<RolloutStrategy>,
    /// Limits on replacing unhealthy machines.
    pub remediation_strategy: Option<RemediationStrategy>,
    /// How new Machines are named.
    #[api(allow_empty)]
    pub machine_naming_strategy: Option<MachineNamingSpec>,
}

/// The pattern for the Machines of a control plane, without their hosts.
#[api]
pub struct KubeadmControlPlaneTemplateMachineTemplate {
    /// Labels and annotations for each Machine.
    #[api(allow_empty)]
    pub metadata: Option<ObjectMeta>,
    /// How long to spend on evicting the node's pods; no limit if unset.
    pub node_drain_timeout: Option<Duration>,
    /// How long to wait for the node's volumes to detach; no limit if unset.
    pub node_volume_detach_timeout: Option<Duration>,
    /// How long to keep trying to delete the Node; ten seconds if unset.
    pub node_deletion_timeout: Option<Duration>,
    /// Taints that Cluster API puts on the node; those of others are left alone.
    #[garde(length(min = 1, max = 64))]
    #[api(keys(key, effect))]
    pub taints: Vec<MachineTaint>,
}
