//! Which place in a spoke is which in the hub, as seen by watching a conversion.

use crate::FieldPath;

/// Pairs of places in a spoke and in the hub. What lies below a pair and has none of its own keeps its shape.
#[derive(Clone, Debug, Default)]
pub struct Moves(Vec<[FieldPath; 2]>);

const SPOKE: usize = 0;
const HUB: usize = 1;

impl Moves {
    pub(super) fn push(&mut self, spoke: FieldPath, hub: FieldPath) {
        self.0.push([spoke, hub]);
    }

    /// The hub's place for one of the spoke. A field that the hub lacks leads to the block that would hold it.
    pub fn to_hub(&self, spoke: &FieldPath) -> FieldPath {
        self.translate(spoke, SPOKE, HUB)
    }

    /// The spoke's place for one of the hub. A block that the spoke lacks leads to the first field that went into it.
    pub fn to_spoke(&self, hub: &FieldPath) -> FieldPath {
        let is_known = self.0.iter().any(|pair| pair[HUB] == *hub);
        let inside = self.0.iter().find(|pair| !is_known && pair[HUB].starts_with(hub));
        inside.map_or_else(|| self.translate(hub, HUB, SPOKE), |pair| pair[SPOKE].clone())
    }

    /// Whether the spoke has a field at exactly this place.
    pub fn has(&self, spoke: &FieldPath) -> bool {
        self.0.iter().any(|pair| pair[SPOKE] == *spoke)
    }

    fn translate(&self, path: &FieldPath, from: usize, to: usize) -> FieldPath {
        // Of equally near pairs the first counts, which is the outermost.
        let rests = self.0.iter().filter_map(|pair| Some((pair, path.segments().strip_prefix(pair[from].segments())?)));
        match rests.min_by_key(|(_, rest)| rest.len()) {
            Some((pair, rest)) => pair[to].join_all(rest),
            None => path.clone(),
        }
    }
}
