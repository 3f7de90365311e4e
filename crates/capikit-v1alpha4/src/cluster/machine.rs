//! The Machine kind, and the structs inside it.

use capikit_machinery::crd::columns;
use capikit_meta::{Duration, Time, api, kind, kind::Column};
use capikit_v1beta2::{
    self as hub,
    cluster::{MachineAddress, MachinePhase, NodeSystemInfo},
};
use k8s_openapi::api::core::v1::ObjectReference;

use super::condition::LegacyCondition;
use crate::api_version;

kind! {
    /// One host and the Kubernetes node that runs on it.
    pub struct Machine { spec: MachineSpec, status: MachineStatus }

    const DEFINITION = hub::Machine::DEFINITION.at(api_version::CLUSTER).columns(&[
        columns::CLUSTER,
        Column::AGE,
        Column::string("ProviderID", ".spec.providerID"),
        columns::PHASE,
        Column::string("Version", ".spec.version"),
        Column::string("NodeName", ".status.nodeRef.name").priority(1),
    ]);
}

/// The host that a Machine asks for, and how it joins and leaves its cluster.
#[api]
pub struct MachineSpec {
    /// The Cluster that this belongs to, in the same namespace.
    #[garde(length(chars, min = 1))]
    pub cluster_name: String,
    /// Where the data comes from that turns the host into a node.
    pub bootstrap: Bootstrap,
    /// The provider's object that stands for the host.
    pub infrastructure_ref: ObjectReference,
    /// The Kubernetes version of the node, for the bootstrap and infrastructure providers to act on.
    pub version: Option<String>,
    /// The provider's ID of the host, by which the Machine is matched with its Node.
    pub provider_id: Option<String>,
    /// Which of the Cluster's failure domains the host goes into.
    pub failure_domain: Option<String>,
    /// How long to spend on evicting the node's pods; no limit if unset.
    pub node_drain_timeout: Option<Duration>,
}

/// The source of a machine's bootstrap data: a provider's configuration, or a ready-made Secret.
#[api]
pub struct Bootstrap {
    /// The provider's object from which the data is generated.
    pub config_ref: Option<ObjectReference>,
    /// The Secret that holds the data; the Machine waits while this is unset.
    pub data_secret_name: Option<String>,
}

/// How far a Machine has come, and what its node reports.
#[api]
pub struct MachineStatus {
    /// The Node in the workload cluster, once there is one.
    pub node_ref: Option<ObjectReference>,
    /// What the node says about its system.
    pub node_info: Option<NodeSystemInfo>,
    /// When the phase last changed.
    pub last_updated: Option<Time>,
    /// The Kubernetes version of the node; no controller has ever filled it in.
    pub version: Option<String>,
    /// A word for programs that names a failure which retrying will not mend.
    pub failure_reason: Option<String>,
    /// The same failure, explained for people.
    pub failure_message: Option<String>,
    /// Where the host can be reached, as its provider reports.
    #[api(unbounded, any_value)]
    pub addresses: Vec<MachineAddress>,
    /// A one-word summary for people; programs read the conditions.
    #[api(any_value)]
    pub phase: Option<MachinePhase>,
    /// Whether the bootstrap data is there.
    pub bootstrap_ready: Option<bool>,
    /// Whether the provider has created the infrastructure.
    pub infrastructure_ready: Option<bool>,
    /// The generation of the object that this status is about.
    pub observed_generation: Option<i64>,
    /// Observations about the object.
    pub conditions: Vec<LegacyCondition>,
}
