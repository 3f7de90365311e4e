//! The entries of a map that is being read.

use std::collections::HashSet;

use capikit_machinery::redact::shown_key;
use compact_str::CompactString;

use super::Problem;
use crate::tree::{Entry, Map, Node, Value};

/// As in Go, whatever sets a key last wins, even a merge.
#[derive(Default)]
pub(super) struct Entries {
    map: Map,
    /// The places that only merges have set.
    merged: HashSet<usize>,
}

impl Entries {
    /// The entry's place, and whether its key is new.
    fn set(&mut self, Entry { key, node }: Entry) -> (usize, bool) {
        let (known, place) = (self.map.len(), self.map.make_place(&key));
        *self.map.node_mut(place) = node;
        (place, place == known)
    }

    pub(super) fn add(&mut self, key: CompactString, node: Node, offset: usize) -> Result<(), Problem> {
        match self.set(Entry { key, node }) {
            (place, false) if !self.merged.remove(&place) => Err(Problem(
                offset,
                format!("the key {:?} is there twice; remove one", shown_key(&self.map[place].key)),
            )),
            _ => Ok(()),
        }
    }

    pub(super) fn merge(&mut self, source: Node, offset: usize) -> Result<(), Problem> {
        match source.value {
            Value::Map(entries) => entries.into_iter().for_each(|entry| {
                if let (place, true) = self.set(entry) {
                    self.merged.insert(place);
                }
            }),
            // Of several maps, the first wins.
            Value::List(maps) => maps.into_iter().rev().try_for_each(|map| self.merge(map, offset))?,
            _ => return Err(Problem(offset, "`<<` takes a map or a list of maps".into())),
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> Value {
        self.map.shrink_to_fit();
        Value::Map(self.map)
    }
}
