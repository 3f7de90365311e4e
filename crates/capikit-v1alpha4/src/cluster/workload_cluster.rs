//! The Cluster kind, and the structs inside it.

use std::collections::BTreeMap;

use capikit_machinery::crd::columns;
use capikit_meta::{Time, api, kind, kind::Column};
use capikit_v1beta1::cluster::{ClusterNetwork, FailureDomainSpec};
use capikit_v1beta2::{
    self as hub,
    cluster::{ClusterPhase, ObjectMeta},
};
use k8s_openapi::api::core::v1::ObjectReference;

use super::condition::LegacyCondition;
use crate::api_version;

kind! {
    /// A workload cluster: its network, infrastructure and control plane, or the class that they are made from.
    pub struct Cluster { spec: ClusterSpec, status: ClusterStatus }

    const DEFINITION = hub::Cluster::DEFINITION.at(api_version::CLUSTER).columns(&[Column::AGE, columns::PHASE]);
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
    /// Has the cluster's objects made from a ClusterClass, and kept in step with it.
    pub topology: Option<Topology>,
}

/// The address of an API server.
#[api(omit_empty)]
pub struct APIEndpoint {
    /// A DNS name or an IP address.
    pub host: String,
    /// The TCP port.
    pub port: i32,
}

/// A cluster described as a ClusterClass and the choices that the class leaves open.
#[api]
pub struct Topology {
    /// The name of the ClusterClass that the cluster is made from.
    pub class: String,
    /// The Kubernetes version of the cluster; raising it starts an upgrade.
    pub version: String,
    /// Meant to replace all machines at this time; it has never had an effect.
    pub rollout_after: Option<Time>,
    /// The choices for the control plane.
    pub control_plane: Option<ControlPlaneTopology>,
    /// The groups of worker nodes.
    pub workers: Option<WorkersTopology>,
}

/// A Cluster's choices for its control plane.
#[api]
pub struct ControlPlaneTopology {
    /// Labels and annotations for the object and its Machines, added to those of the class.
    #[api(allow_empty)]
    pub metadata: Option<ObjectMeta>,
    /// How many machines there should be; leave it unset for a control plane that has none.
    pub replicas: Option<i32>,
}

/// The worker nodes of a managed topology.
#[api]
pub struct WorkersTopology {
    /// One entry for each MachineDeployment.
    pub machine_deployments: Vec<MachineDeploymentTopology>,
}

/// One MachineDeployment of a managed topology.
#[api]
pub struct MachineDeploymentTopology {
    /// Labels and annotations for the object and its Machines, added to those of the class.
    #[api(allow_empty)]
    pub metadata: Option<ObjectMeta>,
    /// Which worker class of the ClusterClass it is made from.
    pub class: String,
    /// Tells it from the other entries, and becomes part of the object's name.
    pub name: String,
    /// How many machines there should be; leave it unset for an autoscaler to manage.
    pub replicas: Option<i32>,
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
    pub control_plane_ready: Option<bool>,
    /// Observations about the object.
    pub conditions: Vec<LegacyCondition>,
    /// The generation of the object that this status is about.
    pub observed_generation: Option<i64>,
}
