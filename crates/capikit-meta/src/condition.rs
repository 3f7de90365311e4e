//! Kubernetes' standard condition.

use capikit_codec::patterns::{CONDITION_REASON, CONDITION_TYPE};
use capikit_macros::api;
use k8s_openapi::apimachinery::pkg::apis::meta::v1 as meta;

use crate::{open_enum, value::Time};

/// One observation about an object.
///
/// This is k8s-openapi's `Condition` with the bounds that CRDs give it, and readable without a transition time.
#[api]
pub struct Condition {
    /// What is observed, such as `Ready`.
    #[garde(length(chars, max = 316), pattern(CONDITION_TYPE))]
    pub r#type: String,
    /// Whether it holds.
    pub status: ConditionStatus,
    /// The generation of the object at which it was observed.
    #[garde(range(min = 0))]
    pub observed_generation: Option<i64>,
    /// When the status last changed.
    pub last_transition_time: Time,
    /// The cause of the status, as a camel-case word for programs.
    #[garde(length(chars, min = 1, max = 1024), pattern(CONDITION_REASON))]
    pub reason: String,
    /// The cause of the status, for people; may be empty.
    #[garde(length(chars, max = 32768))]
    pub message: String,
}

open_enum! {
    /// Whether a condition holds.
    pub enum ConditionStatus {
        /// It holds.
        True,
        /// It does not hold.
        False,
        /// The controller cannot tell.
        Unknown,
    }
}

impl Condition {
    /// A condition without a message. `set_condition` fills in the generation and the transition time.
    ///
    /// ```
    /// use capikit::{Condition, ConditionStatus};
    ///
    /// let ready = Condition::new("Ready", false, "QuotaExceeded").with_message("No addresses are left");
    /// assert_eq!(ready.status, ConditionStatus::False);
    /// ```
    pub fn new(r#type: impl Into<String>, status: impl Into<ConditionStatus>, reason: impl Into<String>) -> Self {
        Self { r#type: r#type.into(), status: status.into(), reason: reason.into(), ..Self::default() }
    }

    /// The same condition with this message.
    #[must_use]
    pub fn with_message(self, message: impl Into<String>) -> Self {
        Self { message: message.into(), ..self }
    }
}

impl From<bool> for ConditionStatus {
    fn from(holds: bool) -> Self {
        if holds { Self::True } else { Self::False }
    }
}

impl From<meta::Condition> for Condition {
    fn from(condition: meta::Condition) -> Self {
        let meta::Condition { type_, status, observed_generation, last_transition_time, reason, message } = condition;
        let (status, last_transition_time) = (status.as_str().into(), last_transition_time.into());
        Self { r#type: type_, status, observed_generation, last_transition_time, reason, message }
    }
}

impl From<Condition> for meta::Condition {
    fn from(condition: Condition) -> Self {
        let Condition { r#type, status, observed_generation, last_transition_time, reason, message } = condition;
        let (status, last_transition_time) = (status.to_string(), last_transition_time.into());
        Self { type_: r#type, status, observed_generation, last_transition_time, reason, message }
    }
}
