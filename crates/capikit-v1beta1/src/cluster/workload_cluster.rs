//! The Cluster kind, and the structs inside it.

use std::collections::BTreeMap;

use capikit_machinery::crd::columns;
use capikit_meta::{api, kind, kind::Column};
use capikit_v1beta2::{
    self as hub,
    cluster::{ClusterPhase, ConditionGate, LegacyCondition},
};
use k8s_openapi::api::core::v1::ObjectReference;

use super::{topology::Topology, v1beta2_status::ClusterV1Beta2Status};
use crate::api_version;

kind! {
    /// A workload cluster: its network, infrastructure and control plane, or the class that they are made from.
    pub struct Cluster { spec: ClusterSpec, status: ClusterStatus }

    const DEFINITION = hub::Cluster::DEFINITION.at(api_version::CLUSTER).columns(&[
        Column::string("ClusterClass", ".spec.topology.class"),
        columns::PHASE,
        Column::AGE,
        Column::string("Version", ".spec.topology.version"),
    ]);
}

/// The parts that a Cluster is made of.
#[api]
pub struct ClusterSpec {
    /// Whether controllers leave the cluster and all its objects alone.
    pub paused: Option<bool>,
    /// The address ranges and names inside the cluster.
    pub cluster_network: Option<ClusterNetwork>,
    /// Where the API server is reached; usually filled in by a provider.
    pub control_plane_endpoint: Option<APIEndpoint>,
    /// The provider's object that runs the control plane.
    pub control_plane_ref: Option<ObjectReference>,
    /// The provider's object for what the machines share, such as networks and load balancers.
    pub infrastructure_ref: Option<ObjectReference>,
    /// Has the cluster's objects made from a ClusterClass, and kept in step with it.
    pub topology: Option<Topology>,
    /// Further conditions that the Cluster needs in order to be available; they replace those of its class.
    #[garde(length(max = 32))]
    #[api(keys(condition_type))]
    pub availability_gates: Vec<ConditionGate>,
}

/// The networks inside a cluster.
#[api]
pub struct ClusterNetwork {
    /// The port that API servers listen on; 6443 if unset.
    pub api_server_port: Option<i32>,
    /// Where the addresses of Services come from.
    pub services: Option<NetworkRanges>,
    /// Where the addresses of pods come from.
    pub pods: Option<NetworkRanges>,
    /// The DNS suffix of Services, like `cluster.local`.
    #[garde(length(chars, min = 1, max = 253))]
    pub service_domain: Option<String>,
}

/// A pool of IP addresses.
#[api]
pub struct NetworkRanges {
    /// Its ranges, like `10.96.0.0/12`.
    #[garde(length(max = 100), inner(length(chars, min = 1, max = 43)))]
    #[api(required)]
    pub cidr_blocks: Vec<String>,
}

/// The address of the API server on one node.
#[api]
pub struct APIEndpoint {
    /// A DNS name or an IP address.
    #[garde(length(chars, max = 512))]
    pub host: Option<String>,
    /// The TCP port.
    pub port: Option<i32>,
}

/// How far a Cluster has come, and the counts of its Machines.
#[api]
pub struct ClusterStatus {
    /// The places that the provider offers for machines, by name.
    pub failure_domains: BTreeMap<String, FailureDomainSpec>,
    /// A word for programs that names a failure which retrying will not mend.
    pub failure_reason: Option<String>,
    /// The same failure, explained for people.
    #[garde(length(chars, min = 1, max = 10_240))]
    pub failure_message: Option<String>,
    /// A one-word summary for people; programs read the conditions.
    pub phase: Option<ClusterPhase>,
    /// Whether the provider has created the infrastructure.
    pub infrastructure_ready: Option<bool>,
    /// Whether the API server has answered at least once.
    pub control_plane_ready: Option<bool>,
    /// Observations about the object.
    pub conditions: Vec<LegacyCondition>,
    /// The generation of the object that this status is about.
    pub observed_generation: Option<i64>,
    /// The status as v1beta2 defines it.
    pub v1beta2: Option<ClusterV1Beta2Status>,
}

/// A place that can fail apart from the others, such as an availability zone.
#[api]
pub struct FailureDomainSpec {
    /// Whether control plane machines may go there.
    pub control_plane: Option<bool>,
    /// Whatever else the provider needs to know about it.
    pub attributes: BTreeMap<String, String>,
}
