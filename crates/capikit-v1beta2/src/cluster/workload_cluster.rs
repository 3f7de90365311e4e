//! The Cluster kind, and the structs inside it.

use std::collections::BTreeMap;

use capikit_machinery::crd::columns;
use capikit_meta::{
    Condition, api, kind,
    kind::{Column, Definition},
    open_enum,
};

use super::{
    common::{ConditionGate, StatusVersion},
    deprecated::{DeprecatedStatus, V1Beta1FailureStatus},
    reference::ContractVersionedObjectReference,
    topology::Topology,
};
use crate::api_version;

kind! {
    /// A workload cluster: its network, infrastructure and control plane, or the class that they are made from.
    pub struct Cluster { spec: ClusterSpec, status: ClusterStatus }

    const DEFINITION = Definition::new(api_version::CLUSTER, "Cluster", "clusters")
        .short_names(&["cl"])
        .columns(&[
            Column::string("ClusterClass", ".spec.topology.classRef.name"),
            columns::AVAILABLE,
            Column::integer("CP Desired", ".status.controlPlane.desiredReplicas"),
            Column::integer("CP Current", ".status.controlPlane.replicas").wide(),
            Column::integer("CP Ready", ".status.controlPlane.readyReplicas").wide(),
            Column::integer("CP Available", ".status.controlPlane.availableReplicas"),
            Column::integer("CP Up-to-date", ".status.controlPlane.upToDateReplicas"),
            Column::integer("W Desired", ".status.workers.desiredReplicas"),
            Column::integer("W Current", ".status.workers.replicas").wide(),
            Column::integer("W Ready", ".status.workers.readyReplicas").wide(),
            Column::integer("W Available", ".status.workers.availableReplicas"),
            Column::integer("W Up-to-date", ".status.workers.upToDateReplicas"),
            columns::PAUSED,
            columns::PHASE,
            Column::AGE,
            Column::string("Version", ".spec.topology.version"),
        ]);
}

/// The parts that a Cluster is made of.
#[api(non_empty)]
pub struct ClusterSpec {
    /// Whether controllers leave the cluster and all its objects alone.
    pub paused: Option<bool>,
    /// The address ranges and names inside the cluster.
    pub cluster_network: Option<ClusterNetwork>,
    /// Where the API server is reached; usually filled in by a provider.
    pub control_plane_endpoint: Option<APIEndpoint>,
    /// The provider's object that runs the control plane.
    pub control_plane_ref: Option<ContractVersionedObjectReference>,
    /// The provider's object for what the machines share, such as networks and load balancers.
    pub infrastructure_ref: Option<ContractVersionedObjectReference>,
    /// Has the cluster's objects made from a ClusterClass, and kept in step with it.
    pub topology: Option<Topology>,
    /// Further conditions that the Cluster needs in order to be available; they replace those of its class.
    #[garde(length(min = 1, max = 32))]
    #[api(keys(condition_type))]
    pub availability_gates: Vec<ConditionGate>,
}

/// The networks inside a cluster.
#[api(non_empty)]
pub struct ClusterNetwork {
    /// The port that API servers listen on; 6443 if unset.
    #[garde(range(min = 1, max = 65_535))]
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
    #[garde(length(min = 1, max = 100), inner(length(chars, min = 1, max = 43)))]
    #[api(required)]
    pub cidr_blocks: Vec<String>,
}

/// The address of an API server.
#[api(non_empty)]
pub struct APIEndpoint {
    /// A DNS name or an IP address.
    #[garde(length(chars, min = 1, max = 512))]
    pub host: Option<String>,
    /// The TCP port.
    #[garde(range(min = 1, max = 65_535))]
    pub port: Option<i32>,
}

/// How far a Cluster has come, and the counts of its Machines.
#[api(non_empty)]
pub struct ClusterStatus {
    /// Observations about the object, at most one of each type.
    #[garde(length(max = 32))]
    #[api(keys(r#type))]
    pub conditions: Vec<Condition>,
    /// Milestones of the first provisioning, which never go back.
    pub initialization: Option<ClusterInitializationStatus>,
    /// The machines of the control plane.
    pub control_plane: Option<ClusterReplicasStatus>,
    /// All other machines.
    pub workers: Option<ClusterReplicasStatus>,
    /// The places that the provider offers for machines.
    #[garde(length(min = 1, max = 100))]
    #[api(keys(name))]
    pub failure_domains: Vec<FailureDomain>,
    /// A one-word summary for people; programs read the conditions.
    pub phase: Option<ClusterPhase>,
    /// The generation of the object that this status is about.
    #[garde(range(min = 1))]
    pub observed_generation: Option<i64>,
    /// What is kept for clients of v1beta1.
    pub deprecated: Option<DeprecatedStatus<V1Beta1FailureStatus>>,
}

/// Milestones in the provisioning of a Cluster.
#[api(non_empty)]
pub struct ClusterInitializationStatus {
    /// Whether the provider has created the infrastructure.
    pub infrastructure_provisioned: Option<bool>,
    /// Whether the API server has answered at least once.
    pub control_plane_initialized: Option<bool>,
}

/// The counts and versions of one part of a cluster's Machines.
#[api]
pub struct ClusterReplicasStatus {
    /// How many machines there should be.
    pub desired_replicas: Option<i32>,
    /// How many machines there are.
    pub replicas: Option<i32>,
    /// How many machines match the current spec.
    pub up_to_date_replicas: Option<i32>,
    /// How many machines are ready.
    pub ready_replicas: Option<i32>,
    /// How many machines have been ready for long enough.
    pub available_replicas: Option<i32>,
    /// The Kubernetes versions that the machines run.
    #[garde(length(min = 1, max = 32))]
    pub versions: Vec<StatusVersion>,
    /// The versions that an upgrade has yet to go through, in order.
    #[garde(length(min = 1, max = 32))]
    pub upgrade_plan: Vec<StatusUpgradePlanVersion>,
}

/// One stop of an upgrade.
#[api]
pub struct StatusUpgradePlanVersion {
    /// The Kubernetes version to reach.
    #[garde(length(chars, min = 1, max = 256))]
    pub version: String,
}

/// A place that can fail apart from the others, such as an availability zone.
#[api]
pub struct FailureDomain {
    /// What Machines call it.
    #[garde(length(chars, min = 1, max = 256))]
    pub name: String,
    /// Whether control plane machines may go there.
    pub control_plane: Option<bool>,
    /// Whatever else the provider needs to know about it.
    pub attributes: BTreeMap<String, String>,
}

open_enum! {
    /// The stage of its life that a Cluster is in.
    pub enum ClusterPhase {
        /// No work on it has begun.
        Pending,
        /// Its infrastructure or control plane is being created.
        Provisioning,
        /// Its infrastructure exists, and its endpoint is known.
        Provisioned,
        /// It is being removed.
        Deleting,
        /// It needs a person's help.
        Failed,
        /// The controller cannot tell.
        Unknown,
    }
}
