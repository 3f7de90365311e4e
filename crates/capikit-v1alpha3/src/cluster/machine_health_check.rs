use capikit_meta::{Duration, api, kind};
use capikit_v1beta2::{self as hub, columns};
use k8s_openapi::{
    api::core::v1::ObjectReference, apimachinery::pkg::apis::meta::v1::LabelSelector,
    apimachinery::pkg::util::intstr::IntOrString,
};

use super::{API_VERSION, MachineHealthCheckStatus, UnhealthyCondition};

kind! {
    /// A watch over Machines that has the unhealthy ones replaced or repaired.
    pub struct MachineHealthCheck { spec: MachineHealthCheckSpec, status: MachineHealthCheckStatus }

    const DEFINITION = hub::MachineHealthCheck::DEFINITION.at(API_VERSION).columns(&[
        columns::MAX_UNHEALTHY,
        columns::EXPECTED_MACHINES,
        columns::CURRENT_HEALTHY,
    ]);
}

/// Which Machines are watched, what counts as unhealthy, and what is done about it.
#[api]
pub struct MachineHealthCheckSpec {
    /// The Cluster that this belongs to, in the same namespace.
    #[garde(length(chars, min = 1))]
    pub cluster_name: String,
    /// The Machines to watch; `{}` is all of the cluster's.
    pub selector: LabelSelector,
    /// States of the Node that must not last.
    #[garde(length(min = 1))]
    #[api(required)]
    pub unhealthy_conditions: Vec<UnhealthyCondition>,
    /// The most unhealthy machines at which remediation still runs, as a number or a percentage.
    pub max_unhealthy: Option<IntOrString>,
    /// How long a machine may be without a Node; ten minutes if unset, and forever if zero.
    pub node_startup_timeout: Option<Duration>,
    /// A template for requests to an outside remediator; if unset, the owner replaces the machine.
    pub remediation_template: Option<ObjectReference>,
}
