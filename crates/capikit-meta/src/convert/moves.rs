//! Which place in a spoke is which in the hub, as seen by watching a conversion.

use std::collections::HashMap;

use crate::{FieldPath, Segment};

/// Pairs of places in a spoke and in the hub. What lies below a pair and has none of its own keeps its shape.
#[derive(Clone, Debug, Default)]
#[doc(hidden)]
pub struct Moves {
    pairs: Vec<[FieldPath; 2]>,
    /// For either side, the first pair with each place, which is the outermost.
    first: [HashMap<Vec<Segment>, usize>; 2],
}

const SPOKE: usize = 0;
const HUB: usize = 1;

impl Moves {
    pub(super) fn push(&mut self, spoke: FieldPath, hub: FieldPath) {
        for (first, place) in self.first.iter_mut().zip([&spoke, &hub]) {
            first.entry(place.segments().to_vec()).or_insert(self.pairs.len());
        }
        self.pairs.push([spoke, hub]);
    }

    /// The hub's place for one of the spoke. A field that the hub lacks leads to the block that would hold it.
    pub fn to_hub(&self, spoke: &FieldPath) -> FieldPath {
        self.translate(spoke, SPOKE, HUB)
    }

    /// The spoke's place for one of the hub. It need not exist.
    pub fn to_spoke(&self, hub: &FieldPath) -> FieldPath {
        self.translate(hub, HUB, SPOKE)
    }

    /// Like [`Self::to_spoke`], but a block that the spoke lacks leads to the first field that went into it.
    pub fn nearest_in_spoke(&self, hub: &FieldPath) -> FieldPath {
        let is_known = self.first[HUB].contains_key(hub.segments());
        let inside = self.pairs.iter().find(|pair| !is_known && pair[HUB].starts_with(hub));
        inside.map_or_else(|| self.to_spoke(hub), |pair| pair[SPOKE].clone())
    }

    /// Whether the spoke has a field at exactly this place.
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
