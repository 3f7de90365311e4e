//! The operations that run on one template after translation, and what the template holds between them.

use std::collections::BTreeSet;

use capikit_meta::{FieldPath, Segment};
use capikit_yaml::Node;

use super::{condition::Condition, flag_list::FlagList, skeleton::Skeleton};
use crate::migrate::pointer;

/// An operation at the target version.
#[derive(Clone)]
pub(super) struct Step {
    /// The operation as it is written in the class.
    pub(super) operation: Node,
    pub(super) path: FieldPath,
    pub(super) content: Content,
    /// The single values and the lists that it writes.
    pub(super) leaves: Vec<Leaf>,
    /// When it runs.
    pub(super) condition: Condition,
    pub(super) place: Place,
}

/// What a step writes.
#[derive(Clone)]
pub(super) enum Content {
    /// It removes the field.
    Nothing,
    /// A value whose structure is known.
    Known(Skeleton),
    /// A value that only a Cluster's variables tell.
    Unknown,
    Flags(FlagList),
    /// One flag, with the template of its value; `None` removes it.
    Flag {
        name: String,
        value: Option<String>,
        /// The operation before translation, for when the flag's index cannot be told.
        written: Node,
    },
    /// The operation has no translation, and is left as it was written.
    Left,
}

#[derive(Clone)]
pub(super) struct Leaf {
    pub(super) path: FieldPath,
    pub(super) present: Condition,
    /// When it has a value that conversion would keep.
    pub(super) filled: Condition,
}

/// Where in the class a step is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    /// In one of the class's own definitions. `operation` is the index of the operation that the step comes from.
    Definition { patch: usize, definition: usize, operation: usize },
    /// In a new patch, before the class's own patch with this index.
    NewPatch { before: usize, purpose: Purpose },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Parents,
    Flags,
    Pruning,
}

impl Place {
    /// The indexes of the patch and of the definition in it.
    pub(super) fn definition(self) -> Option<(usize, usize)> {
        if let Self::Definition { patch, definition, .. } = self { Some((patch, definition)) } else { None }
    }

    /// The index of the first of the class's own patches that comes after this place.
    pub(super) fn next_patch(self) -> usize {
        match self {
            Self::Definition { patch, .. } => patch + 1,
            Self::NewPatch { before, .. } => before,
        }
    }
}

impl Leaf {
    pub(super) fn new(path: &FieldPath, filled: Condition) -> Self {
        Self { path: path.clone(), present: Condition::Always, filled }
    }

    /// The leaves of a value at `path`. `leaf` makes each one.
    pub(super) fn all(path: &FieldPath, value: &Node, leaf: impl Fn(&FieldPath, &Node) -> Self) -> Vec<Self> {
        let mut leaves = Vec::new();
        value.walk_paths(path, &mut |path, node| {
            let is_leaf = node.entries().is_empty();
            leaves.extend(is_leaf.then(|| leaf(path, node)));
            !is_leaf
        });
        leaves
    }
}

impl Step {
    /// A new operation that adds a literal value, or removes the field if there is none.
    pub(super) fn new(path: &FieldPath, value: Option<Node>, condition: Condition, place: Place) -> Self {
        let filled = if value.as_ref().is_none_or(Node::is_blank) { Condition::Never } else { Condition::Always };
        let leaves = value.iter().flat_map(|value| Leaf::all(path, value, |path, _| Leaf::new(path, filled.clone())));
        let op = if value.is_some() { "add" } else { "remove" };
        Self {
            operation: pointer::operation(op, path, value.as_ref()),
            path: path.clone(),
            leaves: leaves.collect(),
            content: value.map_or(Content::Nothing, |value| Content::Known(Skeleton::literal(value))),
            condition,
            place,
        }
    }

    /// Makes the operation take its value from a Go template. The comments of its old value stay.
    pub(super) fn set_template(&mut self, template: &str) {
        let value_slot = self.operation.remove("value").and_then(|value| value.slot);
        let from = self.operation.entry("valueFrom");
        let slot = from.children().next().and_then(|source| source.slot).or(value_slot);
        from.value = Node::map([("template", Node { slot, ..template.into() })]).value;
    }

    pub(super) fn removes(&self) -> bool {
        matches!(self.content, Content::Nothing | Content::Flag { value: None, .. })
    }

    /// Whether the step sets or removes this field, or one around it.
    pub(super) fn overwrites(&self, path: &FieldPath) -> bool {
        !matches!(self.content, Content::Left) && path.starts_with(&self.path)
    }

    /// Whether the step sets something inside this field, which must then exist.
    pub(super) fn writes_into(&self, path: &FieldPath) -> bool {
        !matches!(self.content, Content::Left) && !self.removes() && self.path != *path && self.path.starts_with(path)
    }

    /// When a field that the step overwrites exists afterwards.
    pub(super) fn provides(&self, path: &FieldPath) -> Condition {
        if matches!(self.content, Content::Unknown) || self.path == *path && !self.removes() {
            return Condition::Always;
        }
        Condition::any(self.leaves.iter().filter(|leaf| leaf.path.starts_with(path)).map(|leaf| leaf.present.clone()))
    }

    /// When a leaf that the step overwrites is filled afterwards.
    fn fills(&self, path: &FieldPath) -> Condition {
        let is_unknown = matches!(self.content, Content::Unknown);
        let leaf = self.leaves.iter().find(|leaf| leaf.path == *path || is_unknown);
        leaf.map_or(Condition::Never, |leaf| leaf.filled.clone())
    }

    /// When a field exists after the step, given when it does before.
    pub(super) fn exists_after(&self, path: &FieldPath, before: Condition) -> Condition {
        if self.overwrites(path) { self.condition.choose(&self.provides(path), &before) } else { before }
    }
}

/// The part of a path before its first index.
pub(super) fn outside_lists(path: &FieldPath) -> FieldPath {
    path.segments().iter().take_while(|step| matches!(step, Segment::Key(_))).collect()
}

/// When a template has a field after some steps.
pub(super) fn exists(template: &Node, steps: &[Step], path: &FieldPath) -> Condition {
    let is_there = template.find(path.segments()).is_some_and(|node| !node.is_null());
    let at_first = if is_there { Condition::Always } else { Condition::Never };
    steps.iter().fold(at_first, |before, step| step.exists_after(path, before))
}

/// When a field holds anything that conversion would keep, after some steps.
pub(super) fn is_filled(template: &Node, steps: &[Step], path: &FieldPath) -> Condition {
    let own = template.find(path.segments()).into_iter();
    let own = own.flat_map(|value| Leaf::all(path, value, |path, _| Leaf::new(path, Condition::Always)));
    let own = BTreeSet::from_iter(own.map(|leaf| leaf.path));
    let written = steps.iter().flat_map(|step| &step.leaves).filter(|leaf| leaf.path.starts_with(path));
    let written = written.map(|leaf| outside_lists(&leaf.path)).chain([path.clone()]).collect();
    Condition::any(own.union(&written).map(|leaf| {
        let at_first = if own.contains(leaf) { Condition::Always } else { Condition::Never };
        steps.iter().fold(at_first, |before, step| {
            if step.overwrites(leaf) {
                step.condition.choose(&step.fills(leaf), &before)
            } else if step.writes_into(leaf) && outside_lists(&step.path) == *leaf {
                before.or(&step.condition)
            } else {
                before
            }
        })
    }))
}
