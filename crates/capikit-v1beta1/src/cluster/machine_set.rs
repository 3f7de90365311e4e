//! The MachineSet kind, and the structs inside it.

use capikit_machinery::crd::columns;
use capikit_meta::{api, kind, kind::Column};
use capikit_v1beta2::{
    self as hub,
    cluster::{LegacyCondition, MachineNamingSpec, MachineSetDeletionOrder, ObjectMeta, StatusVersion},
};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::LabelSelector;

use super::{machine::MachineSpec, v1beta2_status::V1Beta2ReplicasStatus};
use crate::api_version;

kind! {
    /// A number of identical Machines, replaced as they go missing.
    pub struct MachineSet { spec: MachineSetSpec, status: MachineSetStatus }

    const DEFINITION = hub::MachineSet::DEFINITION.at(api_version::CLUSTER).columns(&[
        columns::CLUSTER,
        columns::DESIRED_WIDE,
        columns::REPLICAS,
        columns::READY_REPLICAS,
        columns::AVAILABLE_REPLICAS,
        Column::AGE,
        columns::TEMPLATE_VERSION,
    ]);
}

/// How many Machines a MachineSet keeps, and what they look like.
#[api]
pub struct MachineSetSpec {
    /// The Cluster that this belongs to, in the same namespace.
    #[garde(length(chars, min = 1, max = 63))]
    pub cluster_name: String,
    /// How many machines there should be; leave it unset for an autoscaler to manage.
    pub replicas: Option<i32>,
    /// How long a machine must have been ready to count as available.
    pub min_ready_seconds: Option<i32>,
    /// Which healthy machines go first; `Random` if unset.
    pub delete_policy: Option<MachineSetDeletionOrder>,
    /// Which Machines count as its own; it must match the template's labels.
    pub selector: LabelSelector,
    /// What new machines are made from.
    pub template: Option<MachineTemplateSpec>,
    /// How new Machines are named.
    #[api(allow_empty)]
    pub machine_naming_strategy: Option<MachineNamingSpec>,
}

/// The pattern for the Machines of a set, deployment or pool.
#[api(omit_empty)]
pub struct MachineTemplateSpec {
    /// Labels and annotations for each Machine.
    #[api(allow_empty)]
    pub metadata: Option<ObjectMeta>,
    /// The spec of each Machine.
    pub spec: Option<MachineSpec>,
}

/// The counts of a MachineSet's Machines.
#[api]
pub struct MachineSetStatus {
    /// The label selector as one string, for the scale subresource.
    #[garde(length(chars, min = 1, max = 4096))]
    pub selector: Option<String>,
    /// How many machines there are.
    pub replicas: Option<i32>,
    /// How many machines carry all the template's labels.
    pub fully_labeled_replicas: Option<i32>,
    /// How many machines have a ready Node.
    pub ready_replicas: Option<i32>,
    /// How many machines have had a ready Node for long enough.
    pub available_replicas: Option<i32>,
    /// The Kubernetes versions that the machines run.
    #[garde(length(min = 1, max = 100))]
    #[api(keys(version))]
    pub versions: Vec<StatusVersion>,
    /// The generation of the object that this status is about.
    pub observed_generation: Option<i64>,
    /// A word for programs that names a failure which retrying will not mend.
    pub failure_reason: Option<String>,
    /// The same failure, explained for people.
    #[garde(length(chars, min = 1, max = 10_240))]
    pub failure_message: Option<String>,
    /// Observations about the object.
    pub conditions: Vec<LegacyCondition>,
    /// The status as v1beta2 defines it.
    pub v1beta2: Option<V1Beta2ReplicasStatus>,
}
