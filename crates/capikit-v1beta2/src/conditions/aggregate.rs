//! Merges one condition of many objects.

mod message;

use capikit_meta::Condition;
use kube_core::Resource;

use self::message::{KindName, Source};
use super::{
    HasConditions,
    merge::{Polarity, Priority, Strategy, is_mentioned, not_yet_reported},
};
use crate::relations;

/// Merges one condition of many objects into one, such as `MachinesReady`.
///
/// The result is `False` if the condition is an [issue](Priority) on some object, or else `Unknown` if it is unknown or
/// missing on one, or else `True`.
///
/// The message groups the objects by what they say. It shows three groups with three names each, and counts the rest.
/// Control plane Machines come first, then issues, then larger groups.
///
/// ```
/// use capikit::{Kind, v1beta2::{Machine, conditions::{Aggregate, types}}};
///
/// let machines = ["a", "b", "c", "d"].map(|name| Machine::new(name, Default::default()));
///
/// let ready = Aggregate::new(types::READY).target_type(types::MACHINES_READY).of(&machines);
/// assert_eq!(ready.message, "* Machines a, b, c, ... (1 more): Condition Ready not yet reported");
/// ```
#[derive(Debug)]
#[must_use]
pub struct Aggregate<'a> {
    source_type: String,
    target_type: String,
    polarity: Polarity,
    strategy: Strategy<'a>,
    sources: Vec<Source>,
}

impl<'a> Aggregate<'a> {
    /// An aggregate of the conditions of this type.
    pub fn new(source_type: impl Into<String>) -> Self {
        let source_type = source_type.into();
        Self {
            target_type: source_type.clone(),
            source_type,
            polarity: Polarity::Positive,
            strategy: Strategy::default(),
            sources: Vec::new(),
        }
    }

    /// Gives the result another type than its sources have.
    pub fn target_type(self, r#type: impl Into<String>) -> Self {
        Self { target_type: r#type.into(), ..self }
    }

    /// Makes `True` the issue, in the sources and in the result: `ScalingUp` is `True` if any object scales up.
    pub fn negative_polarity(self) -> Self {
        Self { polarity: Polarity::Negative, ..self }
    }

    /// Sets the result's reason for each [`Priority`], like [`Summary::reasons`](super::Summary::reasons).
    pub fn reasons(mut self, issue: impl Into<String>, unknown: impl Into<String>, info: impl Into<String>) -> Self {
        self.strategy.reasons = [issue.into(), unknown.into(), info.into()];
        self
    }

    /// Ranks conditions with your own function, like [`Summary::priority`](super::Summary::priority).
    pub fn priority(mut self, rank: impl Fn(&Condition) -> Option<Priority> + Send + Sync + 'a) -> Self {
        self.strategy.priority = Box::new(rank);
        self
    }

    /// Adds objects to those that [`of`](Self::of) gets, so that an aggregate can span several kinds.
    pub fn including<'k, K>(mut self, objects: impl IntoIterator<Item = &'k K>) -> Self
    where
        K: HasConditions + Resource<DynamicType: Default> + 'k,
    {
        let dynamic_type = Default::default();
        let kind = KindName::new(&K::kind(&dynamic_type), &K::plural(&dynamic_type));
        self.sources.extend(objects.into_iter().map(|object| Source {
            kind: kind.clone(),
            name: object.meta().name.clone().unwrap_or_default(),
            is_control_plane_machine: kind.singular == "Machine" && relations::is_control_plane(object),
            condition:
                object.condition(&self.source_type).cloned().unwrap_or_else(|| not_yet_reported(&self.source_type)),
        }));
        self
    }

    /// The aggregate of these objects' conditions. With no objects, all is well and there is no message.
    #[must_use]
    pub fn of<'k, K>(self, objects: impl IntoIterator<Item = &'k K>) -> Condition
    where
        K: HasConditions + Resource<DynamicType: Default> + 'k,
    {
        let Self { target_type, polarity, strategy, sources, .. } = self.including(objects);
        let mut ranked: Vec<_> =
            sources.iter().map(|source| (source, strategy.priority_of(&source.condition, polarity))).collect();
        let worst = ranked.iter().map(|(_, priority)| *priority).min().unwrap_or(Priority::Info);
        ranked.retain(|(source, priority)| is_mentioned(&source.condition, *priority, worst));
        strategy.outcome(target_type, polarity, worst).with_message(message::compose(ranked))
    }
}
