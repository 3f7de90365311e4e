//! Gives each node of a converted tree the slot of the node that it came from, so that the writer finds its comments.
//!
//! Most nodes are found by the path that their field moved to. Three cases need more:
//!
//! - A map has become a list of `{name, value}`, or the reverse. Its members are matched by name.
//! - A block has no single new path. A block of the same name that now holds one of its fields gets its slot.
//! - A value has been spread over several fields. The first of those gets its slot.

use std::{
    collections::{HashMap, HashSet},
    iter,
};

use capikit_meta::{FieldPath, convert::Loss};
use capikit_yaml::{Entry, Node};

use super::{converter::Converter, field_moves::FieldMoves, probe::with_indexes_of};

/// Copies the slots of `old` to `new`, and returns the old paths of the maps that have become lists. If several old
/// nodes lead to one new node, the outermost gives the slot.
pub(super) fn transfer(
    old: &Node,
    new: &mut Node,
    converter: &Converter<'_>,
    moves: &FieldMoves,
    losses: &[Loss],
) -> Vec<FieldPath> {
    let (mut new_lists, mut unmatched) = (Vec::new(), Vec::new());
    old.walk_paths(&FieldPath::default(), &mut |path, old| {
        let new = match new.find_mut(moves.new_path(path).segments()) {
            Some(new) if new.slot.is_none() => new,
            taken => {
                unmatched.extend((taken.is_some() || old.is_map()).then(|| (path.clone(), old)));
                return true;
            }
        };
        if new == old {
            new.clone_from(old);
            return false;
        }
        new.slot = old.slot.filter(|_| old.is_collection() == new.is_collection());
        if old.is_map() && new.is_list() {
            new_lists.push(path.clone());
        }
        let is_by_name = old.is_collection() && new.is_collection() && old.is_list() != new.is_list();
        if is_by_name {
            transfer_by_name(old, new);
        }
        !is_by_name
    });
    // Finding where a value went takes trial conversions. Those are skipped for a value that is lost and never left its
    // block, because it went nowhere.
    let lost: HashSet<_> = losses.iter().map(|loss| &loss.path).collect();
    let is_gone = |path: &FieldPath| {
        lost.contains(path) && path.parent().is_some_and(|parent| moves.new_path(&parent) == moves.new_path(path))
    };
    for (path, old) in unmatched.into_iter().filter(|(path, old)| old.is_collection() || !is_gone(path)) {
        let target = if old.is_collection() {
            block_of_same_name(&path, old, new, moves)
        } else {
            first_receiving_field(&path, converter)
        };
        if let Some(target) = target.and_then(|target| new.find_mut(target.segments())) {
            target.slot = target.slot.or(old.slot);
        }
    }
    new_lists
}

/// For a block whose fields moved to different places, finds a block of the same name that one of them is in now.
fn block_of_same_name(path: &FieldPath, block: &Node, new: &Node, moves: &FieldMoves) -> Option<FieldPath> {
    let fits = |candidate: &FieldPath| {
        candidate.segments().last() == path.segments().last() && new.find(candidate.segments()).is_some()
    };
    let mut found = None;
    block.walk_paths(path, &mut |field, _| {
        let mut ancestors = iter::successors(moves.new_path(field).parent(), FieldPath::parent);
        found = found.take().or_else(|| ancestors.find(fits));
        found.is_none()
    });
    found
}

/// For a value that was spread over several fields, finds the first of them.
fn first_receiving_field(path: &FieldPath, converter: &Converter<'_>) -> Option<FieldPath> {
    with_indexes_of(path, converter.outcome_of(path).other_paths.first()?)
}

/// Copies slots from a map to the list of `{name, value}` that it has become, or the reverse.
///
/// Both an item and its `value` get the slot of the old entry: the item for the comments above the entry, and the value
/// for the rest. If the entry is itself a map, its unchanged fields keep their own slots.
fn transfer_by_name(old: &Node, new: &mut Node) {
    let entries = old.entries().iter().map(|entry| (entry.key.as_str(), &entry.node));
    let items = old.items().iter().filter_map(|item| Some((item.string("name")?, item.get("value").unwrap_or(item))));
    let origins: HashMap<_, _> = entries.chain(items).collect();
    let copy_slots = |origin: Option<&&Node>, new: &mut Node| {
        let Some(origin) = origin else { return };
        new.slot = origin.slot;
        if let Some(value) = new.get_mut("value") {
            value.slot = origin.slot;
        }
        for Entry { key, node } in origin.entries() {
            new.get_mut(key).into_iter().filter(|new| *new == node).for_each(|new| new.clone_from(node));
        }
    };
    if new.is_map() {
        new.entries_mut()
            .edit(|all| all.iter_mut().for_each(|entry| copy_slots(origins.get(&*entry.key), &mut entry.node)));
    } else {
        new.items_mut()
            .iter_mut()
            .for_each(|item| copy_slots(item.string("name").and_then(|name| origins.get(name)), item));
    }
}

/// Makes a copy count as new text, so that the comments stay with the original alone.
pub(super) fn forget(node: &mut Node) {
    node.slot = None;
    node.children_mut().for_each(forget);
}
