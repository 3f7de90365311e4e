//! A map that keeps its entries in the order of the text, and finds a key quickly however many there are.

use std::{collections::HashMap, ops::Deref};

use compact_str::CompactString;

/// The first keys of a map are found by comparing each, which is quicker than hashing for up to this many.
const MAX_SCANNED_KEYS: usize = 64;

/// A key and its value.
#[derive(Clone, Debug)]
pub struct Entry<N> {
    /// The key. A number or a boolean that YAML has as a key is a string here.
    pub key: CompactString,
    /// The value.
    pub node: N,
}

/// An ordered map from strings to nodes. It dereferences to its entries.
#[derive(Clone, Debug, Default)]
pub struct Map<N> {
    entries: Vec<Entry<N>>,
    /// The index in `entries` of each key after the first [`MAX_SCANNED_KEYS`].
    #[allow(clippy::box_collection, reason = "few maps have one, and it must not make every node larger")]
    indexes: Option<Box<HashMap<CompactString, usize>>>,
}

impl<N> Map<N> {
    pub(crate) fn index_of(&self, key: &str) -> Option<usize> {
        let among_first = self.entries.iter().take(MAX_SCANNED_KEYS).position(|entry| entry.key == key);
        among_first.or_else(|| self.indexes.as_ref()?.get(key).copied())
    }

    /// The index of a key. A missing key is added at the end, with the default value.
    pub(crate) fn index_or_insert(&mut self, key: &str) -> usize
    where
        N: Default,
    {
        self.index_of(key).unwrap_or_else(|| {
            self.entries.push(Entry { key: key.into(), node: N::default() });
            self.index_from(self.entries.len() - 1);
            self.entries.len() - 1
        })
    }

    pub(crate) fn node_mut(&mut self, index: usize) -> &mut N {
        &mut self.entries[index].node
    }

    pub(crate) fn nodes_mut(&mut self) -> impl Iterator<Item = &mut N> {
        self.entries.iter_mut().map(|entry| &mut entry.node)
    }

    /// Lets `change` add, remove, rename or reorder entries, and then indexes the keys again.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Vec<Entry<N>>) -> T) -> T {
        let result = change(&mut self.entries);
        self.indexes = None;
        self.index_from(0);
        result
    }

    pub(crate) fn shrink_to_fit(&mut self) {
        self.entries.shrink_to_fit();
    }

    fn index_from(&mut self, first: usize) {
        for (index, entry) in self.entries.iter().enumerate().skip(first.max(MAX_SCANNED_KEYS)) {
            self.indexes.get_or_insert_default().entry(entry.key.clone()).or_insert(index);
        }
    }
}

impl<N> Deref for Map<N> {
    type Target = [Entry<N>];

    fn deref(&self) -> &[Entry<N>] {
        &self.entries
    }
}

impl<N> FromIterator<Entry<N>> for Map<N> {
    fn from_iter<I: IntoIterator<Item = Entry<N>>>(entries: I) -> Self {
        let mut map = Self { entries: Vec::from_iter(entries), indexes: None };
        map.index_from(0);
        map
    }
}

impl<N> IntoIterator for Map<N> {
    type Item = Entry<N>;
    type IntoIter = std::vec::IntoIter<Entry<N>>;

    fn into_iter(self) -> Self::IntoIter {
        self.entries.into_iter()
    }
}

#[cfg(test)]
mod tests {
    use super::{MAX_SCANNED_KEYS, Map};

    #[test]
    fn keys_are_found_after_any_change() {
        let mut map = Map::<()>::default();
        let keys = Vec::from_iter((0..3 * MAX_SCANNED_KEYS).map(|number| number.to_string()));
        assert!(keys.iter().chain(&keys).map(|key| map.index_or_insert(key)).eq((0..keys.len()).chain(0..keys.len())));

        let last = map.edit(|entries| entries.pop().inspect(|_| entries.reverse())).unwrap();
        assert!(map.iter().enumerate().all(|(index, entry)| map.index_of(&entry.key) == Some(index)));
        assert_eq!(map.index_of(&last.key), None);
    }
}
