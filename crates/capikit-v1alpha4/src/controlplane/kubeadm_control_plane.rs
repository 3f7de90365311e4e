//! The KubeadmControlPlane kind, and the structs inside it.

use capikit_machinery::crd::{columns, default_rollout_strategy};
use capikit_meta::{Duration, Time, api, kind, kind::Column};
use capikit_v1beta1::controlplane::RolloutStrategy;
use capikit_v1beta2 as hub;
use k8s_openapi::api::core::v1::ObjectReference;

use crate::{
    api_version,
    bootstrap::KubeadmConfigSpec,
    cluster::{LegacyCondition, ObjectMeta},
};

kind! {
    /// The control plane of a Cluster, as Machines set up by kubeadm.
    pub struct KubeadmControlPlane { spec: KubeadmControlPlaneSpec, status: KubeadmControlPlaneStatus }

    const DEFINITION = hub::KubeadmControlPlane::DEFINITION.at(api_version::CONTROLPLANE).columns(&[
        Column::AGE,
        columns::INITIALIZED,
        columns::API_SERVER_AVAILABLE,
        Column::string("Version", ".spec.version"),
        columns::REPLICAS,
        columns::READY_REPLICAS,
        columns::UPDATED_REPLICAS,
        columns::UNAVAILABLE_REPLICAS,
    ])
    .contracts(&["v1alpha4"]);
}

/// The size, version and machines of a control plane.
#[api]
pub struct KubeadmControlPlaneSpec {
    /// How many machines there should be: one if unset, and an odd number if they run etcd.
    pub replicas: Option<i32>,
    /// The Kubernetes version; raising it replaces the machines.
    pub version: String,
    /// What new machines are made from.
    pub machine_template: KubeadmControlPlaneMachineTemplate,
    /// How each machine is bootstrapped.
    pub kubeadm_config_spec: KubeadmConfigSpec,
    /// Once this time has come, machines created before it are replaced although nothing changed.
    pub rollout_after: Option<Time>,
    /// How old machines make way for new ones.
    #[api(any_value, default_value(default_rollout_strategy()))]
    pub rollout_strategy: Option<RolloutStrategy>,
}

/// The pattern for the Machines of a control plane.
#[api]
pub struct KubeadmControlPlaneMachineTemplate {
    /// Labels and annotations for each Machine.
    #[api(allow_empty)]
    pub metadata: Option<ObjectMeta>,
    /// The provider's template for the hosts.
    pub infrastructure_ref: ObjectReference,
    /// How long to spend on evicting the node's pods; no limit if unset.
    pub node_drain_timeout: Option<Duration>,
}

/// How far a control plane has come, and the counts of its Machines.
#[api]
pub struct KubeadmControlPlaneStatus {
    /// The label selector as one string, for the scale subresource.
    pub selector: Option<String>,
    /// How many machines there are.
    pub replicas: Option<i32>,
    /// The oldest Kubernetes version among the machines.
    pub version: Option<String>,
    /// How many machines were made from the current template.
    pub updated_replicas: Option<i32>,
    /// How many machines have a ready Node.
    pub ready_replicas: Option<i32>,
    /// How many of the wanted machines are missing or not available.
    pub unavailable_replicas: Option<i32>,
    /// Whether the API server has answered at least once.
    pub initialized: Option<bool>,
    /// Whether at least one machine has a ready Node.
    pub ready: Option<bool>,
    /// A word for programs that names a failure which retrying will not mend.
    pub failure_reason: Option<String>,
    /// The same failure, explained for people.
    pub failure_message: Option<String>,
    /// The generation of the object that this status is about.
    pub observed_generation: Option<i64>,
    /// Observations about the object.
    pub conditions: Vec<LegacyCondition>,
}
