//! Builds the pieces of text that the messages of several rules share.

use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

const MAX_LISTED: usize = 10;

/// Joins names for a message: sorted, without duplicates, and cut off with "and N more" after [`MAX_LISTED`].
pub(crate) fn join_names<T: AsRef<str> + Ord>(names: impl IntoIterator<Item = T>) -> String {
    let names = BTreeSet::from_iter(names);
    join_first(names.iter().map(T::as_ref), names.len())
}

/// Like [`join_names`], for all names but `omitted` of some lists that are sorted and share none. The time does not
/// depend on the lists' length. `None` if no name is left.
pub(crate) fn join_sorted_names(lists: &[&[Arc<str>]], omitted: Option<&str>) -> Option<String> {
    let has_omitted =
        |list: &[Arc<str>]| omitted.is_some_and(|name| list.binary_search_by_key(&name, |one| one).is_ok());
    let count = lists.iter().map(|list| list.len() - usize::from(has_omitted(list))).sum();
    let starts = lists.iter().flat_map(|list| list.iter().take(MAX_LISTED + 1)).map(|name| &**name);
    (count > 0).then(|| join_first(BTreeSet::from_iter(starts.filter(|name| omitted != Some(name))), count))
}

/// Joins the first of `count` sorted names.
fn join_first<'a>(names: impl IntoIterator<Item = &'a str>, count: usize) -> String {
    let shown = Vec::from_iter(names.into_iter().take(MAX_LISTED)).join(", ");
    match count {
        0 => "none".into(),
        1..=MAX_LISTED => shown,
        _ => format!("{shown} and {} more", count - MAX_LISTED),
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
