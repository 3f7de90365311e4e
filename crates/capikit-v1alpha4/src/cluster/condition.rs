//! The conditions in the status of a v1alpha4 object.

use capikit_meta::{ConditionStatus, Time, api};
use capikit_v1beta2::cluster::ConditionSeverity;

/// An observation about an object, in Cluster API's own format.
#[api]
pub struct LegacyCondition {
    /// What is observed, such as `Ready`.
    pub r#type: String,
    /// Whether it holds.
    #[api(any_value)]
    pub status: ConditionStatus,
    /// How bad it is that the condition does not hold.
    #[api(any_value)]
    pub severity: Option<ConditionSeverity>,
    /// When the status last changed.
    pub last_transition_time: Option<Time>,
    /// The cause of the status, as a camel-case word for programs.
    pub reason: Option<String>,
    /// The cause of the status, for people.
    pub message: Option<String>,
}
