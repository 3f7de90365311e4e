//! How a user narrows a pivot: to one namespace, or by excluding objects.

use super::selector::Selector;

/// The annotation that keeps an object out of a pivot, with any value but `false`.
pub const EXCLUDE_ANNOTATION: &str = "capikit/exclude-from-pivot";

/// The part of a management cluster that the caller asked to move.
#[derive(Clone, Debug, Default)]
pub(super) struct Scope {
    /// `None` for all namespaces.
    pub(super) namespace: Option<String>,
    /// An object that any of these selectors picks stays behind.
    pub(super) excluded: Vec<Selector>,
}
