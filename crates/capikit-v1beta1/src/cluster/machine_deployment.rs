//! The MachineDeployment kind, and the structs inside it.

use capikit_machinery::crd::columns;
use capikit_meta::{Time, api, kind, kind::Column};
use capikit_v1beta2::{
    self as hub,
    cluster::{
        LegacyCondition, MachineDeploymentPhase, MachineDeploymentRemediationSpec,
        MachineDeploymentRolloutStrategyType, MachineNamingSpec, MachineSetDeletionOrder, StatusVersion,
    },
};
use k8s_openapi::apimachinery::pkg::{apis::meta::v1::LabelSelector, util::intstr::IntOrString};

use super::{machine_set::MachineTemplateSpec, v1beta2_status::V1Beta2ReplicasStatus};
use crate::api_version;

kind! {
    /// Worker Machines that are replaced step by step when their template changes.
    pub struct MachineDeployment { spec: MachineDeploymentSpec, status: MachineDeploymentStatus }

    const DEFINITION = hub::MachineDeployment::DEFINITION.at(api_version::CLUSTER).columns(&[
        columns::CLUSTER,
        columns::DESIRED_WIDE,
        columns::REPLICAS,
        columns::READY_REPLICAS,
        columns::UPDATED_REPLICAS,
        columns::UNAVAILABLE_REPLICAS,
        columns::PHASE,
        Column::AGE,
        columns::TEMPLATE_VERSION,
    ]);
}

/// The Machines that a MachineDeployment wants, and how it gets from old ones to new.
#[api]
pub struct MachineDeploymentSpec {
    /// The Cluster that this belongs to, in the same namespace.
    #[garde(length(chars, min = 1, max = 63))]
    pub cluster_name: String,
    /// How many machines there should be; leave it unset for an autoscaler to manage.
    pub replicas: Option<i32>,
    /// Once this time has come, machines created before it are replaced although nothing changed.
    pub rollout_after: Option<Time>,
    /// Which Machines count as its own; it must match the template's labels.
    pub selector: LabelSelector,
    /// What new machines are made from.
    pub template: MachineTemplateSpec,
    /// How machines are replaced.
    pub strategy: Option<MachineDeploymentStrategy>,
    /// How new Machines are named.
    #[api(allow_empty)]
    pub machine_naming_strategy: Option<MachineNamingSpec>,
    /// How long a machine must have been ready to count as available.
    pub min_ready_seconds: Option<i32>,
    /// How many old MachineSets were kept for rollbacks; it has no effect any more.
    pub revision_history_limit: Option<i32>,
    /// Whether changes to the template are held back.
    pub paused: Option<bool>,
    /// Meant to limit how long a rollout may stall; it has never had an effect.
    pub progress_deadline_seconds: Option<i32>,
}

/// The way in which old or unhealthy Machines make way for new ones.
#[api]
pub struct MachineDeploymentStrategy {
    /// Who decides when an old machine goes.
    pub r#type: Option<MachineDeploymentRolloutStrategyType>,
    /// The pace of a `RollingUpdate`.
    pub rolling_update: Option<MachineRollingUpdateDeployment>,
    /// Limits on replacing unhealthy machines.
    #[api(allow_empty)]
    pub remediation: Option<MachineDeploymentRemediationSpec>,
}

/// The pace and order of a rolling update.
#[api]
pub struct MachineRollingUpdateDeployment {
    /// How many machines may be missing, as a number or a percentage rounded down; 0 if unset.
    pub max_unavailable: Option<IntOrString>,
    /// How many extra machines there may be, as a number or a percentage rounded up; 1 if unset.
    pub max_surge: Option<IntOrString>,
    /// Which healthy machines go first; `Random` if unset.
    pub delete_policy: Option<MachineSetDeletionOrder>,
}

/// The counts of a MachineDeployment's Machines, over all its MachineSets.
#[api]
pub struct MachineDeploymentStatus {
    /// The generation of the object that this status is about.
    pub observed_generation: Option<i64>,
    /// The label selector as one string, for the scale subresource.
    #[garde(length(chars, min = 1, max = 4096))]
    pub selector: Option<String>,
    /// How many machines there are.
    pub replicas: Option<i32>,
    /// How many machines were made from the current template.
    pub updated_replicas: Option<i32>,
    /// How many machines have a ready Node.
    pub ready_replicas: Option<i32>,
    /// How many machines have had a ready Node for long enough.
    pub available_replicas: Option<i32>,
    /// How many of the wanted machines are missing or not available.
    pub unavailable_replicas: Option<i32>,
    /// The Kubernetes versions that the machines run.
    #[garde(length(min = 1, max = 100))]
    #[api(keys(version))]
    pub versions: Vec<StatusVersion>,
    /// A one-word summary for people; programs read the conditions.
    pub phase: Option<MachineDeploymentPhase>,
    /// Observations about the object.
    pub conditions: Vec<LegacyCondition>,
    /// The status as v1beta2 defines it.
    pub v1beta2: Option<V1Beta2ReplicasStatus>,
}
