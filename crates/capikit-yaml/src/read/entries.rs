//! Collects the entries of a map while it is read. It refuses a key that is written twice, and applies the merge key
//! `<<`.

use std::collections::HashSet;

use capikit_machinery::redact::shown_key;
use compact_str::CompactString;

use crate::{
    error::OffsetError,
    map::{Entry, Map},
    tree::{Node, Value},
};

/// A map that is being read. As in Go, whatever sets a key last wins, even a merge.
#[derive(Default)]
pub(super) struct MapBuilder {
    map: Map<Node>,
    /// The indexes of the entries that only merges have set. Writing such a key once is no duplicate.
    merged: HashSet<usize>,
}

impl MapBuilder {
    /// Sets an entry, and returns its index and whether its key is new.
    fn set(&mut self, Entry { key, node }: Entry<Node>) -> (usize, bool) {
        let (known, index) = (self.map.len(), self.map.index_or_insert(&key));
        *self.map.node_mut(index) = node;
        (index, index == known)
    }

    pub(super) fn add(&mut self, key: CompactString, node: Node, offset: usize) -> Result<(), OffsetError> {
        match self.set(Entry { key, node }) {
            (index, false) if !self.merged.remove(&index) => Err(OffsetError::new(
                offset,
                format!("the key {:?} is there twice; remove one", shown_key(&self.map[index].key)),
            )),
            _ => Ok(()),
        }
    }

    /// Adds the entries of `source`, which is the value of a `<<`.
    pub(super) fn merge(&mut self, source: Node, offset: usize) -> Result<(), OffsetError> {
        match source.value {
            Value::Map(entries) => entries.into_iter().for_each(|entry| {
                if let (index, true) = self.set(entry) {
                    self.merged.insert(index);
                }
            }),
            // Of several maps, the first wins.
            Value::List(maps) => maps.into_iter().rev().try_for_each(|map| self.merge(map, offset))?,
            _ => return Err(OffsetError::new(offset, "`<<` takes a map or a list of maps".into())),
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> Value {
        self.map.shrink_to_fit();
        Value::Map(self.map)
    }
}
