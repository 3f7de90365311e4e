//! In a merge patch, a zero and a missing field differ where they do not in a whole object.
//!
//! Lists are left alone, because they replace the base's whole.

use capikit_meta::FieldPath;

use super::{route::Places, shape::Shape};
use crate::tree::{Entry, Node, Value};

/// Conversion drops a `false` or a `[]` that means unset. The base's value would then stay, so a null deletes it.
pub(super) fn unset_dropped(old: &Node, new: &mut Node, shape: Shape<'_>, places: &Places) {
    old.walk_paths(&FieldPath::default(), &mut |path, node| {
        let is_dropped = |place: &FieldPath| {
            let is_field = place.parent().and_then(|parent| shape.at(&parent)).is_some_and(Shape::is_struct);
            is_field && shape.at(place).is_some() && new.find(place.segments()).is_none()
        };
        if !node.is_map()
            && let Some(place) = places.own(path).filter(is_dropped)
        {
            new.open(place.segments()).slot = node.slot;
        }
        node.is_map()
    });
}

/// Conversion writes a zero for a required field that is missing. That would overwrite the base's value.
pub(super) fn drop_invented(node: &mut Node, shape: Shape<'_>) {
    let is_zero = |node: &Node| match &node.value {
        Value::Bool(value) => !value,
        Value::Number(digits) => digits == "0",
        _ => node.is_blank() && !node.has_children(),
    };
    let Value::Map(entries) = &mut node.value else { return };
    entries.edit(|entries| {
        entries.retain_mut(|Entry { key, node }| {
            drop_invented(node, shape.field(key).unwrap_or(Shape::FREE));
            !(shape.requires(key) && node.slot.is_none() && is_zero(node))
        });
    });
}
