//! The KubeadmControlPlaneTemplate kind, and the structs inside it.

use capikit_machinery::crd::columns;
use capikit_meta::{
    api, kind,
    kind::{Column, Definition},
};

use super::kubeadm_control_plane::{KubeadmControlPlaneRemediationSpec, KubeadmControlPlaneRolloutSpec};
use crate::{
    api_version,
    bootstrap::KubeadmConfigSpec,
    cluster::{MachineDeletionSpec, MachineNamingSpec, MachineTaint, ObjectMeta},
};

kind! {
    /// The pattern from which a ClusterClass makes KubeadmControlPlanes.
    pub struct KubeadmControlPlaneTemplate { spec: KubeadmControlPlaneTemplateSpec }

    const DEFINITION = Definition::new(api_version::CONTROLPLANE, "KubeadmControlPlaneTemplate", "kubeadmcontrolplanetemplates")
        .contracts(&["v1beta2"])
        .optional_spec()
        .columns(&[
            columns::OWNER_CLASS,
            Column::AGE,
        ]);
}

/// The content of a KubeadmControlPlaneTemplate.
#[api]
pub struct KubeadmControlPlaneTemplateSpec {
    /// What each control plane is made from.
    pub template: KubeadmControlPlaneTemplateResource,
}

/// A KubeadmControlPlane without a name.
#[api(non_empty)]
pub struct KubeadmControlPlaneTemplateResource {
    /// Labels and annotations for each control plane.
    pub metadata: Option<ObjectMeta>,
    /// The spec of each control plane.
    pub spec: Option<KubeadmControlPlaneTemplateResourceSpec>,
}

/// The spec of a control plane without its size, version and hosts, which the Cluster and its class decide.
#[api(non_empty)]
pub struct KubeadmControlPlaneTemplateResourceSpec {
    /// What new machines are made from.
    pub machine_template: Option<KubeadmControlPlaneTemplateMachineTemplate>,
    /// How each machine is bootstrapped.
    pub kubeadm_config_spec: Option<KubeadmConfigSpec>,
    /// When and how machines are replaced.
    pub rollout: Option<KubeadmControlPlaneRolloutSpec>,
    /// Limits on replacing unhealthy machines.
    pub remediation: Option<KubeadmControlPlaneRemediationSpec>,
    /// How new Machines are named.
    pub machine_naming: Option<MachineNamingSpec>,
}

/// The pattern for the Machines of a control plane, without their hosts.
#[api(non_empty)]
pub struct KubeadmControlPlaneTemplateMachineTemplate {
    /// Labels and annotations for each Machine.
    pub metadata: Option<ObjectMeta>,
    /// The parts of each Machine's spec that the control plane does not decide itself.
    pub spec: Option<KubeadmControlPlaneTemplateMachineTemplateSpec>,
}

/// The taints of a control plane's Machines, and how they leave it.
#[api(non_empty)]
pub struct KubeadmControlPlaneTemplateMachineTemplateSpec {
    /// How long each stage of removing a machine may take.
    pub deletion: Option<MachineDeletionSpec>,
    /// Taints that Cluster API puts on the node; those of others are left alone.
    #[garde(length(min = 1, max = 64))]
    #[api(keys(key, effect))]
    pub taints: Vec<MachineTaint>,
}
