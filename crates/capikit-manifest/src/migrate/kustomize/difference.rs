//! Derives the JSON operations that turn one object into another.
//!
//! Items with a `name`, such as flags, are matched by it. An operation that reaches one by its index comes after a
//! `test` of that name, so that the build fails, and hits no other item, when someone changes the base.

use capikit_meta::FieldPath;
use capikit_yaml::{Entry, Node};
use similar::{Algorithm, DiffTag, capture_diff_slices};

use crate::migrate::pointer::{APPEND, operation};

/// The operations that turn `old` into `new`.
pub(super) fn between(old: &Node, new: &Node) -> Vec<Node> {
    let mut operations = Vec::new();
    compare(old, new, &FieldPath::default(), &mut operations);
    operations
}

fn compare(old: &Node, new: &Node, path: &FieldPath, operations: &mut Vec<Node>) {
    if old.is_map() && new.is_map() {
        let gone = old.entries().iter().filter(|entry| new.get(&entry.key).is_none());
        operations.extend(gone.map(|entry| operation("remove", &path.join(entry.key.as_str()), None)));
        for Entry { key, node } in new.entries() {
            match old.get(key) {
                Some(old) if old == node => {}
                Some(old) => compare(old, node, &path.join(key.as_str()), operations),
                None => operations.push(operation("add", &path.join(key.as_str()), Some(node))),
            }
        }
    } else if old.is_list() && new.is_list() {
        compare_items(old.items(), new.items(), path, operations);
    } else if old != new {
        operations.push(operation("replace", path, Some(new)));
    }
}

fn compare_items(old: &[Node], new: &[Node], list: &FieldPath, operations: &mut Vec<Node>) {
    let keys = |items: &[Node]| Vec::from_iter(items.iter().map(|item| item.get("name").unwrap_or(item).to_json()));
    let guard = |item: &Node, index: usize| {
        item.get("name").map(|name| operation("test", &list.join(index).join("name"), Some(name)))
    };
    // The items before `index` are new already, and those from there on are `rest`.
    let (mut index, mut rest) = (0, old);
    for change in capture_diff_slices(Algorithm::Myers, &keys(old), &keys(new)) {
        let (tag, old_range, new_range) = change.as_tag_tuple();
        let (old_items, after) = rest.split_at(old_range.len().min(rest.len()));
        let new_items = new.get(index..index + new_range.len()).unwrap_or_default();
        rest = after;
        let is_unnamed = old_items.iter().all(|item| item.get("name").is_none());
        if tag == DiffTag::Equal || is_unnamed && old_items.len() == new_items.len() {
            for (old, new) in old_items.iter().zip(new_items) {
                if old != new {
                    operations.extend(guard(old, index));
                    compare(old, new, &list.join(index), operations);
                }
                index += 1;
            }
            continue;
        }
        for item in old_items {
            operations.extend(guard(item, index).into_iter().chain([operation("remove", &list.join(index), None)]));
        }
        for item in new_items {
            operations.push(operation("add", &list.join(if rest.is_empty() { APPEND } else { index }), Some(item)));
            index += 1;
        }
    }
}
