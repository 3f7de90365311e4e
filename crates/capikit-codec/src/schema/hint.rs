//! Facts about a Rust type that travel in its schema, under a keyword of our own.

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// A fact about a Rust type that a CRD's schema cannot state.
///
/// Code that walks objects or generates them needs these facts. They are removed from published schemas.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Hint {
    /// A string in the syntax of a duration.
    Duration,
    /// A time that jiff must be able to hold, which excludes the last 26 hours of the year 9999.
    JiffTimestamp,
    /// A value of the same type as the struct that holds it.
    Nested,
    /// A list of such values.
    NestedList,
    /// A map of such values.
    NestedMap,
}

impl Hint {
    pub(super) const KEYWORD: &str = "x-capikit-hint";

    /// Whether the value holds the struct that it is a field of.
    pub fn is_nested(self) -> bool {
        matches!(self, Self::Nested | Self::NestedList | Self::NestedMap)
    }

    /// The hint of a schema, if it has one. `Node::published` removes hints.
    pub fn of(schema: &Value) -> Option<Self> {
        Self::deserialize(schema.get(Self::KEYWORD)?).ok()
    }
}
