//! The parts of an object that are unknown until its placeholders are filled in.

use std::collections::{BTreeSet, HashSet};

use capikit_meta::{FieldPath, Segment};
use capikit_yaml::{Node, SlotId, Span};
use serde_json::Value;

use crate::{manifest::Object, template::Unfilled};

pub(super) struct Holes<'a> {
    root: &'a Node,
    pub(super) unfilled: &'a Unfilled,
    /// The fields and items that have an unfilled placeholder in their string or in their key.
    pub(super) fields: BTreeSet<FieldPath>,
    /// The blocks that may get more fields, from a placeholder in a key or from one that stands for whole lines.
    open_blocks: HashSet<SlotId>,
}

impl<'a> Holes<'a> {
    pub(super) fn of(object: Object<'a>) -> Self {
        let Object { manifest, document, node: root } = object;
        let unfilled = manifest.unfilled();
        let (mut fields, mut open_blocks) = (BTreeSet::new(), HashSet::new());
        root.walk_paths(&FieldPath::default(), &mut |path, node| {
            if node.entries().iter().any(|entry| unfilled.is_in(&entry.key)) {
                open_blocks.extend(node.slot);
            }
            let is_in_key = matches!(path.segments().last(), Some(Segment::Key(key)) if unfilled.is_in(key));
            let is_hole = is_in_key || node.as_str().is_some_and(|text| unfilled.is_in(text));
            if is_hole {
                fields.insert(path.clone());
            }
            !is_hole
        });
        // The lines bring their own indentation, so they may continue any block that has not ended before them.
        for line in placeholder_lines(object).iter().filter(|line| unfilled.is_in(line.of(manifest.text()))) {
            let previous = document.layout.last_before(line.start()).or(root.slot);
            open_blocks.extend(std::iter::successors(previous, |&slot| document.layout[slot].parent));
        }
        Self { root, unfilled, fields, open_blocks }
    }

    /// The field with a placeholder that a path leads to or into.
    pub(super) fn around(&self, path: &FieldPath) -> Option<&FieldPath> {
        // No such field is inside another, so only the last one that sorts before the path can be around it.
        self.fields.range(..=path).next_back().filter(|field| path.starts_with(field))
    }

    /// Whether a path leads to something unknown: into a field with a placeholder, to an open block, or to a field that
    /// an open block lacks.
    pub(super) fn cover(&self, path: &FieldPath) -> bool {
        let written = self.root.find(path.segments());
        let is_scalar = written.is_some_and(|node| !node.is_collection() && !node.is_null());
        let is_open = self.root.nearest_slot(path.segments()).is_some_and(|slot| self.open_blocks.contains(&slot));
        self.around(path).is_some() || is_open && !is_scalar
    }

    /// Undoes what stand-ins and defaults did to the fields with placeholders.
    pub(super) fn put_back(&self, written: &Value, defaulted: &mut Value) {
        for field in &self.fields {
            if let Some((place, original)) = defaulted.pointer_mut(&field.to_json_pointer()).zip(field.find(written)) {
                place.clone_from(original);
            }
        }
    }
}

/// The placeholders for whole lines that are in an object or right after it. The items of a `List` share a document.
pub(super) fn placeholder_lines(object: Object<'_>) -> &[Span] {
    let (layout, lines) = (&object.document.layout, &object.document.placeholder_lines);
    let Some(item) = layout.get(object.node.slot).filter(|slot| slot.parent.is_some()) else { return lines };
    let from_item = &lines[lines.partition_point(|line| line.start() < item.head.start())..];
    let follows_own_field = |line: &Span| {
        layout.get(layout.last_before(line.start())).is_some_and(|previous| previous.head.start() <= item.value.end())
    };
    &from_item[..from_item.partition_point(follows_own_field)]
}
