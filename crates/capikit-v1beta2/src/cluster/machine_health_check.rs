//! The MachineHealthCheck kind, and the structs inside it.

use capikit_codec::patterns::{CONDITION_TYPE, RANGE};
use capikit_machinery::crd::{columns, rules::NOT_FROM_HEALTH_CHECKS};
use capikit_meta::{
    Condition, ConditionStatus, api, kind,
    kind::{Column, Definition},
};
use k8s_openapi::apimachinery::pkg::{apis::meta::v1::LabelSelector, util::intstr::IntOrString};

use super::{
    deprecated::{DeprecatedStatus, V1Beta1ConditionsStatus},
    reference::TemplateReference,
};
use crate::api_version;

kind! {
    /// A watch over Machines that has the unhealthy ones replaced or repaired.
    pub struct MachineHealthCheck { spec: MachineHealthCheckSpec, status: MachineHealthCheckStatus }

    const DEFINITION = Definition::new(api_version::CLUSTER, "MachineHealthCheck", "machinehealthchecks")
        .short_names(&["mhc", "mhcs"])
        .columns(&[
            columns::CLUSTER,
            Column::integer("Replicas", ".status.expectedMachines"),
            Column::integer("Healthy", ".status.currentHealthy"),
            columns::PAUSED,
            Column::AGE,
        ]);
}

/// Which Machines are watched, what counts as unhealthy, and what is done about it.
#[api]
pub struct MachineHealthCheckSpec {
    /// The Cluster that this belongs to, in the same namespace.
    #[garde(length(chars, min = 1, max = 63))]
    pub cluster_name: String,
    /// The Machines to watch; `{}` is all of the cluster's.
    pub selector: LabelSelector,
    /// What makes a machine unhealthy.
    pub checks: Option<MachineHealthCheckChecks>,
    /// When and how unhealthy machines are dealt with.
    pub remediation: Option<MachineHealthCheckRemediation>,
}

/// The tests of a health check. Failing any one makes a Machine unhealthy.
#[api(non_empty)]
pub struct MachineHealthCheckChecks {
    /// How long a machine may be without a Node; ten minutes if unset, and forever if zero.
    #[garde(range(min = 0))]
    pub node_startup_timeout_seconds: Option<i32>,
    /// States of the Node that must not last.
    #[garde(length(min = 1, max = 100))]
    pub unhealthy_node_conditions: Vec<UnhealthyNodeCondition>,
    /// States of the Machine that must not last.
    #[garde(length(min = 1, max = 100))]
    pub unhealthy_machine_conditions: Vec<UnhealthyMachineCondition>,
}

/// A state of a Node that makes its Machine unhealthy if it lasts.
#[api]
pub struct UnhealthyNodeCondition {
    /// The type of the Node's condition.
    #[garde(length(chars, min = 1))]
    pub r#type: String,
    /// The status that is bad.
    #[garde(length(chars, min = 1))]
    #[api(any_value)]
    pub status: ConditionStatus,
    /// How long the state is put up with.
    #[garde(range(min = 0))]
    pub timeout_seconds: i32,
}

/// A state of a Machine that makes it unhealthy if it lasts.
#[api]
pub struct UnhealthyMachineCondition {
    /// The type of the Machine's condition.
    #[garde(length(chars, min = 1, max = 316), pattern(CONDITION_TYPE))]
    #[api(rule(NOT_FROM_HEALTH_CHECKS))]
    pub r#type: String,
    /// The status that is bad.
    pub status: ConditionStatus,
    /// How long the state is put up with.
    #[garde(range(min = 0))]
    pub timeout_seconds: i32,
}

/// When and how a health check acts on unhealthy Machines.
#[api(non_empty)]
pub struct MachineHealthCheckRemediation {
    /// Holds remediation back in an outage, which replacing machines would not mend.
    pub trigger_if: Option<MachineHealthCheckRemediationTriggerIf>,
    /// A template for requests to an outside remediator; if unset, the owner replaces the machine.
    pub template_ref: Option<TemplateReference>,
}

/// The numbers of unhealthy Machines at which remediation runs.
#[api(non_empty)]
pub struct MachineHealthCheckRemediationTriggerIf {
    /// The most unhealthy machines at which remediation still runs, as a number or a percentage.
    pub unhealthy_less_than_or_equal_to: Option<IntOrString>,
    /// The least and the most, like `[3-5]`; it wins over the plain limit.
    #[garde(length(chars, min = 1, max = 32), pattern(RANGE))]
    pub unhealthy_in_range: Option<String>,
}

/// What a health check found.
#[api(non_empty)]
pub struct MachineHealthCheckStatus {
    /// Observations about the object, at most one of each type.
    #[garde(length(max = 32))]
    #[api(keys(r#type))]
    pub conditions: Vec<Condition>,
    /// How many machines it watches.
    #[garde(range(min = 0))]
    pub expected_machines: Option<i32>,
    /// How many of them are healthy.
    #[garde(range(min = 0))]
    pub current_healthy: Option<i32>,
    /// How many more may turn unhealthy before remediation stops.
    #[garde(range(min = 0))]
    pub remediations_allowed: Option<i32>,
    /// The generation of the object that this status is about.
    #[garde(range(min = 1))]
    pub observed_generation: Option<i64>,
    /// The names of the Machines that it watches.
    #[garde(length(max = 10_000), inner(length(chars, min = 1, max = 253)))]
    pub targets: Vec<String>,
    /// What is kept for clients of v1beta1.
    pub deprecated: Option<DeprecatedStatus<V1Beta1ConditionsStatus>>,
}
