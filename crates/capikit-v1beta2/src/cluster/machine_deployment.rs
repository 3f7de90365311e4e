//! The MachineDeployment kind, and the structs inside it.

use capikit_machinery::crd::columns;
use capikit_meta::{
    Condition, Time, api, kind,
    kind::{Column, Definition},
    open_enum,
};
use k8s_openapi::apimachinery::pkg::{apis::meta::v1::LabelSelector, util::intstr::IntOrString};

use super::{
    common::StatusVersion,
    deprecated::{DeprecatedStatus, LegacyCondition},
    machine_set::{MachineNamingSpec, MachineSetDeletionSpec, MachineTemplateSpec},
};
use crate::api_version;

kind! {
    /// Worker Machines that are replaced step by step when their template changes.
    pub struct MachineDeployment { spec: MachineDeploymentSpec, status: MachineDeploymentStatus }

    const DEFINITION = Definition::new(api_version::CLUSTER, "MachineDeployment", "machinedeployments")
        .short_names(&["md"])
        .scalable_with_selector(".status.selector")
        .columns(&[
            columns::CLUSTER,
            columns::AVAILABLE,
            columns::DESIRED,
            columns::CURRENT,
            columns::READY_REPLICAS,
            columns::AVAILABLE_REPLICAS,
            columns::UP_TO_DATE_REPLICAS,
            columns::PAUSED,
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
    /// When and how machines are replaced.
    pub rollout: Option<MachineDeploymentRolloutSpec>,
    /// Which Machines count as its own; it must match the template's labels.
    pub selector: LabelSelector,
    /// What new machines are made from.
    pub template: MachineTemplateSpec,
    /// How new Machines are named.
    pub machine_naming: Option<MachineNamingSpec>,
    /// Limits on replacing unhealthy machines.
    pub remediation: Option<MachineDeploymentRemediationSpec>,
    /// Which machines go first when there are too many.
    pub deletion: Option<MachineSetDeletionSpec>,
    /// Whether changes to the template are held back.
    pub paused: Option<bool>,
}

/// When and how a MachineDeployment replaces its Machines.
#[api(non_empty)]
pub struct MachineDeploymentRolloutSpec {
    /// Once this time has come, machines created before it are replaced although nothing changed.
    pub after: Option<Time>,
    /// How old machines make way for new ones.
    pub strategy: Option<MachineDeploymentRolloutStrategy>,
}

/// The way in which old Machines make way for new ones.
#[api(non_empty)]
pub struct MachineDeploymentRolloutStrategy {
    /// Who decides when an old machine goes.
    pub r#type: MachineDeploymentRolloutStrategyType,
    /// The pace of a `RollingUpdate`.
    pub rolling_update: Option<MachineDeploymentRolloutStrategyRollingUpdate>,
}

/// The pace of a rolling update. The two limits cannot both be zero.
#[api(non_empty)]
pub struct MachineDeploymentRolloutStrategyRollingUpdate {
    /// How many machines may be missing, as a number or a percentage rounded down; 0 if unset.
    pub max_unavailable: Option<IntOrString>,
    /// How many extra machines there may be, as a number or a percentage rounded up; 1 if unset.
    pub max_surge: Option<IntOrString>,
}

/// Limits on replacing the unhealthy Machines of a MachineDeployment.
#[api(non_empty)]
pub struct MachineDeploymentRemediationSpec {
    /// How many machines may be in remediation at once, as a number or a percentage; all if unset.
    pub max_in_flight: Option<IntOrString>,
}

/// The counts of a MachineDeployment's Machines, over all its MachineSets.
#[api(non_empty)]
pub struct MachineDeploymentStatus {
    /// Observations about the object, at most one of each type.
    #[garde(length(max = 32))]
    #[api(keys(r#type))]
    pub conditions: Vec<Condition>,
    /// The generation of the object that this status is about.
    #[garde(range(min = 1))]
    pub observed_generation: Option<i64>,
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
    /// A one-word summary for people; programs read the conditions.
    pub phase: Option<MachineDeploymentPhase>,
    /// What is kept for clients of v1beta1.
    pub deprecated: Option<DeprecatedStatus<MachineDeploymentV1Beta1DeprecatedStatus>>,
}

/// The status of a MachineDeployment as v1beta1 counts it.
#[api(omit_empty)]
pub struct MachineDeploymentV1Beta1DeprecatedStatus {
    /// Observations in the format of v1beta1.
    pub conditions: Vec<LegacyCondition>,
    /// How many machines were made from the current template.
    pub updated_replicas: Option<i32>,
    /// How many machines have a ready Node.
    pub ready_replicas: Option<i32>,
    /// How many machines have had a ready Node for long enough.
    pub available_replicas: Option<i32>,
    /// How many of the wanted machines are missing or not available.
    pub unavailable_replicas: Option<i32>,
}

open_enum! {
    /// Who decides when an old Machine goes.
    pub enum MachineDeploymentRolloutStrategyType {
        /// The controller, within the limits of the rolling update.
        RollingUpdate,
        /// Whoever deletes it; the controller only makes the replacement.
        OnDelete,
    }

    /// What a MachineDeployment is busy with.
    pub enum MachineDeploymentPhase {
        /// It has fewer machines than it wants.
        ScalingUp,
        /// It has more machines than it wants.
        ScalingDown,
        /// It has the machines that it wants.
        Running,
        /// It needs a person's help.
        Failed,
        /// The controller cannot tell.
        Unknown,
    }
}
