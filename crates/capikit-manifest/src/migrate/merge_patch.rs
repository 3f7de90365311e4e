//! Corrects the conversion of a kustomize merge patch.
//!
//! In a whole object a zero and a missing field mean the same, and conversion freely turns one into the other. In a
//! merge patch they differ: a zero overwrites the base's value, and a missing field keeps it. The insides of lists are
//! left alone, because a list replaces the base's list whole.

use capikit_meta::FieldPath;
use capikit_yaml::{Entry, Node, Value};

use super::{field_moves::FieldMoves, shape::Shape};
use crate::note::{FieldNote, NoteKind};

/// Writes a null wherever conversion has dropped a `false` or a `[]` as unset. Without it, the base's value would stay.
pub(super) fn null_dropped_zeros(old: &Node, new: &mut Node, shape: Shape<'_>, moves: &FieldMoves) {
    old.walk_paths(&FieldPath::default(), &mut |path, node| {
        let is_dropped = |new_path: &FieldPath| {
            let is_field = new_path.parent().and_then(|parent| shape.at(&parent)).is_some_and(Shape::is_struct);
            is_field && shape.at(new_path).is_some() && new.find(new_path.segments()).is_none()
        };
        if !node.is_map()
            && let Some(new_path) = moves.own_new_path(path).filter(is_dropped)
        {
            new.find_or_create(new_path.segments()).slot = node.slot;
        }
        node.is_map()
    });
}

/// Removes the zeros that conversion has written for missing required fields. They would overwrite the base's values.
pub(super) fn remove_invented_zeros(node: &mut Node, shape: Shape<'_>) {
    let is_zero = |node: &Node| match &node.value {
        Value::Bool(value) => !value,
        Value::Number(digits) => digits == "0",
        _ => node.is_blank() && !node.has_children(),
    };
    let Value::Map(entries) = &mut node.value else { return };
    entries.edit(|entries| {
        entries.retain_mut(|Entry { key, node }| {
            remove_invented_zeros(node, shape.field(key).unwrap_or(Shape::FREE_FORM));
            !(shape.requires(key) && node.slot.is_none() && is_zero(node))
        });
    });
}

/// The warning for a map in a patch that has become a list, which kustomize does not merge.
pub(super) fn warn_of_new_list(map: &FieldPath) -> FieldNote {
    NoteKind::Warning.at(
        map,
        "this is a list now, so it replaces the base's instead of merging with it; repeat the base's entries here",
    )
}
