//! The MachinePool kind, and the structs inside it.

use capikit_machinery::crd::columns;
use capikit_meta::{api, kind, kind::Column};
use capikit_v1beta2::{
    self as hub,
    cluster::{LegacyCondition, MachinePoolPhase, StatusVersion},
};
use k8s_openapi::api::core::v1::ObjectReference;

use super::{machine_set::MachineTemplateSpec, v1beta2_status::V1Beta2ReplicasStatus};
use crate::api_version;

kind! {
    /// Worker nodes that the provider manages as one group, such as an auto scaling group.
    pub struct MachinePool { spec: MachinePoolSpec, status: MachinePoolStatus }

    const DEFINITION = hub::MachinePool::DEFINITION.at(api_version::CLUSTER).columns(&[
        columns::CLUSTER,
        columns::DESIRED_WIDE,
        Column::string("Replicas", ".status.replicas"),
        columns::PHASE,
        Column::AGE,
        columns::TEMPLATE_VERSION,
    ]);
}

/// The size of a MachinePool, and what its instances look like.
#[api]
pub struct MachinePoolSpec {
    /// The Cluster that this belongs to, in the same namespace.
    #[garde(length(chars, min = 1, max = 63))]
    pub cluster_name: String,
    /// How many machines there should be; leave it unset for an autoscaler to manage.
    pub replicas: Option<i32>,
    /// What new machines are made from.
    pub template: MachineTemplateSpec,
    /// How long a machine must have been ready to count as available.
    pub min_ready_seconds: Option<i32>,
    /// The provider's IDs of the instances, by which they are matched with Nodes.
    #[garde(length(max = 10_000), inner(length(chars, min = 1, max = 512)))]
    pub provider_id_list: Vec<String>,
    /// The failure domains that the instances are spread over.
    #[garde(length(max = 100), inner(length(chars, min = 1, max = 256)))]
    pub failure_domains: Vec<String>,
}

/// How far a MachinePool has come, and the counts of its instances.
#[api]
pub struct MachinePoolStatus {
    /// The Nodes of the instances.
    #[garde(length(max = 10_000))]
    pub node_refs: Vec<ObjectReference>,
    /// How many machines there are.
    pub replicas: Option<i32>,
    /// How many machines have a ready Node.
    pub ready_replicas: Option<i32>,
    /// How many machines have had a ready Node for long enough.
    pub available_replicas: Option<i32>,
    /// How many of the wanted machines are missing or not available.
    pub unavailable_replicas: Option<i32>,
    /// The Kubernetes versions that the machines run.
    #[garde(length(min = 1, max = 100))]
    #[api(keys(version))]
    pub versions: Vec<StatusVersion>,
    /// A word for programs that names a failure which retrying will not mend.
    pub failure_reason: Option<String>,
    /// The same failure, explained for people.
    #[garde(length(chars, min = 1, max = 10_240))]
    pub failure_message: Option<String>,
    /// A one-word summary for people; programs read the conditions.
    pub phase: Option<MachinePoolPhase>,
    /// Whether the bootstrap data is there.
    pub bootstrap_ready: Option<bool>,
    /// Whether the provider has created the infrastructure.
    pub infrastructure_ready: Option<bool>,
    /// The generation of the object that this status is about.
    pub observed_generation: Option<i64>,
    /// Observations about the object.
    pub conditions: Vec<LegacyCondition>,
    /// The status as v1beta2 defines it.
    pub v1beta2: Option<V1Beta2ReplicasStatus>,
}
