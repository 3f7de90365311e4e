//! Small pieces of the sentences in summaries.

/// A number with its noun: `1 file`, `2 files`.
pub(crate) fn count(number: usize, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}

/// The most names that a message lists.
const MAX_LISTED: usize = 10;

/// The first few of `total` names: `a, b and 7 more`.
pub(crate) fn listed(names: impl Iterator<Item = String>, total: usize) -> String {
    let shown = Vec::from_iter(names.take(MAX_LISTED)).join(", ");
    if total > MAX_LISTED { format!("{shown} and {} more", total - MAX_LISTED) } else { shown }
}
