//! The state of importing one legacy object. The steps are in `kinds` and `provider`.

use capikit_meta::FieldPath;
use capikit_yaml::Node;

use crate::{
    manifest::Object,
    migrate::inputs::InputIndex,
    note::{FieldNote, NoteKind},
};

/// Reshapes one legacy object.
pub(super) struct Importer<'a> {
    /// The object as it was written.
    pub(super) object: Object<'a>,
    pub(super) inputs: &'a InputIndex<'a>,
    /// The copy of the object that is being reshaped.
    pub(super) node: Node,
    /// The documents that are split off from the object.
    pub(super) extra_documents: &'a mut Vec<Node>,
    pub(super) notes: &'a mut Vec<FieldNote>,
}

impl Importer<'_> {
    /// Removes a field, and returns its value unless that is blank.
    pub(super) fn take(&mut self, parent: &FieldPath, key: &str) -> Option<Node> {
        self.node.find_mut(parent.segments())?.remove(key).filter(|value| !value.is_blank())
    }

    /// Removes a field that v1alpha3 has no place for, and reports the loss if it had a value.
    pub(super) fn drop_with_loss(&mut self, parent: &FieldPath, key: &str, reason: &str) {
        if self.take(parent, key).is_some() {
            self.notes.push(NoteKind::Loss.at(&parent.join(key), reason));
        }
    }
}
