//! What a summary and an aggregate share: ranking conditions, and the status and reason that the worst one decides.

use std::fmt;

use capikit_meta::{Condition, ConditionStatus};

use super::reasons;

/// How much a condition weighs in a [`Summary`](super::Summary) or an [`Aggregate`](super::Aggregate). The worst
/// decides the result, and sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Priority {
    /// Something is wrong: the status is `False`, or `True` with negative polarity.
    Issue,
    /// The status is neither `True` nor `False`, or the condition is missing.
    Unknown,
    /// All is well.
    Info,
}

/// Which status of a condition is the good one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Polarity {
    /// `True` is good, as for `Ready`.
    Positive,
    /// `False` is good, as for `Deleting`.
    Negative,
}

type PriorityFn<'a> = dyn Fn(&Condition) -> Option<Priority> + Send + Sync + 'a;

/// The choices that a caller can make for either kind of merge.
pub(super) struct Strategy<'a> {
    /// The result's reason for an issue, for an unknown status, and for neither.
    pub(super) reasons: [String; 3],
    /// The caller's ranking, which comes before that by status.
    pub(super) priority: Box<PriorityFn<'a>>,
}

impl Strategy<'_> {
    pub(super) fn priority_of(&self, condition: &Condition, polarity: Polarity) -> Priority {
        (self.priority)(condition).unwrap_or(match (&condition.status, polarity) {
            (ConditionStatus::True, Polarity::Positive) | (ConditionStatus::False, Polarity::Negative) => {
                Priority::Info
            }
            (ConditionStatus::True | ConditionStatus::False, _) => Priority::Issue,
            _ => Priority::Unknown,
        })
    }

    /// The merged condition, still without a message.
    pub(super) fn outcome(self, r#type: String, polarity: Polarity, worst: Priority) -> Condition {
        let [issue, unknown, info] = self.reasons;
        match worst {
            Priority::Issue => Condition::new(r#type, polarity == Polarity::Negative, issue),
            Priority::Unknown => Condition::new(r#type, ConditionStatus::Unknown, unknown),
            Priority::Info => Condition::new(r#type, polarity == Polarity::Positive, info),
        }
    }
}

impl Default for Strategy<'_> {
    fn default() -> Self {
        let reasons = [reasons::ISSUES_REPORTED, reasons::UNKNOWN_REPORTED, reasons::INFO_REPORTED].map(String::from);
        Self { reasons, priority: Box::new(|_| None) }
    }
}

impl fmt::Debug for Strategy<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Strategy").field("reasons", &self.reasons).finish_non_exhaustive()
    }
}

/// Whether a merged message mentions a condition. Good news appears only if it has a message and all is well.
pub(super) fn is_mentioned(condition: &Condition, priority: Priority, worst: Priority) -> bool {
    priority != Priority::Info || (worst == Priority::Info && !condition.message.is_empty())
}

/// What stands in for a condition that an object lacks.
pub(super) fn not_yet_reported(r#type: &str) -> Condition {
    Condition::new(r#type, ConditionStatus::Unknown, reasons::NOT_YET_REPORTED)
        .with_message(format!("Condition {type} not yet reported"))
}
