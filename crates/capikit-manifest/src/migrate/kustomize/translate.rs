//! Finds the new form of each part of a patch: the one nearest to what the user wrote that is right for all its uses.
//!
//! What no single form does for all uses is left out here. `rewrite` finds it missing, and adds it to each kustomization.

use std::collections::HashSet;

use capikit_meta::{FieldPath, Segment};
use capikit_yaml::{Entry, Node};

use super::{difference, merge, operations, resource::Context};
use crate::migrate::{converter::Converter, key_order, object, pointer, settings::ObjectContext, shape::Shape, slots};

/// How many of the uses of an operation get to suggest its new form. Each suggestion is tried on all uses.
const MAX_SUGGESTIONS: usize = 8;

/// What a part of a patch must do to one object at the target version.
pub(super) struct Goal<'g> {
    /// `None` for an object that conversion leaves alone.
    pub(super) converter: Option<Converter<'g>>,
    pub(super) before: &'g Node,
    pub(super) after: &'g Node,
    /// What the part will really meet. It lacks what was left out of earlier parts.
    pub(super) actual: &'g Node,
}

/// The operations that take the place of one. `None` if there are none that meet all goals.
pub(super) fn operation(old: &Node, goals: &[Goal<'_>]) -> Option<Vec<Node>> {
    let is_right = |new: &Vec<Node>| {
        goals.iter().all(|goal| {
            operations::apply(goal.before, new).as_ref() == Some(goal.after)
                && (goal.actual == goal.before || operations::apply(goal.actual, new).is_some())
        })
    };
    let suggesting = || goals.iter().take(MAX_SUGGESTIONS);
    let moved = suggesting().filter_map(|goal| Some(vec![moved_operation(old, goal)?]));
    let derived = suggesting().map(|goal| difference::between(goal.before, goal.after));
    let mut new = [vec![old.clone()]].into_iter().chain(moved).chain(derived).find(is_right)?;
    // The comments above the old operation go to the first new one, and those inside it to the first that is no guard.
    let is_guard = |new: &Node| new.string("op") == Some("test") && old.string("op") != Some("test");
    if let Some(main) = new.iter_mut().find(|new| !is_guard(new)) {
        copy_slots(old, main);
        main.slot = None;
    }
    new.iter_mut().take(1).for_each(|first| first.slot = old.slot);
    Some(new)
}

/// The same operation at the path that its field has moved to, with the value that belongs there.
fn moved_operation(old: &Node, goal: &Goal<'_>) -> Option<Node> {
    let converter = goal.converter?;
    let moved = |text| converter.outcome_of(&pointer::parse(text, Shape::of(converter.from))?).new_path;
    let path = moved(old.string("path")?)?;
    let value = match (old.get("value").filter(|_| old.string("op") != Some("remove")), path.segments().split_last()?) {
        (None, _) => None,
        (Some(_), (Segment::Index(pointer::APPEND), list)) => Some(goal.after.find(list)?.items().last()?),
        (Some(_), _) => Some(goal.after.find(path.segments())?),
    };
    // Kustomize lets `replace` set a missing key, but other readers of the patch do not.
    let op = old.string("op").filter(|op| *op != "replace" || goal.before.find(path.segments()).is_some());
    let mut new = pointer::operation(op.unwrap_or("add"), &path, value);
    if let Some(from) = old.string("from") {
        new.set_string("from", &pointer::format(&moved(from)?));
    }
    Some(new)
}

/// Gives `new` the slots of the values of `old` that it still has, so that they keep their comments and style.
fn copy_slots(old: &Node, new: &mut Node) {
    if old == new {
        return new.clone_from(old);
    }
    if old.is_map() && new.is_list() {
        for item in new.children_mut() {
            if let Some(flag) = item.string("name").and_then(|name| old.get(name)) {
                copy_slots(flag, item);
            }
        }
    } else if let Some(value) = new.get_mut("value").filter(|value| *value == old) {
        return value.clone_from(old);
    } else if old.is_collection() != new.is_collection() {
        return;
    }
    new.slot = old.slot;
    for Entry { key, node } in old.entries() {
        new.get_mut(key).into_iter().for_each(|new| copy_slots(node, new));
    }
    new.children_mut().zip(old.items()).for_each(|(new, old)| copy_slots(old, new));
}

/// A merge patch converted as if it were a whole object of the converter's kind.
pub(super) fn convert_document(old: &Node, converter: &Converter<'_>, context: Context<'_>) -> Node {
    let mut typed = old.clone();
    typed.set_string("apiVersion", converter.from.definition().api_version);
    typed.set_string("kind", converter.from.definition().kind);
    let as_patch = ObjectContext { is_merge_patch: true, ..ObjectContext::default() };
    let mut new = object::convert(converter, &typed, as_patch).map_or(typed, |converted| converted.node);
    for key in ["apiVersion", "kind", "metadata"] {
        match old.get(key) {
            Some(written) => *new.entry(key) = written.clone(),
            None => _ = new.remove(key),
        }
    }
    let group = converter.to.definition().group();
    let own =
        context.changing(old).or(old.string("apiVersion").filter(|text| text.starts_with(group)).map(|_| *converter));
    if let Some(own) = own {
        new.set_string("apiVersion", own.to.definition().api_version);
    }
    new
}

/// The merge patch that takes the place of `old`. It sets nothing that is wrong for any goal.
///
/// A map that has become a list no longer merges. With `copies_entries` it gets the entries of the base too, and
/// otherwise it is left out.
pub(super) fn document(old: &Node, goals: &[Goal<'_>], copies_entries: bool, context: Context<'_>) -> Node {
    let Some(converter) = goals.iter().find_map(|goal| goal.converter) else { return old.clone() };
    let natural = convert_document(old, &converter, context);
    let merged = |goal: &Goal<'_>, patch: &Node| merge::apply(goal.actual, patch, merge::Options::default());
    if goals.iter().all(|goal| changes(&merged(goal, &natural), goal.after).is_empty()) {
        return natural;
    }

    let is_right = |path: &FieldPath, value: &Node| {
        goals.iter().all(|goal| match goal.after.find(path.segments()) {
            None => merge::deletes(value),
            Some(wanted) => wanted == value || wanted.is_map() && value.is_map() && !value.has_children(),
        })
    };
    let mut new = natural.clone();
    remove_wrong(&mut new, &FieldPath::default(), &is_right);
    let mut former_maps = HashSet::new();
    old.walk(&mut |node| {
        former_maps.extend(node.entries().iter().filter(|it| it.node.is_map()).map(|it| it.key.as_str()))
    });
    for goal in goals.iter().take(MAX_SUGGESTIONS) {
        for (path, mut value) in changes(&merged(goal, &new), goal.after) {
            let was_map =
                matches!(path.segments().last(), Some(Segment::Key(key)) if former_maps.contains(key.as_str()));
            let has_entries = goal.before.find(path.segments()).is_some_and(Node::has_children);
            if is_right(&path, &value) && (copies_entries || !(was_map && has_entries && value.is_list())) {
                natural.find(path.segments()).into_iter().for_each(|written| copy_slots(written, &mut value));
                *new.find_or_create(path.segments()) = value;
            }
        }
    }
    restore_map_slots(&natural, &mut new);
    key_order::restore(&mut new);
    new
}

/// Whether a path is one of those that say which object a merge patch is for.
fn is_identity(path: &FieldPath) -> bool {
    let keys =
        Vec::from_iter(path.segments().iter().map(|step| if let Segment::Key(key) = step { key.as_str() } else { "" }));
    matches!(keys[..], ["apiVersion" | "kind"] | ["metadata", "name" | "namespace"])
}

/// Whether a merge patch does no more than name its object.
pub(super) fn is_idle(patch: &Node) -> bool {
    let mut is_idle = true;
    patch.walk_paths(&FieldPath::default(), &mut |path, node| {
        is_idle &= is_identity(path) || node.is_map() && node.has_children();
        is_idle
    });
    is_idle
}

/// Removes the values of a merge patch that are wrong, and the maps that are empty because of it.
fn remove_wrong(map: &mut Node, path: &FieldPath, is_right: &dyn Fn(&FieldPath, &Node) -> bool) {
    map.entries_mut().edit(|entries| {
        entries.retain_mut(|Entry { key, node }| {
            let path = path.join(key.as_str());
            if !node.is_map() || !node.has_children() || merge::deletes(node) {
                return is_identity(&path) || is_right(&path, node);
            }
            remove_wrong(node, &path, is_right);
            node.has_children()
        });
    });
}

fn restore_map_slots(old: &Node, new: &mut Node) {
    new.slot = new.slot.or(old.slot);
    for Entry { key, node } in old.entries().iter().filter(|entry| entry.node.is_map()) {
        new.get_mut(key).into_iter().filter(|new| new.is_map()).for_each(|new| restore_map_slots(node, new));
    }
}

/// The values that a merge patch must set to turn `actual` into `wanted`. A null deletes.
fn changes(actual: &Node, wanted: &Node) -> Vec<(FieldPath, Node)> {
    let mut found = Vec::new();
    wanted.walk_paths(&FieldPath::default(), &mut |path, wanted| {
        let actual = actual.find(path.segments());
        if is_identity(path) || actual == Some(wanted) {
            return false;
        }
        let descends = wanted.is_map() && (wanted.has_children() || actual.is_some_and(Node::is_map));
        if descends {
            let gone = actual.map_or(&[][..], Node::entries).iter().filter(|entry| wanted.get(&entry.key).is_none());
            found.extend(gone.map(|entry| (path.join(entry.key.as_str()), Node::default())));
        } else if !wanted.is_null() {
            found.push((path.clone(), wanted.clone()));
        }
        descends
    });
    found
}

/// Lets the operations that stand for a merge patch keep the comments on its flags.
pub(super) fn adopt_comments(merge_patch: &Node, operations: &mut [Node]) {
    let mut flags = Vec::new();
    merge_patch.walk(&mut |node| flags.extend(node.entries().iter().filter(|entry| !entry.node.is_collection())));
    for operation in operations {
        slots::forget(operation);
        let Some(item) = operation.get_mut("value") else { continue };
        let is_same =
            |flag: &&Entry<Node>| item.string("name") == Some(&flag.key) && item.get("value") == Some(&flag.node);
        if let Some(flag) = flags.iter().position(is_same).map(|index| flags.remove(index)) {
            item.entry("value").slot = flag.node.slot;
            operation.slot = flag.node.slot;
        }
    }
}
