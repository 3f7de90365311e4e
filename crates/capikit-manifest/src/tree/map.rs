//! The entries of a map, in their order, and quick to find however many there are.

use std::{collections::HashMap, ops::Deref};

use compact_str::CompactString;

use super::{Entry, Node};

/// Up to this many keys, looking at each is quicker than keeping an index.
const FEW: usize = 64;

#[derive(Clone, Debug, Default)]
pub(crate) struct Map {
    entries: Vec<Entry>,
    /// The places of the keys after the first few.
    #[allow(clippy::box_collection, reason = "few maps have one, and it must not make every node larger")]
    places: Option<Box<HashMap<CompactString, usize>>>,
}

impl Map {
    pub(crate) fn place(&self, key: &str) -> Option<usize> {
        let among_few = self.entries.iter().take(FEW).position(|entry| entry.key == key);
        among_few.or_else(|| self.places.as_ref()?.get(key).copied())
    }

    /// The place of a key, which gets a `null` at the end if it has none.
    pub(crate) fn make_place(&mut self, key: &str) -> usize {
        self.place(key).unwrap_or_else(|| {
            self.entries.push(Entry { key: key.into(), node: Node::default() });
            self.index_from(self.entries.len() - 1);
            self.entries.len() - 1
        })
    }

    pub(crate) fn node_mut(&mut self, place: usize) -> &mut Node {
        &mut self.entries[place].node
    }

    pub(crate) fn nodes_mut(&mut self) -> impl Iterator<Item = &mut Node> {
        self.entries.iter_mut().map(|entry| &mut entry.node)
    }

    /// For any change of the keys or their order.
    pub(crate) fn edit<T>(&mut self, change: impl FnOnce(&mut Vec<Entry>) -> T) -> T {
        let result = change(&mut self.entries);
        self.places = None;
        self.index_from(0);
        result
    }

    pub(crate) fn shrink_to_fit(&mut self) {
        self.entries.shrink_to_fit();
    }

    fn index_from(&mut self, first: usize) {
        for (place, entry) in self.entries.iter().enumerate().skip(first.max(FEW)) {
            self.places.get_or_insert_default().entry(entry.key.clone()).or_insert(place);
        }
    }
}

impl Deref for Map {
    type Target = [Entry];

    fn deref(&self) -> &[Entry] {
        &self.entries
    }
}

impl FromIterator<Entry> for Map {
    fn from_iter<I: IntoIterator<Item = Entry>>(entries: I) -> Self {
        let mut map = Self { entries: Vec::from_iter(entries), places: None };
        map.index_from(0);
        map
    }
}

impl IntoIterator for Map {
    type Item = Entry;
    type IntoIter = std::vec::IntoIter<Entry>;

    fn into_iter(self) -> Self::IntoIter {
        self.entries.into_iter()
    }
}

#[cfg(test)]
mod tests {
    use super::{FEW, Map};
    use crate::tree::Value;

    #[test]
    fn keys_are_found_after_any_change() {
        let mut map = Map::default();
        let keys = Vec::from_iter((0..3 * FEW).map(|number| number.to_string()));
        assert!(keys.iter().chain(&keys).map(|key| map.make_place(key)).eq((0..keys.len()).chain(0..keys.len())));

        let last = map.edit(|entries| entries.pop().inspect(|_| entries.reverse())).unwrap();
        assert!(map.iter().enumerate().all(|(place, entry)| map.place(&entry.key) == Some(place)));
        assert_eq!(map.place(&last.key), None);
    }

    #[test]
    fn the_index_makes_no_value_larger() {
        assert_eq!(size_of::<Value>(), size_of::<Map>());
    }
}
