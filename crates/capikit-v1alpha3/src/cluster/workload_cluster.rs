//! The Cluster kind, and the structs inside it.

use std::collections::BTreeMap;

use capikit_machinery::crd::columns;
use capikit_meta::{api, kind};
use capikit_v1alpha4::cluster::{APIEndpoint, LegacyCondition};
use capikit_v1beta1::cluster::{ClusterNetwork, FailureDomainSpec};
use capikit_v1beta2::{self as hub, cluster::ClusterPhase};
use k8s_openapi::api::core::v1::ObjectReference;

use crate::api_version;

kind! {
    /// A workload cluster: its network, infrastructure and control plane.
    pub struct Cluster { spec: ClusterSpec, status: ClusterStatus }

    const DEFINITION = hub::Cluster::DEFINITION.at(api_version::CLUSTER).columns(&[columns::PHASE]);
}

/// The parts that a Cluster is made of.
#[api]
pub struct ClusterSpec {
    /// Whether controllers leave the cluster and all its objects alone.
    pub paused: Option<bool>,
    /// The address ranges and names inside the cluster.
    #[api(unbounded)]
    pub cluster_network: Option<ClusterNetwork>,
    /// Where the API server is reached; usually filled in by a provider.
    pub control_plane_endpoint: Option<APIEndpoint>,
    /// The provider's object that runs the control plane.
    pub control_plane_ref: Option<ObjectReference>,
    /// The provider's object for what the machines share, such as networks and load balancers.
    pub infrastructure_ref: Option<ObjectReference>,
}

/// How far a Cluster has come, and the counts of its Machines.
#[api]
pub struct ClusterStatus {
    /// The places that the provider offers for machines, by name.
    pub failure_domains: BTreeMap<String, FailureDomainSpec>,
    /// A word for programs that names a failure which retrying will not mend.
    pub failure_reason: Option<String>,
    /// The same failure, explained for people.
    pub failure_message: Option<String>,
    /// A one-word summary for people; programs read the conditions.
    #[api(any_value)]
    pub phase: Option<ClusterPhase>,
    /// Whether the provider has created the infrastructure.
    pub infrastructure_ready: Option<bool>,
    /// Whether the API server has answered at least once.
    pub control_plane_initialized: Option<bool>,
    /// Whether the provider reports the control plane as ready.
    pub control_plane_ready: Option<bool>,
    /// Observations about the object.
    pub conditions: Vec<LegacyCondition>,
    /// The generation of the object that this status is about.
    pub observed_generation: Option<i64>,
}
