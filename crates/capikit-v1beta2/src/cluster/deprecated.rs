//! What a status keeps for clients of v1beta1.

use capikit_codec::Field;
use capikit_meta::{ConditionStatus, Time, api, open_enum};

/// Status fields that will go when v1beta1 does.
#[api(omit_empty)]
pub struct DeprecatedStatus<S: Field> {
    /// The fields as v1beta1 defines them.
    pub v1beta1: Option<S>,
}

/// The old status of a kind that had only conditions to move.
#[api(omit_empty)]
pub struct V1Beta1ConditionsStatus {
    /// Observations in the format of v1beta1.
    pub conditions: Vec<LegacyCondition>,
}

/// The old status of a kind that could also fail for good.
#[api(omit_empty)]
pub struct V1Beta1FailureStatus {
    /// Observations in the format of v1beta1.
    pub conditions: Vec<LegacyCondition>,
    /// A word for programs that names a failure which retrying will not mend.
    pub failure_reason: Option<String>,
    /// The same failure, explained for people.
    #[garde(length(chars, min = 1, max = 10_240))]
    pub failure_message: Option<String>,
}

/// An observation in Cluster API's own format, from before it took up that of Kubernetes.
#[api]
pub struct LegacyCondition {
    /// What is observed, such as `Ready`.
    #[garde(length(chars, min = 1, max = 256))]
    pub r#type: String,
    /// Whether it holds.
    #[api(any_value)]
    pub status: ConditionStatus,
    /// How bad it is that the condition does not hold.
    #[garde(length(chars, max = 32))]
    #[api(any_value)]
    pub severity: Option<ConditionSeverity>,
    /// When the status last changed.
    pub last_transition_time: Time,
    /// The cause of the status, as a camel-case word for programs.
    #[garde(length(chars, min = 1, max = 256))]
    pub reason: Option<String>,
    /// The cause of the status, for people.
    #[garde(length(chars, min = 1, max = 10_240))]
    pub message: Option<String>,
}

open_enum! {
    /// How much a false legacy condition matters.
    pub enum ConditionSeverity {
        /// Something is broken.
        Error,
        /// Something may need attention.
        Warning,
        /// Work is under way as expected.
        Info,
    }
}
