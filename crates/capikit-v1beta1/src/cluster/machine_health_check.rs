//! The MachineHealthCheck kind, and the structs inside it.

use capikit_codec::patterns::{CONDITION_TYPE, RANGE};
use capikit_machinery::crd::{columns, rules::NOT_FROM_HEALTH_CHECKS};
use capikit_meta::{ConditionStatus, Duration, api, kind, kind::Column};
use capikit_v1beta2::{self as hub, cluster::LegacyCondition};
use k8s_openapi::{
    api::core::v1::ObjectReference,
    apimachinery::pkg::{apis::meta::v1::LabelSelector, util::intstr::IntOrString},
};

use super::v1beta2_status::V1Beta2ConditionsStatus;
use crate::api_version;

kind! {
    /// A watch over Machines that has the unhealthy ones replaced or repaired.
    pub struct MachineHealthCheck { spec: MachineHealthCheckSpec, status: MachineHealthCheckStatus }

    const DEFINITION = hub::MachineHealthCheck::DEFINITION.at(api_version::CLUSTER).columns(&[
        columns::CLUSTER,
        columns::EXPECTED_MACHINES,
        columns::MAX_UNHEALTHY,
        columns::CURRENT_HEALTHY,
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
    /// States of the Node that must not last.
    #[garde(length(max = 100))]
    pub unhealthy_conditions: Vec<UnhealthyCondition>,
    /// States of the Machine that must not last.
    #[garde(length(min = 1, max = 100))]
    pub unhealthy_machine_conditions: Vec<UnhealthyMachineCondition>,
    /// The most unhealthy machines at which remediation still runs, as a number or a percentage.
    pub max_unhealthy: Option<IntOrString>,
    /// The least and the most, like `[3-5]`; it wins over the plain limit.
    #[garde(length(chars, min = 1, max = 32), pattern(RANGE))]
    pub unhealthy_range: Option<String>,
    /// How long a machine may be without a Node; ten minutes if unset, and forever if zero.
    pub node_startup_timeout: Option<Duration>,
    /// A template for requests to an outside remediator; if unset, the owner replaces the machine.
    pub remediation_template: Option<ObjectReference>,
}

/// A state of a Node that makes its Machine unhealthy if it lasts.
#[api]
pub struct UnhealthyCondition {
    /// The type of the Node's condition.
    #[garde(length(chars, min = 1))]
    pub r#type: String,
    /// The status that is bad.
    #[garde(length(chars, min = 1))]
    #[api(any_value)]
    pub status: ConditionStatus,
    /// How long the state is put up with.
    pub timeout: Duration,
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
    pub timeout: Duration,
}

/// What a health check found.
#[api]
pub struct MachineHealthCheckStatus {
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
    pub observed_generation: Option<i64>,
    /// The names of the Machines that it watches.
    #[garde(length(max = 10_000), inner(length(chars, min = 1, max = 253)))]
    pub targets: Vec<String>,
    /// Observations about the object.
    pub conditions: Vec<LegacyCondition>,
    /// The status as v1beta2 defines it.
    pub v1beta2: Option<V1Beta2ConditionsStatus>,
}
