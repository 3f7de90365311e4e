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
    /// The keys that Go spells differently, such as `1.30`, as they were written.
    respelled: HashSet<CompactString>,
    /// Whether a merge has changed a value that the map itself has.
    has_replaced_value: bool,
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
            (index, false) if !self.merged.remove(&index) => Err(repeated(&self.map[index].key, offset)),
            _ => Ok(()),
        }
    }

    /// Like [`Self::add`], for a key that Go reads differently from its `spelling`. `1.10` and `1.1` become one key,
    /// and are no duplicates in the text.
    pub(super) fn add_respelled(
        &mut self,
        spelling: CompactString,
        key: CompactString,
        node: Node,
        offset: usize,
    ) -> Result<(), OffsetError> {
        if let (index, true) = self.set(Entry { key, node }) {
            self.merged.insert(index);
        }
        self.respelled.replace(spelling).map_or(Ok(()), |spelling| Err(repeated(&spelling, offset)))
    }

    /// Whether a merge since the last call has changed a value that the map itself has.
    pub(super) fn take_replaced(&mut self) -> bool {
        std::mem::take(&mut self.has_replaced_value)
    }

    /// Adds the entries of `source`, which is the value of a `<<`.
    pub(super) fn merge(&mut self, source: Node, offset: usize) -> Result<(), OffsetError> {
        match source.value {
            Value::Map(entries) => entries.into_iter().for_each(|entry| {
                let own = self.map.index_of(&entry.key).filter(|index| !self.merged.contains(index));
                self.has_replaced_value |= own.is_some_and(|index| self.map[index].node != entry.node);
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

fn repeated(key: &str, offset: usize) -> OffsetError {
    OffsetError::new(offset, format!("the key {:?} is there twice; remove one", shown_key(key)))
}
