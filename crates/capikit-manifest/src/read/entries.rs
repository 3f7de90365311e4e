//! The entries of a map that is being read.

use std::collections::{HashMap, HashSet};

use compact_str::CompactString;

use super::Problem;
use crate::tree::{Entry, Node, Value};

/// Up to this many keys, looking at each is quicker than hashing.
const FEW: usize = 16;

/// As in Go, whatever sets a key last wins, even a merge.
#[derive(Default)]
pub(super) struct Entries {
    list: Vec<Entry>,
    /// The places of the keys after the first few.
    places: HashMap<CompactString, usize>,
    /// The places that only merges have set.
    merged: HashSet<usize>,
}

impl Entries {
    /// The entry's place, and whether its key is new.
    fn set(&mut self, entry: Entry) -> (usize, bool) {
        let among_few = self.list.iter().take(FEW).position(|other| other.key == entry.key);
        if let Some(place) = among_few.or_else(|| self.places.get(&entry.key).copied()) {
            self.list[place] = entry;
            return (place, false);
        }
        if self.list.len() >= FEW {
            self.places.insert(entry.key.clone(), self.list.len());
        }
        self.list.push(entry);
        (self.list.len() - 1, true)
    }

    pub(super) fn add(&mut self, key: CompactString, node: Node, offset: usize) -> Result<(), Problem> {
        match self.set(Entry { key, node }) {
            (place, false) if !self.merged.remove(&place) => {
                Err(Problem(offset, format!("the key {:?} is there twice; remove one", self.list[place].key)))
            }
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
        self.list.shrink_to_fit();
        Value::Map(self.list)
    }
}
