//! The Machine kind, and the structs inside it.

use capikit_codec::patterns::{LABEL_KEY, LABEL_VALUE};
use capikit_machinery::crd::columns;
use capikit_meta::{
    Condition, Time, api, kind,
    kind::{Column, Definition},
    open_enum,
};

use super::{
    common::ConditionGate,
    deprecated::{DeprecatedStatus, V1Beta1FailureStatus},
    reference::{ContractVersionedObjectReference, NameReference},
};
use crate::api_version;

kind! {
    /// One host and the Kubernetes node that runs on it.
    pub struct Machine { spec: MachineSpec, status: MachineStatus }

    const DEFINITION = Definition::new(api_version::CLUSTER, "Machine", "machines")
        .short_names(&["ma"])
        .columns(&[
            columns::CLUSTER,
            Column::string("Node Name", ".status.nodeRef.name"),
            Column::string("Provider ID", ".spec.providerID").wide(),
            Column::string("Failure domain", ".status.failureDomain"),
            Column::condition("Ready", "Ready"),
            columns::AVAILABLE,
            Column::condition("Up-to-date", "UpToDate"),
            Column::string("Internal-IP", r#".status.addresses[?(@.type=="InternalIP")].address"#).wide(),
            Column::string("External-IP", r#".status.addresses[?(@.type=="ExternalIP")].address"#).wide(),
            Column::string("OS-Image", ".status.nodeInfo.osImage").wide(),
            columns::PAUSED,
            columns::PHASE,
            Column::AGE,
            Column::string("Version", ".spec.version"),
        ]);
}

/// The host that a Machine asks for, and how it joins and leaves its cluster.
#[api]
pub struct MachineSpec {
    /// The Cluster that this belongs to, in the same namespace.
    #[garde(length(chars, min = 1, max = 63))]
    pub cluster_name: String,
    /// Where the data comes from that turns the host into a node.
    pub bootstrap: Bootstrap,
    /// The provider's object that stands for the host.
    pub infrastructure_ref: ContractVersionedObjectReference,
    /// The Kubernetes version of the node, for the bootstrap and infrastructure providers to act on.
    #[garde(length(chars, min = 1, max = 256))]
    pub version: Option<String>,
    /// The provider's ID of the host, by which the Machine is matched with its Node.
    #[garde(length(chars, min = 1, max = 512))]
    pub provider_id: Option<String>,
    /// Which of the Cluster's failure domains the host goes into.
    #[garde(length(chars, min = 1, max = 256))]
    pub failure_domain: Option<String>,
    /// How long a machine must have been ready to count as available.
    #[garde(range(min = 0))]
    pub min_ready_seconds: Option<i32>,
    /// Further conditions that a Machine needs in order to be ready.
    #[garde(length(min = 1, max = 32))]
    #[api(keys(condition_type))]
    pub readiness_gates: Vec<ConditionGate>,
    /// How long each stage of removing a machine may take.
    pub deletion: Option<MachineDeletionSpec>,
    /// Taints that Cluster API puts on the node; those of others are left alone.
    #[garde(length(min = 1, max = 64))]
    #[api(keys(key, effect))]
    pub taints: Vec<MachineTaint>,
}

/// The source of a machine's bootstrap data: a provider's configuration, or a ready-made Secret.
#[api(omit_empty)]
pub struct Bootstrap {
    /// The provider's object from which the data is generated.
    pub config_ref: Option<ContractVersionedObjectReference>,
    /// The Secret that holds the data; the Machine waits while this is unset.
    #[garde(length(chars, max = 253))]
    pub data_secret_name: Option<String>,
}

/// Time limits for removing a machine. Zero means no limit.
#[api(non_empty)]
pub struct MachineDeletionSpec {
    /// How long to spend on evicting the node's pods; no limit if unset.
    #[garde(range(min = 0))]
    pub node_drain_timeout_seconds: Option<i32>,
    /// How long to wait for the node's volumes to detach; no limit if unset.
    #[garde(range(min = 0))]
    pub node_volume_detach_timeout_seconds: Option<i32>,
    /// How long to keep trying to delete the Node; ten seconds if unset.
    #[garde(range(min = 0))]
    pub node_deletion_timeout_seconds: Option<i32>,
}

/// A taint for the node of a Machine.
#[api]
pub struct MachineTaint {
    /// What tolerations match on.
    #[garde(length(chars, min = 1, max = 317), pattern(LABEL_KEY))]
    pub key: String,
    /// What tolerations may compare with as well.
    #[garde(length(chars, min = 1, max = 63), pattern(LABEL_VALUE))]
    pub value: Option<String>,
    /// What happens to pods that do not tolerate it.
    pub effect: TaintEffect,
    /// Whether it is put back after someone removes it.
    pub propagation: MachineTaintPropagation,
}

/// How far a Machine has come, and what its node reports.
#[api(non_empty)]
pub struct MachineStatus {
    /// Observations about the object, at most one of each type.
    #[garde(length(max = 32))]
    #[api(keys(r#type))]
    pub conditions: Vec<Condition>,
    /// Milestones of the first provisioning, which never go back.
    pub initialization: Option<MachineInitializationStatus>,
    /// The Node in the workload cluster, once there is one.
    pub node_ref: Option<NameReference>,
    /// What the node says about its system.
    pub node_info: Option<NodeSystemInfo>,
    /// When the phase last changed.
    pub last_updated: Option<Time>,
    /// Where the host can be reached, as its provider reports.
    #[garde(length(max = 256))]
    pub addresses: Vec<MachineAddress>,
    /// The failure domain that the host really is in.
    #[garde(length(chars, min = 1, max = 256))]
    pub failure_domain: Option<String>,
    /// A one-word summary for people; programs read the conditions.
    pub phase: Option<MachinePhase>,
    /// When the certificates of a control plane machine run out.
    pub certificates_expiry_date: Option<Time>,
    /// The generation of the object that this status is about.
    #[garde(range(min = 1))]
    pub observed_generation: Option<i64>,
    /// When each stage of removal began.
    pub deletion: Option<MachineDeletionStatus>,
    /// What is kept for clients of v1beta1.
    pub deprecated: Option<DeprecatedStatus<V1Beta1FailureStatus>>,
}

/// Milestones in the provisioning of a Machine or MachinePool.
#[api(non_empty)]
pub struct MachineInitializationStatus {
    /// Whether the provider has created the infrastructure.
    pub infrastructure_provisioned: Option<bool>,
    /// Whether the bootstrap data is there.
    pub bootstrap_data_secret_created: Option<bool>,
}

/// When the stages of removing a machine began; its time limits count from these.
#[api]
pub struct MachineDeletionStatus {
    /// When eviction of the pods began.
    pub node_drain_start_time: Option<Time>,
    /// When the wait for volumes to detach began.
    pub wait_for_node_volume_detach_start_time: Option<Time>,
    /// When the wait for pre-drain hooks began.
    pub wait_for_pre_drain_hook_start_time: Option<Time>,
    /// When the wait for pre-terminate hooks began.
    pub wait_for_pre_terminate_hook_start_time: Option<Time>,
}

/// One way to reach a host.
#[api]
pub struct MachineAddress {
    /// What sort of address it is.
    pub r#type: MachineAddressType,
    /// The name or IP address.
    #[garde(length(chars, min = 1, max = 256))]
    pub address: String,
}

/// The hardware and software of a node, copied from its Node.
#[api]
pub struct NodeSystemInfo {
    /// The content of the host's `/etc/machine-id`.
    pub machine_id: String,
    /// The ID that the firmware gives the host.
    pub system_uuid: String,
    /// An ID that changes with each boot.
    pub boot_id: String,
    /// The release of the running kernel.
    pub kernel_version: String,
    /// The name and release of the operating system.
    pub os_image: String,
    /// The runtime and its release, like `containerd://2.1.0`.
    pub container_runtime_version: String,
    /// The Kubernetes version of the kubelet.
    pub kubelet_version: String,
    /// No longer filled in by Kubernetes.
    pub kube_proxy_version: String,
    /// `linux` or `windows`.
    pub operating_system: String,
    /// The processor family, like `amd64`.
    pub architecture: String,
    /// The node's swap space.
    pub swap: Option<NodeSwapStatus>,
}

/// The swap space of a node.
#[api]
pub struct NodeSwapStatus {
    /// Its size in bytes.
    pub capacity: Option<i64>,
}

open_enum! {
    /// The stage of its life that a Machine is in.
    pub enum MachinePhase {
        /// It waits for bootstrap data.
        Pending,
        /// Its host is being created.
        Provisioning,
        /// Its host exists, but is no node yet.
        Provisioned,
        /// It is a node of its cluster.
        Running,
        /// It is being changed in place.
        Updating,
        /// It is being removed.
        Deleting,
        /// Its host is gone, and the object is about to go.
        Deleted,
        /// It needs a person's help.
        Failed,
        /// The controller cannot tell.
        Unknown,
    }

    /// The sort of a machine's address.
    pub enum MachineAddressType {
        /// The name that the host gives itself.
        Hostname,
        /// An IP address that is reachable from outside the cluster.
        ExternalIP,
        /// An IP address on the cluster's own network.
        InternalIP,
        /// A name that resolves from outside the cluster.
        ExternalDNS,
        /// A name that resolves on the cluster's own network.
        InternalDNS,
    }

    /// What a taint does to pods that do not tolerate it.
    pub enum TaintEffect {
        /// New pods stay away.
        NoSchedule,
        /// New pods stay away if they can.
        PreferNoSchedule,
        /// New pods stay away, and running ones are evicted.
        NoExecute,
    }

    /// For how long Cluster API looks after a taint.
    pub enum MachineTaintPropagation {
        /// It is kept on the node for as long as the Machine lists it.
        Always,
        /// It is set once, for someone else to remove.
        OnInitialization,
    }
}
