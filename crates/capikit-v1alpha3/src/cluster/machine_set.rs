//! The MachineSet kind, and the structs inside it.

use std::collections::BTreeMap;

use capikit_machinery::crd::columns;
use capikit_meta::{api, kind};
use capikit_v1beta2::{self as hub, cluster::MachineSetDeletionOrder};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{LabelSelector, OwnerReference};

use super::machine::MachineSpec;
use crate::api_version;

kind! {
    /// A number of identical Machines, replaced as they go missing.
    pub struct MachineSet { spec: MachineSetSpec, status: MachineSetStatus }

    const DEFINITION = hub::MachineSet::DEFINITION.at(api_version::CLUSTER).columns(&[
        columns::REPLICAS,
        columns::AVAILABLE_REPLICAS,
        columns::READY_REPLICAS,
    ]);
}

/// How many Machines a MachineSet keeps, and what they look like.
#[api]
pub struct MachineSetSpec {
    /// The Cluster that this belongs to, in the same namespace.
    #[garde(length(chars, min = 1))]
    pub cluster_name: String,
    /// How many machines there should be.
    pub replicas: Option<i32>,
    /// How long a machine must have been ready to count as available.
    pub min_ready_seconds: Option<i32>,
    /// Which healthy machines go first; `Random` if unset.
    pub delete_policy: Option<MachineSetDeletionOrder>,
    /// Which Machines count as its own; it must match the template's labels.
    pub selector: LabelSelector,
    /// What new machines are made from.
    pub template: Option<MachineTemplateSpec>,
}

/// The pattern for the Machines of a set, deployment or pool.
#[api(omit_empty)]
pub struct MachineTemplateSpec {
    /// Labels and annotations for each Machine.
    pub metadata: Option<ObjectMeta>,
    /// The spec of each Machine.
    pub spec: Option<MachineSpec>,
}

/// The metadata that is handed on to objects made from a template.
#[api(omit_empty)]
pub struct ObjectMeta {
    /// A name, which no Machine takes.
    pub name: Option<String>,
    /// The start of a name, which no Machine takes.
    pub generate_name: Option<String>,
    /// A namespace, which no Machine goes into.
    pub namespace: Option<String>,
    /// Labels for each object.
    pub labels: BTreeMap<String, String>,
    /// Annotations for each object.
    pub annotations: BTreeMap<String, String>,
    /// Owners, which no Machine gets.
    pub owner_references: Vec<OwnerReference>,
}

/// The counts of a MachineSet's Machines.
#[api]
pub struct MachineSetStatus {
    /// The label selector as one string, for the scale subresource.
    pub selector: Option<String>,
    /// How many machines there are.
    pub replicas: Option<i32>,
    /// How many machines carry all the template's labels.
    pub fully_labeled_replicas: Option<i32>,
    /// How many machines have a ready Node.
    pub ready_replicas: Option<i32>,
    /// How many machines have had a ready Node for long enough.
    pub available_replicas: Option<i32>,
    /// The generation of the object that this status is about.
    pub observed_generation: Option<i64>,
    /// A word for programs that names a failure which retrying will not mend.
    pub failure_reason: Option<String>,
    /// The same failure, explained for people.
    pub failure_message: Option<String>,
}
