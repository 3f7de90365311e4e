//! The MachineDeployment kind, and the structs inside it.

use capikit_machinery::crd::columns;
use capikit_meta::{api, kind, kind::Column};
use capikit_v1beta1::cluster::MachineRollingUpdateDeployment;
use capikit_v1beta2::{
    self as hub,
    cluster::{MachineDeploymentPhase, MachineDeploymentRolloutStrategyType},
};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::LabelSelector;

use super::{condition::LegacyCondition, machine_set::MachineTemplateSpec};
use crate::api_version;

kind! {
    /// Worker Machines that are replaced step by step when their template changes.
    pub struct MachineDeployment { spec: MachineDeploymentSpec, status: MachineDeploymentStatus }

    const DEFINITION = hub::MachineDeployment::DEFINITION.at(api_version::CLUSTER).columns(&[
        columns::CLUSTER,
        Column::AGE,
        columns::PHASE,
        columns::REPLICAS,
        columns::READY_REPLICAS,
        columns::UPDATED_REPLICAS,
        columns::UNAVAILABLE_REPLICAS,
    ]);
}

/// The Machines that a MachineDeployment wants, and how it gets from old ones to new.
#[api]
pub struct MachineDeploymentSpec {
    /// The Cluster that this belongs to, in the same namespace.
    #[garde(length(chars, min = 1))]
    pub cluster_name: String,
    /// How many machines there should be.
    #[api(default_value(1))]
    pub replicas: Option<i32>,
    /// Which Machines count as its own; it must match the template's labels.
    pub selector: LabelSelector,
    /// What new machines are made from.
    pub template: MachineTemplateSpec,
    /// How machines are replaced.
    pub strategy: Option<MachineDeploymentStrategy>,
    /// How long a machine must have been ready to count as available.
    pub min_ready_seconds: Option<i32>,
    /// How many old MachineSets were kept for rollbacks; it has no effect any more.
    pub revision_history_limit: Option<i32>,
    /// Whether changes to the template are held back.
    pub paused: Option<bool>,
    /// Meant to limit how long a rollout may stall; it has never had an effect.
    pub progress_deadline_seconds: Option<i32>,
}

/// The way in which old Machines make way for new ones.
#[api]
pub struct MachineDeploymentStrategy {
    /// Who decides when an old machine goes.
    pub r#type: Option<MachineDeploymentRolloutStrategyType>,
    /// The pace of a `RollingUpdate`.
    pub rolling_update: Option<MachineRollingUpdateDeployment>,
}

/// The counts of a MachineDeployment's Machines, over all its MachineSets.
#[api]
pub struct MachineDeploymentStatus {
    /// The generation of the object that this status is about.
    pub observed_generation: Option<i64>,
    /// The label selector as one string, for the scale subresource.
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
    /// A one-word summary for people; programs read the conditions.
    #[api(any_value)]
    pub phase: Option<MachineDeploymentPhase>,
    /// Observations about the object.
    pub conditions: Vec<LegacyCondition>,
}
