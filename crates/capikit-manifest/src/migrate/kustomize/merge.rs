//! Applies a strategic-merge patch as kustomize does to a custom resource: maps merge, and a list replaces a list.

use capikit_yaml::{Entry, Node};

/// The key by which a map in a patch asks for something else than merging.
pub(super) const DIRECTIVE: &str = "$patch";

/// What a patch may change besides the content of an object.
#[derive(Clone, Copy, Default)]
pub(super) struct Options {
    allows_name_change: bool,
    allows_kind_change: bool,
}

impl Options {
    /// Those of an entry under `patches`.
    pub(super) fn of(entry: &Node) -> Self {
        let is_set =
            |key| entry.get("options").and_then(|options| options.get(key)).is_some_and(|it| it.to_value() == true);
        Self { allows_name_change: is_set("allowNameChange"), allows_kind_change: is_set("allowKindChange") }
    }
}

pub(super) fn deletes(patch: &Node) -> bool {
    patch.is_null() || patch.string(DIRECTIVE) == Some("delete")
}

/// The object after a patch that does not delete it.
pub(super) fn apply(object: &Node, patch: &Node, options: Options) -> Node {
    let mut merged = object.clone();
    merge(&mut merged, patch);
    let kept: [(&[&str], bool); 4] = [
        (&["apiVersion"], true),
        (&["kind"], !options.allows_kind_change),
        (&["metadata", "name"], !options.allows_name_change),
        (&["metadata", "namespace"], true),
    ];
    for (keys, _) in kept.into_iter().filter(|(_, is_kept)| *is_kept) {
        let path = Vec::from_iter(keys.iter().map(|key| (*key).into()));
        match (object.find(&path), merged.get_mut("metadata").zip(keys.get(1))) {
            (Some(old), _) => *merged.find_or_create(&path) = old.clone(),
            (None, Some((metadata, key))) => _ = metadata.remove(key),
            (None, None) => {}
        }
    }
    merged
}

fn merge(node: &mut Node, patch: &Node) {
    if !patch.is_map() {
        return node.clone_from(patch);
    }
    if !node.is_map() || patch.string(DIRECTIVE) == Some("replace") {
        *node = Node::map([]);
    }
    for Entry { key, node: inner } in patch.entries().iter().filter(|entry| entry.key != DIRECTIVE) {
        if deletes(inner) {
            node.remove(key);
        } else {
            merge(node.entry(key), inner);
        }
    }
}
