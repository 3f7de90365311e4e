//! Translates the path of a field between a spoke and the hub, from the paths that one conversion visited.

use std::collections::HashMap;

use super::spoke::Spoke;
use crate::path::{FieldPath, Segment};

/// The path of each field in a spoke, paired with its path in the hub.
///
/// A field without a pair of its own moves with the nearest enclosing field that has one.
#[derive(Clone, Debug, Default)]
#[doc(hidden)]
pub struct Moves {
    pairs: Vec<[FieldPath; 2]>,
    /// For the spoke and for the hub, the index of the first pair with each path. That pair is the outermost one.
    first: [HashMap<Vec<Segment>, usize>; 2],
}

const SPOKE: usize = 0;
const HUB: usize = 1;

impl Moves {
    /// Finds where the fields of this object go in the hub, by converting it.
    pub fn of(spoke: impl Spoke) -> Self {
        let pairs = spoke.trace_paths();
        let mut first = [HashMap::new(), HashMap::new()];
        for (index, pair) in pairs.iter().enumerate() {
            for (first, path) in first.iter_mut().zip(pair) {
                first.entry(path.segments().to_vec()).or_insert(index);
            }
        }
        Self { pairs, first }
    }

    /// The hub's path for a path of the spoke. A field that the hub lacks leads to the block that would hold it.
    pub fn to_hub(&self, spoke: &FieldPath) -> FieldPath {
        self.translate(spoke, SPOKE, HUB)
    }

    /// The spoke's path for a path of the hub. The spoke need not have a field there.
    pub fn to_spoke(&self, hub: &FieldPath) -> FieldPath {
        self.translate(hub, HUB, SPOKE)
    }

    /// Like [`Self::to_spoke`], but a block that the spoke lacks leads to the first field that went into it.
    pub fn nearest_in_spoke(&self, hub: &FieldPath) -> FieldPath {
        let is_known = self.first[HUB].contains_key(hub.segments());
        let inside = self.pairs.iter().find(|pair| !is_known && pair[HUB].starts_with(hub));
        inside.map_or_else(|| self.to_spoke(hub), |pair| pair[SPOKE].clone())
    }

    /// Whether the spoke has a field at exactly this path.
    pub fn has(&self, spoke: &FieldPath) -> bool {
        self.first[SPOKE].contains_key(spoke.segments())
    }

    fn translate(&self, path: &FieldPath, from: usize, to: usize) -> FieldPath {
        let mut splits = (0..=path.segments().len()).rev().map(|end| path.segments().split_at(end));
        let nearest =
            splits.find_map(|(known, rest)| Some(self.pairs[*self.first[from].get(known)?][to].join_all(rest)));
        nearest.unwrap_or_else(|| path.clone())
    }
}
