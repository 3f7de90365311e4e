//! The MachinePool kind, and the structs inside it.

use capikit_machinery::crd::columns;
use capikit_meta::{
    Condition, api, kind,
    kind::{Column, Definition},
    open_enum,
};
use k8s_openapi::api::core::v1::ObjectReference;

use super::{
    common::StatusVersion,
    deprecated::{DeprecatedStatus, LegacyCondition},
    machine::MachineInitializationStatus,
    machine_set::MachineTemplateSpec,
};
use crate::api_version;

kind! {
    /// Worker nodes that the provider manages as one group, such as an auto scaling group.
    pub struct MachinePool { spec: MachinePoolSpec, status: MachinePoolStatus }

    const DEFINITION = Definition::new(api_version::CLUSTER, "MachinePool", "machinepools")
        .short_names(&["mp"])
        .scalable()
        .columns(&[
            columns::CLUSTER,
            columns::DESIRED,
            columns::CURRENT,
            columns::READY_REPLICAS,
            columns::AVAILABLE_REPLICAS,
            columns::UP_TO_DATE_REPLICAS,
            columns::PAUSED,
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
    /// The provider's IDs of the instances, by which they are matched with Nodes.
    #[garde(length(max = 10_000), inner(length(chars, min = 1, max = 512)))]
    pub provider_id_list: Vec<String>,
    /// The failure domains that the instances are spread over.
    #[garde(length(max = 100), inner(length(chars, min = 1, max = 256)))]
    pub failure_domains: Vec<String>,
}

/// How far a MachinePool has come, and the counts of its instances.
#[api(non_empty)]
pub struct MachinePoolStatus {
    /// Observations about the object, at most one of each type.
    #[garde(length(max = 32))]
    #[api(keys(r#type))]
    pub conditions: Vec<Condition>,
    /// Milestones of the first provisioning, which never go back.
    pub initialization: Option<MachineInitializationStatus>,
    /// The Nodes of the instances.
    #[garde(length(max = 10_000))]
    pub node_refs: Vec<ObjectReference>,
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
    /// A one-word summary for people; programs read the conditions.
    pub phase: Option<MachinePoolPhase>,
    /// The generation of the object that this status is about.
    #[garde(range(min = 1))]
    pub observed_generation: Option<i64>,
    /// What is kept for clients of v1beta1.
    pub deprecated: Option<DeprecatedStatus<MachinePoolV1Beta1DeprecatedStatus>>,
}

/// The status of a MachinePool as v1beta1 counts it.
#[api(omit_empty)]
pub struct MachinePoolV1Beta1DeprecatedStatus {
    /// Observations in the format of v1beta1.
    pub conditions: Vec<LegacyCondition>,
    /// A word for programs that names a failure which retrying will not mend.
    pub failure_reason: Option<String>,
    /// The same failure, explained for people.
    #[garde(length(chars, min = 1, max = 10_240))]
    pub failure_message: Option<String>,
    /// How many machines have a ready Node.
    pub ready_replicas: Option<i32>,
    /// How many machines have had a ready Node for long enough.
    pub available_replicas: Option<i32>,
    /// How many of the wanted machines are missing or not available.
    pub unavailable_replicas: Option<i32>,
}

open_enum! {
    /// The stage of its life that a MachinePool is in.
    pub enum MachinePoolPhase {
        /// It waits for bootstrap data.
        Pending,
        /// Its infrastructure is being created.
        Provisioning,
        /// Its infrastructure exists, but has no nodes yet.
        Provisioned,
        /// It has the nodes that it wants.
        Running,
        /// It has fewer nodes than it wants.
        ScalingUp,
        /// It has more nodes than it wants.
        ScalingDown,
        /// An outside autoscaler is changing its size.
        Scaling,
        /// It is being removed.
        Deleting,
        /// It needs a person's help.
        Failed,
        /// The controller cannot tell.
        Unknown,
    }
}
