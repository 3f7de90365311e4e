//! The MachineSet kind, and the structs inside it.

use capikit_machinery::crd::columns;
use capikit_meta::{
    Condition, api, kind,
    kind::{Column, Definition},
    open_enum,
};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::LabelSelector;

use super::{
    common::{ObjectMeta, StatusVersion},
    deprecated::{DeprecatedStatus, LegacyCondition},
    machine::MachineSpec,
};
use crate::api_version;

kind! {
    /// A number of identical Machines, replaced as they go missing.
    pub struct MachineSet { spec: MachineSetSpec, status: MachineSetStatus }

    const DEFINITION = Definition::new(api_version::CLUSTER, "MachineSet", "machinesets")
        .short_names(&["ms"])
        .scalable_with_selector(".status.selector")
        .columns(&[
            columns::CLUSTER,
            columns::DESIRED,
            columns::CURRENT,
            columns::READY_REPLICAS,
            columns::AVAILABLE_REPLICAS,
            columns::UP_TO_DATE_REPLICAS,
            columns::PAUSED,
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
    /// Which Machines count as its own; it must match the template's labels.
    pub selector: LabelSelector,
    /// What new machines are made from.
    pub template: MachineTemplateSpec,
    /// How new Machines are named.
    pub machine_naming: Option<MachineNamingSpec>,
    /// Which machines go first when there are too many.
    pub deletion: Option<MachineSetDeletionSpec>,
}

/// The pattern for the Machines of a set, deployment or pool.
#[api]
pub struct MachineTemplateSpec {
    /// Labels and annotations for each Machine.
    pub metadata: Option<ObjectMeta>,
    /// The spec of each Machine.
    pub spec: MachineSpec,
}

/// The pattern for the names of Machines.
#[api(non_empty)]
pub struct MachineNamingSpec {
    /// A Go template that must use `{{ .random }}`, and may use the names of the cluster and the owner.
    #[garde(length(chars, min = 1, max = 256))]
    pub template: Option<String>,
}

/// How a set of Machines shrinks.
#[api(non_empty)]
pub struct MachineSetDeletionSpec {
    /// Which healthy machines go first; `Random` if unset.
    pub order: Option<MachineSetDeletionOrder>,
}

/// The counts of a MachineSet's Machines.
#[api(non_empty)]
pub struct MachineSetStatus {
    /// Observations about the object, at most one of each type.
    #[garde(length(max = 32))]
    #[api(keys(r#type))]
    pub conditions: Vec<Condition>,
    /// The label selector as one string, for the scale subresource.
    #[garde(length(chars, min = 1, max = 4096))]
    pub selector: Option<String>,
    /// How many machines there are.
    pub replicas: Option<i32>,
    /// How many machines are ready.
    pub ready_replicas: Option<i32>,
    /// How many machines have been ready for long enough.
    pub available_replicas: Option<i32>,
    /// How many machines match the current spec.
    pub up_to_date_replicas: Option<i32>,
    /// The Kubernetes versions that the machines run.
    #[garde(length(min = 1, max = 100))]
    #[api(keys(version))]
    pub versions: Vec<StatusVersion>,
    /// The generation of the object that this status is about.
    #[garde(range(min = 1))]
    pub observed_generation: Option<i64>,
    /// What is kept for clients of v1beta1.
    pub deprecated: Option<DeprecatedStatus<MachineSetV1Beta1DeprecatedStatus>>,
}

/// The status of a MachineSet as v1beta1 counts it.
#[api(omit_empty)]
pub struct MachineSetV1Beta1DeprecatedStatus {
    /// Observations in the format of v1beta1.
    pub conditions: Vec<LegacyCondition>,
    /// A word for programs that names a failure which retrying will not mend.
    pub failure_reason: Option<String>,
    /// The same failure, explained for people.
    #[garde(length(chars, min = 1, max = 10_240))]
    pub failure_message: Option<String>,
    /// How many machines carry all the template's labels.
    pub fully_labeled_replicas: Option<i32>,
    /// How many machines have a ready Node.
    pub ready_replicas: Option<i32>,
    /// How many machines have had a ready Node for long enough.
    pub available_replicas: Option<i32>,
}

open_enum! {
    /// Which Machines go first, after those that are marked for deletion or unhealthy.
    pub enum MachineSetDeletionOrder {
        /// Any.
        Random,
        /// Those created last.
        Newest,
        /// Those created first.
        Oldest,
    }
}
