//! The KubeadmControlPlane kind, and the structs inside it.

use capikit_machinery::crd::columns;
use capikit_meta::{
    Condition, Time, api, kind,
    kind::{Column, Definition},
    open_enum,
};
use k8s_openapi::apimachinery::pkg::util::intstr::IntOrString;

use crate::{
    api_version,
    bootstrap::KubeadmConfigSpec,
    cluster::{
        ConditionGate, ContractVersionedObjectReference, DeprecatedStatus, LegacyCondition, MachineDeletionSpec,
        MachineNamingSpec, MachineTaint, ObjectMeta, StatusVersion,
    },
};

kind! {
    /// The control plane of a Cluster, as Machines set up by kubeadm.
    pub struct KubeadmControlPlane { spec: KubeadmControlPlaneSpec, status: KubeadmControlPlaneStatus }

    const DEFINITION = Definition::new(api_version::CONTROLPLANE, "KubeadmControlPlane", "kubeadmcontrolplanes")
        .contracts(&["v1beta2"])
        .short_names(&["kcp"])
        .scalable_with_selector(".status.selector")
        .columns(&[
            columns::CLUSTER_LABEL,
            columns::AVAILABLE,
            columns::DESIRED,
            columns::CURRENT,
            columns::READY_REPLICAS,
            columns::AVAILABLE_REPLICAS,
            columns::UP_TO_DATE_REPLICAS,
            columns::PAUSED,
            Column::boolean("Initialized", ".status.initialization.controlPlaneInitialized"),
            Column::AGE,
            Column::string("Version", ".spec.version"),
        ]);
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
    pub kubeadm_config_spec: Option<KubeadmConfigSpec>,
    /// When and how machines are replaced.
    pub rollout: Option<KubeadmControlPlaneRolloutSpec>,
    /// Limits on replacing unhealthy machines.
    pub remediation: Option<KubeadmControlPlaneRemediationSpec>,
    /// How new Machines are named.
    pub machine_naming: Option<MachineNamingSpec>,
}

/// The pattern for the Machines of a control plane.
#[api]
pub struct KubeadmControlPlaneMachineTemplate {
    /// Labels and annotations for each Machine.
    pub metadata: Option<ObjectMeta>,
    /// The parts of each Machine's spec that the control plane does not decide itself.
    pub spec: KubeadmControlPlaneMachineTemplateSpec,
}

/// The hosts of a control plane, and how they leave it.
#[api]
pub struct KubeadmControlPlaneMachineTemplateSpec {
    /// The provider's template for the hosts.
    pub infrastructure_ref: ContractVersionedObjectReference,
    /// Further conditions that a Machine needs in order to be ready.
    #[garde(length(min = 1, max = 32))]
    #[api(keys(condition_type))]
    pub readiness_gates: Vec<ConditionGate>,
    /// How long each stage of removing a machine may take.
    pub deletion: Option<MachineDeletionSpec>,
    /// Taints that Cluster API puts on the node; those of others are left alone.
    #[garde(length(min = 1, max = 64))]
    #[api(keys(key, effect))]
    pub taints: Vec<MachineTaint>,
}

/// When and how a control plane replaces its Machines.
#[api(non_empty)]
pub struct KubeadmControlPlaneRolloutSpec {
    /// Replaces machines ahead of an event.
    pub before: Option<KubeadmControlPlaneRolloutBeforeSpec>,
    /// Once this time has come, machines created before it are replaced although nothing changed.
    pub after: Option<Time>,
    /// How old machines make way for new ones.
    pub strategy: Option<KubeadmControlPlaneRolloutStrategy>,
}

/// Events ahead of which a control plane Machine is replaced.
#[api(non_empty)]
pub struct KubeadmControlPlaneRolloutBeforeSpec {
    /// How many days before its certificates run out.
    #[garde(range(min = 7))]
    pub certificates_expiry_days: Option<i32>,
}

/// The way in which old control plane Machines make way for new ones.
#[api(non_empty)]
pub struct KubeadmControlPlaneRolloutStrategy {
    /// The method, of which there is only one.
    pub r#type: KubeadmControlPlaneRolloutStrategyType,
    /// The pace of a `RollingUpdate`.
    pub rolling_update: Option<KubeadmControlPlaneRolloutStrategyRollingUpdate>,
}

/// The pace of a control plane's rolling update.
#[api(non_empty)]
pub struct KubeadmControlPlaneRolloutStrategyRollingUpdate {
    /// 1, the default, adds a new machine before an old one goes; 0 does it the other way round.
    pub max_surge: Option<IntOrString>,
}

/// Limits on replacing a control plane Machine whose replacements keep failing.
#[api(non_empty)]
pub struct KubeadmControlPlaneRemediationSpec {
    /// How often a failed replacement is replaced in turn; without end if unset.
    pub max_retry: Option<i32>,
    /// How long to wait between such tries; not at all if unset.
    #[garde(range(min = 0))]
    pub retry_period_seconds: Option<i32>,
    /// How long a replacement must last for its failure to count as a new case; an hour if unset.
    #[garde(range(min = 0))]
    pub min_healthy_period_seconds: Option<i32>,
}

/// How far a control plane has come, and the counts of its Machines.
#[api(non_empty)]
pub struct KubeadmControlPlaneStatus {
    /// Observations about the object, at most one of each type.
    #[garde(length(max = 32))]
    #[api(keys(r#type))]
    pub conditions: Vec<Condition>,
    /// Milestones of the first provisioning, which never go back.
    pub initialization: Option<KubeadmControlPlaneInitializationStatus>,
    /// The label selector as one string, for the scale subresource.
    #[garde(length(chars, min = 1, max = 4096))]
    pub selector: Option<String>,
    /// How many machines there are.
    pub replicas: Option<i32>,
    /// How many machines are ready.
    pub ready_replicas: Option<i32>,
    /// How many machines have been ready for long enough.
    pub available_replicas: Option<i32>,
    /// How many machines match the current spec.
    pub up_to_date_replicas: Option<i32>,
    /// The Kubernetes versions that the machines run.
    #[garde(length(min = 1, max = 100))]
    #[api(keys(version))]
    pub versions: Vec<StatusVersion>,
    /// The oldest Kubernetes version among the machines.
    #[garde(length(chars, min = 1, max = 256))]
    pub version: Option<String>,
    /// The generation of the object that this status is about.
    #[garde(range(min = 1))]
    pub observed_generation: Option<i64>,
    /// The latest replacement of an unhealthy machine.
    pub last_remediation: Option<LastRemediationStatus>,
    /// What is kept for clients of v1beta1.
    pub deprecated: Option<DeprecatedStatus<KubeadmControlPlaneV1Beta1DeprecatedStatus>>,
}

/// The one milestone of a control plane.
#[api(non_empty)]
pub struct KubeadmControlPlaneInitializationStatus {
    /// Whether the API server has answered at least once.
    pub control_plane_initialized: Option<bool>,
}

/// One replacement of an unhealthy control plane Machine.
#[api]
pub struct LastRemediationStatus {
    /// The name of the Machine that was replaced.
    #[garde(length(chars, min = 1, max = 253))]
    pub machine: String,
    /// When that was.
    pub time: Time,
    /// How many replacements had failed before it.
    #[garde(range(min = 0))]
    pub retry_count: i32,
}

/// The status of a control plane as v1beta1 counts it.
#[api(omit_empty)]
pub struct KubeadmControlPlaneV1Beta1DeprecatedStatus {
    /// Observations in the format of v1beta1.
    pub conditions: Vec<LegacyCondition>,
    /// A word for programs that names a failure which retrying will not mend.
    pub failure_reason: Option<String>,
    /// The same failure, explained for people.
    #[garde(length(chars, min = 1, max = 10_240))]
    pub failure_message: Option<String>,
    /// How many machines were made from the current template.
    pub updated_replicas: Option<i32>,
    /// How many machines have a ready Node.
    pub ready_replicas: Option<i32>,
    /// How many of the wanted machines are missing or not available.
    pub unavailable_replicas: Option<i32>,
}

open_enum! {
    /// The methods of replacing control plane Machines.
    pub enum KubeadmControlPlaneRolloutStrategyType {
        /// One at a time.
        RollingUpdate,
    }
}
