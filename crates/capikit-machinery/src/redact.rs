//! Keeps secrets out of the paths that messages show.

use capikit_meta::{FieldPath, Segment};

/// What stands in a message for text that is left out.
pub const ELLIPSIS: &str = "\u{2026}";

/// A key that no schema knows, cut off after the name that it starts with.
///
/// YAML reads `{passwd:hunter2}` and `{passwd hunter2}` as one key without a value, so the rest may be a secret.
pub fn shown_key(key: &str) -> String {
    match key.find(|c: char| !c.is_alphanumeric() && !"-_./".contains(c)) {
        Some(end) => [&key[..end], ELLIPSIS].concat(),
        None => key.to_owned(),
    }
}

/// The path of an unknown field, with its last key as [`shown_key`] gives it.
pub fn shown_path(unknown_field: &FieldPath) -> FieldPath {
    match unknown_field.segments() {
        [parents @ .., Segment::Key(key)] => FieldPath::from_iter(parents).join(shown_key(key)),
        _ => unknown_field.clone(),
    }
}
