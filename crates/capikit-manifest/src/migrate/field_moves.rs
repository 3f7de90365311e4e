//! Maps the path that a field has before conversion to the path that it has afterwards.

use capikit_meta::{FieldPath, convert::Moves};

/// Where the fields of one object moved. Every conversion passes through the hub version, so there are two steps.
pub(super) struct FieldMoves {
    /// From the old version to the hub.
    pub(super) up: Moves,
    /// From the hub to the new version.
    pub(super) down: Moves,
}

impl FieldMoves {
    /// The new path of a field. For a field that the new version lacks, this is where its parent went, or a path that
    /// does not exist.
    pub(super) fn new_path(&self, old: &FieldPath) -> FieldPath {
        self.down.to_spoke(&self.up.to_hub(old))
    }

    /// Like [`Self::new_path`], but `None` if the field has no path of its own: it is gone, or has merged into a
    /// parent.
    pub(super) fn own_new_path(&self, old: &FieldPath) -> Option<FieldPath> {
        let new = self.new_path(old);
        old.parent().is_none_or(|parent| !self.new_path(&parent).starts_with(&new)).then_some(new)
    }
}
