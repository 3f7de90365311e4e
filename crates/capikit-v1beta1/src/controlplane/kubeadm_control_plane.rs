//! The KubeadmControlPlane kind, and the structs inside it.

use capikit_machinery::crd::{columns, default_rollout_strategy};
use capikit_meta::{Duration, Time, api, kind, kind::Column};
use capikit_v1beta2::{
    self as hub,
    controlplane::{KubeadmControlPlaneRolloutStrategyRollingUpdate, KubeadmControlPlaneRolloutStrategyType},
};
use k8s_openapi::api::core::v1::ObjectReference;

use crate::{
    api_version,
    bootstrap::KubeadmConfigSpec,
    cluster::{
        ConditionGate, LegacyCondition, MachineNamingSpec, MachineTaint, ObjectMeta, StatusVersion,
        V1Beta2ReplicasStatus,
    },
};

kind! {
    /// The control plane of a Cluster, as Machines set up by kubeadm.
    pub struct KubeadmControlPlane { spec: KubeadmControlPlaneSpec, status: KubeadmControlPlaneStatus }

    const DEFINITION = hub::KubeadmControlPlane::DEFINITION.at(api_version::CONTROLPLANE).columns(&[
        columns::CLUSTER_LABEL,
        columns::INITIALIZED,
        columns::API_SERVER_AVAILABLE,
        columns::DESIRED_WIDE,
        columns::REPLICAS,
        columns::READY_REPLICAS,
        columns::UPDATED_REPLICAS,
        columns::UNAVAILABLE_REPLICAS,
        Column::AGE,
        Column::string("Version", ".spec.version"),
    ])
    .contracts(&["v1beta1"]);
}

/// The size, version and machines of a control plane.
#[api]
pub struct KubeadmControlPlaneSpec {
    /// How many machines there should be: one if unset, and an odd number if they run etcd.
    pub replicas: Option<i32>,
    /// The Kubernetes version; raising it replaces the machines.
    #[garde(length(chars, min = 1, max = 256))]
    pub version: String,
    /// What new machines are made from.
    pub machine_template: KubeadmControlPlaneMachineTemplate,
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

/// The pattern for the Machines of a control plane.
#[api]
pub struct KubeadmControlPlaneMachineTemplate {
    /// Labels and annotations for each Machine.
    #[api(allow_empty)]
    pub metadata: Option<ObjectMeta>,
    /// The provider's template for the hosts.
    pub infrastructure_ref: ObjectReference,
    /// Further conditions that a Machine needs in order to be ready.
    #[garde(length(max = 32))]
    #[api(keys(condition_type))]
    pub readiness_gates: Vec<ConditionGate>,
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

/// Events ahead of which a control plane Machine is replaced.
#[api]
pub struct RolloutBefore {
    /// How many days before its certificates run out.
    pub certificates_expiry_days: Option<i32>,
}

/// The way in which old control plane Machines make way for new ones.
#[api]
pub struct RolloutStrategy {
    /// The method, of which there is only one.
    pub r#type: Option<KubeadmControlPlaneRolloutStrategyType>,
    /// The pace of a `RollingUpdate`.
    #[api(allow_empty)]
    pub rolling_update: Option<KubeadmControlPlaneRolloutStrategyRollingUpdate>,
}

/// Limits on replacing a control plane Machine whose replacements keep failing.
#[api]
pub struct RemediationStrategy {
    /// How often a failed replacement is replaced in turn; without end if unset.
    pub max_retry: Option<i32>,
    /// How long to wait between such tries; not at all if unset.
    pub retry_period: Option<Duration>,
    /// How long a replacement must last for its failure to count as a new case; an hour if unset.
    pub min_healthy_period: Option<Duration>,
}

/// How far a control plane has come, and the counts of its Machines.
#[api]
pub struct KubeadmControlPlaneStatus {
    /// The label selector as one string, for the scale subresource.
    #[garde(length(chars, min = 1, max = 4096))]
    pub selector: Option<String>,
    /// How many machines there are.
    pub replicas: Option<i32>,
    /// The oldest Kubernetes version among the machines.
    #[garde(length(chars, min = 1, max = 256))]
    pub version: Option<String>,
    /// The Kubernetes versions that the machines run.
    #[garde(length(min = 1, max = 100))]
    #[api(keys(version))]
    pub versions: Vec<StatusVersion>,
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
    #[garde(length(chars, min = 1, max = 10_240))]
    pub failure_message: Option<String>,
    /// The generation of the object that this status is about.
    pub observed_generation: Option<i64>,
    /// Observations about the object.
    pub conditions: Vec<LegacyCondition>,
    /// The latest replacement of an unhealthy machine.
    pub last_remediation: Option<LastRemediationStatus>,
    /// The status as v1beta2 defines it.
    pub v1beta2: Option<V1Beta2ReplicasStatus>,
}

/// One replacement of an unhealthy control plane Machine.
#[api]
pub struct LastRemediationStatus {
    /// The name of the Machine that was replaced.
    #[garde(length(chars, min = 1, max = 253))]
    pub machine: String,
    /// When that was.
    pub timestamp: Time,
    /// How many replacements had failed before it.
    pub retry_count: i32,
}
