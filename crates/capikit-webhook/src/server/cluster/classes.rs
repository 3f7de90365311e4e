//! The ClusterClasses that were read last, with what rules have compiled from them.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, PoisonError},
};

use capikit_validate::Related;

/// The JSON of all classes together. Parsed and compiled, they take some twenty times as much.
const MAX_BYTES: usize = 2 << 20;

/// The least recently used comes first.
#[derive(Default)]
pub(super) struct Classes(Mutex<VecDeque<Entry>>);

struct Entry {
    path: String,
    class: Arc<Related>,
    bytes: usize,
}

impl Classes {
    pub(super) fn get(&self, path: &str) -> Option<Arc<Related>> {
        let mut entries = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let place = entries.iter().rposition(|entry| entry.path == path)?;
        let entry = entries.remove(place)?;
        Some(entries.push_back_mut(entry).class.clone())
    }

    pub(super) fn insert(&self, path: String, class: Arc<Related>, bytes: usize) {
        let mut entries = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        entries.retain(|entry| entry.path != path);
        entries.push_back(Entry { path, class, bytes });
        let mut total: usize = entries.iter().map(|entry| entry.bytes).sum();
        while let Some(oldest) = entries.pop_front_if(|_| total > MAX_BYTES) {
            total -= oldest.bytes;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use capikit_validate::Related;

    use super::{Classes, MAX_BYTES};

    #[test]
    fn the_class_that_was_used_longest_ago_makes_room() {
        let classes = Classes::default();
        let insert = |path: &str| classes.insert(path.into(), Arc::new(Related::new(path.into())), MAX_BYTES / 2);
        ["a", "a", "b"].into_iter().for_each(insert);
        assert!(classes.get("a").is_some());
        insert("c");
        assert_eq!(["a", "b", "c"].map(|path| classes.get(path).is_some()), [true, false, true]);
    }
}
