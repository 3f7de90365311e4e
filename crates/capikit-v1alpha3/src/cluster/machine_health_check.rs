//! The MachineHealthCheck kind, and the structs inside it.

use capikit_machinery::crd::columns;
use capikit_meta::{Duration, api, kind};
use capikit_v1alpha4::cluster::MachineHealthCheckStatus;
use capikit_v1beta1::cluster::UnhealthyCondition;
use capikit_v1beta2 as hub;
use k8s_openapi::{
    api::core::v1::ObjectReference,
    apimachinery::pkg::{apis::meta::v1::LabelSelector, util::intstr::IntOrString},
};

use crate::api_version;

kind! {
    /// A watch over Machines that has the unhealthy ones replaced or repaired.
    pub struct MachineHealthCheck { spec: MachineHealthCheckSpec, status: MachineHealthCheckStatus }

    const DEFINITION = hub::MachineHealthCheck::DEFINITION.at(api_version::CLUSTER).columns(&[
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
