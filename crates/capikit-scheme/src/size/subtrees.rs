//! Finds the parts of a CRD that are worth shrinking: its largest fields, and the schemas that it repeats.

use std::{cmp::Reverse, collections::HashSet};

use serde::Serialize;

use super::{cost::Cost, place::Place, tree::Tree};

const LISTED: usize = 10;
const EXAMPLES: usize = 3;
/// The schema that would stand in for each copy.
const REFERENCE: usize = r#"{"properties":{"name":{"type":"string"}},"required":["name"],"type":"object"}"#.len();
/// A smaller schema is not reported as repeated, because nobody would make a kind of its own for it.
const SMALLEST_REPEAT: usize = 2 * REFERENCE;

/// The schema of one field, with everything below it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Subtree {
    /// Where it is.
    #[serde(flatten)]
    pub place: Place,
    /// Its size.
    #[serde(flatten)]
    pub total: Cost,
}

/// A schema that several fields have, whatever the description of each field itself.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Repeat {
    /// The size of one copy.
    pub bytes: usize,
    /// The copies in all versions, apart from those inside a larger repeat.
    pub count: usize,
    /// The bytes that the CRD would lose if each copy were the name of an object of another kind.
    pub saving: usize,
    /// The first three copies.
    pub examples: Vec<Place>,
}

impl Tree<'_> {
    pub(super) fn largest(&self) -> Vec<Subtree> {
        let wrappers = self.nodes.iter().filter_map(|child| {
            child.parent.filter(|&parent| child.cost.bytes >= self.nodes[parent].cost.bytes / 10 * 9)
        });
        let wrappers: HashSet<_> = wrappers.collect();
        let fields = self.nodes.iter().enumerate().filter(|(at, node)| node.parent.is_some() && !wrappers.contains(at));
        let mut fields: Vec<_> = fields.map(|(_, node)| node).collect();
        fields.sort_by_key(|node| Reverse(node.cost.bytes));
        fields.into_iter().take(LISTED).map(|node| Subtree { place: self.place(node), total: node.cost }).collect()
    }

    pub(super) fn repeats(&self) -> Vec<Repeat> {
        // In this order every parent is settled before its children.
        let mut by_shape: Vec<_> = self.nodes.iter().enumerate().collect();
        by_shape.sort_by_key(|(_, node)| Reverse(node.shape));

        let (mut in_repeat, mut found) = (vec![false; self.nodes.len()], Vec::new());
        for alike in by_shape.chunk_by(|(_, a), (_, b)| a.shape == b.shape) {
            let is_inside = |parent: Option<usize>| parent.is_some_and(|parent| in_repeat[parent]);
            let (inside, copies): (Vec<_>, Vec<_>) = alike.iter().copied().partition(|(_, n)| is_inside(n.parent));
            inside.iter().for_each(|&(at, _)| in_repeat[at] = true);

            // Versions resemble each other by nature, and a field that each has once would hide the repeats in it.
            let twice = copies.array_windows().find(|[(_, a), (_, b)]| a.version == b.version);
            let bytes = twice.map(|[(_, copy), _]| copy.cost.bytes - copy.described);
            if let Some(bytes) = bytes.filter(|&bytes| bytes >= SMALLEST_REPEAT) {
                copies.iter().for_each(|&(at, _)| in_repeat[at] = true);
                found.push(((bytes - REFERENCE) * copies.len(), bytes, copies));
            }
        }
        found.sort_by_key(|&(saving, ..)| Reverse(saving));
        let repeats = found.into_iter().take(LISTED).map(|(saving, bytes, copies)| {
            let examples = copies.iter().take(EXAMPLES).map(|(_, copy)| self.place(copy)).collect();
            Repeat { bytes, count: copies.len(), saving, examples }
        });
        repeats.collect()
    }
}
