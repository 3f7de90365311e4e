//! Walks the optional lists of k8s-openapi's types.

use capikit_meta::FieldPath;

/// The items of an optional list.
pub(super) fn list<T>(items: &Option<Vec<T>>) -> &[T] {
    items.as_deref().unwrap_or_default()
}

/// The items of the list that is at `at`, each with its own path.
pub(super) fn each<T>(items: &[T], at: FieldPath) -> impl Iterator<Item = (&T, FieldPath)> {
    items.iter().enumerate().map(move |(index, item)| (item, at.join(index)))
}
