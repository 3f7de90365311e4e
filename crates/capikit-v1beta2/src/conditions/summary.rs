//! Merges several conditions of one object.

use capikit_meta::Condition;

use super::{
    HasConditions, bullet,
    merge::{Polarity, Priority, Strategy, is_mentioned, not_yet_reported},
};

/// Merges several conditions of one object into one, such as `Ready`.
///
/// The result is `False` if one of them is an [issue](Priority), or else `Unknown` if one is unknown or missing,
/// or else `True`. Its message lists those that are not well, or if all are, those that have a message.
///
/// ```
/// use capikit::{Condition, Time, v1beta2::{Machine, conditions::{HasConditions, Summary}}};
///
/// let mut machine = Machine::default();
/// machine.set_condition(Condition::new("DiskReady", false, "Full").with_message("No space left"), Time::now());
///
/// let ready = Summary::new("Ready", ["DiskReady", "PortReady"]).of(&machine);
/// assert_eq!(ready.message, "* DiskReady: No space left\n* PortReady: Condition not yet reported");
/// machine.set_condition(ready, Time::now());
/// assert!(machine.is_condition_false("Ready"));
/// ```
#[derive(Debug)]
#[must_use]
pub struct Summary<'a> {
    target_type: String,
    source_types: Vec<String>,
    negative_types: Vec<String>,
    optional_types: Vec<String>,
    overrides: Vec<Condition>,
    strategy: Strategy<'a>,
}

impl<'a> Summary<'a> {
    /// A summary of the conditions of `source_types`, which the message lists in that order.
    ///
    /// `target_type` is the type of the result. It is skipped as a source, because a summary that read itself could
    /// never recover.
    pub fn new(target_type: impl Into<String>, source_types: impl IntoIterator<Item: AsRef<str>>) -> Self {
        let mut summary = Self {
            target_type: target_type.into(),
            source_types: Vec::new(),
            negative_types: Vec::new(),
            optional_types: Vec::new(),
            overrides: Vec::new(),
            strategy: Strategy::default(),
        };
        for r#type in owned(source_types).filter(|r#type| *r#type != summary.target_type) {
            // Cluster API lists a repeated type once, in its last place.
            summary.source_types.retain(|earlier| *earlier != r#type);
            summary.source_types.push(r#type);
        }
        summary
    }

    /// Marks source types for which `True` is the issue, such as `Deleting`.
    pub fn negative_polarity(mut self, types: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.negative_types.extend(owned(types));
        self
    }

    /// Marks source types that do not count as unknown when the object lacks them.
    pub fn ignore_if_missing(mut self, types: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.optional_types.extend(owned(types));
        self
    }

    /// Reads this condition in place of the object's own of that type, for example to shorten its message.
    pub fn overriding(mut self, condition: Condition) -> Self {
        self.overrides.push(condition);
        self
    }

    /// Sets the result's reason for each [`Priority`]. The defaults are `IssuesReported`, `UnknownReported` and
    /// `InfoReported`.
    pub fn reasons(mut self, issue: impl Into<String>, unknown: impl Into<String>, info: impl Into<String>) -> Self {
        self.strategy.reasons = [issue.into(), unknown.into(), info.into()];
        self
    }

    /// Ranks conditions with your own function. Where it returns `None`, status and polarity decide.
    pub fn priority(mut self, rank: impl Fn(&Condition) -> Option<Priority> + Send + Sync + 'a) -> Self {
        self.strategy.priority = Box::new(rank);
        self
    }

    /// The summary of an object's conditions. With no condition to go by, it is `Unknown` and has no message.
    #[must_use]
    pub fn of(self, object: &impl HasConditions) -> Condition {
        let sources: Vec<_> = self.source_types.iter().filter_map(|r#type| self.source(object, r#type)).collect();
        let worst = sources.iter().map(|(_, priority)| *priority).min().unwrap_or(Priority::Unknown);
        let items: Vec<_> = sources
            .iter()
            .filter(|(condition, priority)| is_mentioned(condition, *priority, worst))
            .map(|(Condition { r#type, reason, message, .. }, _)| {
                bullet::item(r#type, if message.is_empty() { reason } else { message })
            })
            .collect();
        self.strategy.outcome(self.target_type, Polarity::Positive, worst).with_message(items.join("\n"))
    }

    /// The condition that counts for a source type, with its priority; none if it is missing and may be.
    fn source(&self, object: &impl HasConditions, r#type: &String) -> Option<(Condition, Priority)> {
        let overridden = self.overrides.iter().rfind(|condition| condition.r#type == *r#type);
        let condition = match overridden.or_else(|| object.condition(r#type)) {
            Some(condition) => condition.clone(),
            None if self.optional_types.contains(r#type) => return None,
            // The label of the item already names the type.
            None => not_yet_reported(r#type).with_message("Condition not yet reported"),
        };
        let polarity = if self.negative_types.contains(r#type) { Polarity::Negative } else { Polarity::Positive };
        let priority = self.strategy.priority_of(&condition, polarity);
        Some((condition, priority))
    }
}

fn owned(types: impl IntoIterator<Item: AsRef<str>>) -> impl Iterator<Item = String> {
    types.into_iter().map(|r#type| r#type.as_ref().to_owned())
}
