//! Decides what is said of the placeholders that conversion drops.
//!
//! None leaves a file without a word. But a reference loses its version and its namespace by design, so a placeholder
//! in those needs no note as long as the file still uses it.

use std::collections::{BTreeMap, HashSet};

use capikit_meta::{FieldPath, Segment};
use capikit_yaml::{Node, placeholder};

use crate::note::{FieldNote, Note, NoteKind};

/// How the warning for a dropped placeholder ends.
const UNUSED: &str = "is no longer used here";

/// clusterctl puts all objects of a template into one namespace, which is also the value of this placeholder.
const TARGET_NAMESPACE: &str = "${NAMESPACE}";

/// Warns of placeholders that are gone from the object although no note mentions them, such as one for the version in a
/// reference.
pub(super) fn warn(old: &Node, new: &Node, notes: &[FieldNote]) -> Vec<FieldNote> {
    fn names(node: &Node) -> impl Iterator<Item = String> {
        labels(node.as_str().unwrap_or_default())
    }

    let mut gone = BTreeMap::new();
    old.walk(&mut |node| gone.extend(names(node).map(|name| (name, None))));
    if gone.is_empty() {
        return Vec::new();
    }
    new.walk(&mut |node| names(node).for_each(|name| _ = gone.remove(&name)));
    notes.iter().flat_map(|note| labels(&note.message)).for_each(|mentioned| _ = gone.remove(&mentioned));
    old.walk_paths(&FieldPath::default(), &mut |path, node| {
        names(node)
            .for_each(|name| _ = gone.get_mut(&name).map(|first_path| first_path.get_or_insert_with(|| path.clone())));
        !gone.is_empty()
    });
    gone.into_iter()
        .filter_map(|(name, path)| Some(NoteKind::Warning.at(&path?, format_args!("{name} {UNUSED}"))))
        .collect()
}

/// Takes back the warnings of [`warn`] for the versions and namespaces of references, if the file's new text still has
/// their placeholders.
pub(super) fn excuse_those_still_used(notes: &mut Vec<Note>, text: &str) {
    let mut used = None;
    notes.retain(|note| {
        let is_of_reference = ends_in(&note.path, "apiVersion") || ends_in(&note.path, "namespace");
        let dropped = labels(&note.message).last().filter(|_| is_of_reference && note.message.ends_with(UNUSED));
        dropped.is_none_or(|name| !used.get_or_insert_with(|| labels(text).collect::<HashSet<_>>()).contains(&name))
    });
}

/// Whether a field is the namespace of a reference, and holds the placeholder for the object's own namespace. Typed
/// conversion compares the two as text, and so takes another spelling for a loss.
pub(super) fn is_own_namespace(object: &Node, path: &FieldPath) -> bool {
    let own = object.get("metadata").and_then(|metadata| metadata.string("namespace")).unwrap_or(TARGET_NAMESPACE);
    let referred = object.find(path.segments()).and_then(Node::as_str).filter(|_| ends_in(path, "namespace"));
    referred.and_then(sole_name).is_some_and(|name| sole_name(own) == Some(name))
}

/// The name of the placeholder that is the whole of a text, and has no default.
fn sole_name(text: &str) -> Option<&str> {
    let name = text.strip_prefix('$')?;
    let name = name.strip_prefix('{').and_then(|name| name.strip_suffix('}')).map_or(name, str::trim);
    name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_').then_some(name)
}

fn labels(text: &str) -> impl Iterator<Item = String> {
    placeholder::find(text).map(move |range| placeholder::label(&text[range]))
}

fn ends_in(path: &FieldPath, key: &str) -> bool {
    matches!(path.segments().last(), Some(Segment::Key(last)) if last == key)
}
