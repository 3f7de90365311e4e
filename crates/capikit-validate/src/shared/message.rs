//! Builds the pieces of text that the messages of several rules share.

use std::collections::{BTreeSet, HashMap};

const MAX_LISTED: usize = 10;

/// Joins names for a message: sorted, without duplicates, and cut off with "and N more" after [`MAX_LISTED`].
pub(crate) fn join_names<T: AsRef<str> + Ord>(names: impl IntoIterator<Item = T>) -> String {
    let names = BTreeSet::from_iter(names);
    let shown = Vec::from_iter(names.iter().take(MAX_LISTED).map(T::as_ref)).join(", ");
    match names.len() {
        0 => "none".into(),
        1..=MAX_LISTED => shown,
        count => format!("{shown} and {} more", count - MAX_LISTED),
    }
}

/// Finds the names that repeat an earlier one, and returns the index and the error message for each.
pub(crate) fn repeated_names<'a>(names: impl Iterator<Item = &'a String>) -> impl Iterator<Item = (usize, String)> {
    let mut seen = HashMap::new();
    names.enumerate().filter_map(move |(index, name)| {
        let first = *seen.entry(name).or_insert(index);
        (first != index).then(|| (index, format!("has the same name as item {first}; remove or rename one")))
    })
}
