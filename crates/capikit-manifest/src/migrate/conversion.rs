//! The result of migrating one file.

use crate::note::Note;

/// What a [`Migration`](crate::Migration) made of one file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub struct Conversion {
    /// The whole file at the target version; `None` if any note is an error.
    pub text: Option<String>,
    /// All errors, losses, things to do and warnings, in the order of the file.
    pub notes: Vec<Note>,
    /// How many objects changed.
    pub objects: usize,
    /// How many JSON patches of ClusterClasses now fit the new version.
    pub patches_translated: usize,
    /// How many have no safe translation. Each has a [`NoteKind::Todo`](crate::NoteKind::Todo).
    pub patches_left: usize,
}
