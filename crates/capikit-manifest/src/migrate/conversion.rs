//! The result of migrating one file.

use std::ops::AddAssign;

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
    /// What rendering the file's ClusterClasses before and after has shown.
    pub proofs: Proofs,
}

/// Counts ClusterClasses or kustomizations by whether they produce the same objects after a migration as before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Proofs {
    /// How many produce the same objects.
    pub equal: usize,
    /// How many produce other objects, or none. Each has a [`NoteKind::Todo`](crate::NoteKind::Todo).
    pub different: usize,
    /// How many could not be checked. A note says why.
    pub unchecked: usize,
}

impl AddAssign for Proofs {
    fn add_assign(&mut self, other: Self) {
        self.equal += other.equal;
        self.different += other.different;
        self.unchecked += other.unchecked;
    }
}
