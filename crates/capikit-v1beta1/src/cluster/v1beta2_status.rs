//! The field `status.v1beta2`, in which a v1beta1 object holds the conditions and counts of v1beta2.

use capikit_meta::{Condition, api};
use capikit_v1beta2::cluster::ClusterReplicasStatus;

/// The conditions that v1beta2 has at the top of its status.
#[api(omit_empty)]
pub struct V1Beta2ConditionsStatus {
    /// Observations about the object, at most one of each type.
    #[garde(length(max = 32))]
    #[api(keys(r#type))]
    pub conditions: Vec<Condition>,
}

/// The conditions and counts that v1beta2 has at the top of its status.
#[api(omit_empty)]
pub struct V1Beta2ReplicasStatus {
    /// Observations about the object, at most one of each type.
    #[garde(length(max = 32))]
    #[api(keys(r#type))]
    pub conditions: Vec<Condition>,
    /// How many machines are ready.
    pub ready_replicas: Option<i32>,
    /// How many machines have been ready for long enough.
    pub available_replicas: Option<i32>,
    /// How many machines match the current spec.
    pub up_to_date_replicas: Option<i32>,
}

/// The conditions and counts that v1beta2 has at the top of a Cluster's status.
#[api(omit_empty)]
pub struct ClusterV1Beta2Status {
    /// Observations about the object, at most one of each type.
    #[garde(length(max = 32))]
    #[api(keys(r#type))]
    pub conditions: Vec<Condition>,
    /// The machines of the control plane.
    pub control_plane: Option<ClusterReplicasStatus>,
    /// All other machines.
    pub workers: Option<ClusterReplicasStatus>,
}
