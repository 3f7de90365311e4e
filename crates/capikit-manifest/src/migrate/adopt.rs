//! Giving a converted tree the slots of the old one, and with them its comments and its order.

use std::{
    collections::{HashMap, HashSet},
    iter,
};

use capikit_meta::{FieldPath, convert::Loss};

use super::route::{Places, Route, with_items_of};
use crate::{
    layout::SlotId,
    tree::{Entry, Node},
};

/// Gives each node of `new` the slot of the one that it came from, and lists the maps that have become lists. Of
/// several origins, the outermost counts.
pub(super) fn slots(old: &Node, new: &mut Node, route: &Route<'_>, places: &Places, losses: &[Loss]) -> Vec<FieldPath> {
    let (mut new_lists, mut dissolved) = (Vec::new(), Vec::new());
    old.walk_paths(&FieldPath::default(), &mut |path, old| {
        let new = match new.find_mut(places.of(path).segments()) {
            Some(new) if new.slot.is_none() => new,
            taken => {
                dissolved.extend((taken.is_some() || old.is_map()).then(|| (path.clone(), old)));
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
            adopt_by_name(old, new);
        }
        !is_by_name
    });
    // Finding where a value went takes trial conversions. One that is lost, and never left its block, went nowhere.
    let lost: HashSet<_> = losses.iter().map(|loss| &loss.path).collect();
    let is_gone = |path: &FieldPath| {
        lost.contains(path) && path.parent().is_some_and(|parent| places.of(&parent) == places.of(path))
    };
    for (path, old) in dissolved.into_iter().filter(|(path, old)| old.is_collection() || !is_gone(path)) {
        let heir = if old.is_collection() { namesake(&path, old, new, places) } else { first_target(&path, route) };
        if let Some(heir) = heir.and_then(|heir| new.find_mut(heir.segments())) {
            heir.slot = heir.slot.or(old.slot);
        }
    }
    new_lists
}

/// For a block whose fields went separate ways: a block of the same name that one of them is in now.
fn namesake(path: &FieldPath, block: &Node, new: &Node, places: &Places) -> Option<FieldPath> {
    let fits =
        |place: &FieldPath| place.segments().last() == path.segments().last() && new.find(place.segments()).is_some();
    let mut found = None;
    block.walk_paths(path, &mut |field, _| {
        let mut around = iter::successors(places.of(field).parent(), FieldPath::parent);
        found = found.take().or_else(|| around.find(fits));
        found.is_none()
    });
    found
}

/// For a value that went to several fields.
fn first_target(path: &FieldPath, route: &Route<'_>) -> Option<FieldPath> {
    with_items_of(path, route.fate(path).elsewhere.first()?)
}

/// For a map that has become a list of `{name, value}`, or the reverse. Both an item and its value take the slot of an
/// entry: the one for the comments above it, the other for the rest. An entry that is a block keeps its fields' slots.
fn adopt_by_name(old: &Node, new: &mut Node) {
    let entries = old.entries().iter().map(|entry| (entry.key.as_str(), &entry.node));
    let items = old.items().iter().filter_map(|item| Some((item.string("name")?, item.get("value").unwrap_or(item))));
    let origins: HashMap<_, _> = entries.chain(items).collect();
    let adopt = |origin: Option<&&Node>, new: &mut Node| {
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
        new.entries_mut().edit(|all| all.iter_mut().for_each(|entry| adopt(origins.get(&*entry.key), &mut entry.node)));
    } else {
        new.items_mut().iter_mut().for_each(|item| adopt(item.string("name").and_then(|name| origins.get(name)), item));
    }
}

/// Sorts each map as its entries stood in the text, and gives the first slot in the node. An entry that is new stays
/// behind the one that the conversion wrote before it.
pub(super) fn restore_order(node: &mut Node) -> Option<SlotId> {
    let mut firsts: Vec<_> = node.children_mut().map(restore_order).collect();
    // A new block of values from further up, as through an alias, does not push in front of what stood here.
    if firsts.iter().any(|first| *first > node.slot) {
        for (first, child) in firsts.iter_mut().zip(node.children()) {
            first.take_if(|first| child.slot.is_none() && Some(*first) < node.slot);
        }
    }
    if node.is_map() && !firsts.is_sorted() {
        let mut ranks = firsts.iter().scan(None, |rank, first| {
            *rank = first.or(*rank);
            Some(*rank)
        });
        node.entries_mut().edit(|entries| {
            let mut ranked: Vec<_> = entries.drain(..).map(|entry| (ranks.next().flatten(), entry)).collect();
            ranked.sort_by_key(|(rank, _)| *rank);
            entries.extend(ranked.into_iter().map(|(_, entry)| entry));
        });
    }
    node.slot.or(firsts.into_iter().flatten().min())
}
