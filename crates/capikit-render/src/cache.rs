//! Remembers what was computed from an input.

use std::{
    collections::HashMap,
    mem,
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

use capikit_validate::Related;

/// An entry is dropped once this many others have been made since its last use. So memory stays bounded in a program
/// that runs for long, and with a lookup that never returns the same `Arc` twice.
const GENERATION: usize = 4096;

/// Values by the address of the input that they were computed from, and by the API version that was asked for.
pub(crate) struct Cache<T>(Mutex<Generations<T>>);

struct Generations<T> {
    recent: HashMap<(usize, String), Arc<Entry<T>>>,
    older: HashMap<(usize, String), Arc<Entry<T>>>,
}

struct Entry<T> {
    /// Keeps the address from being given to another input.
    _input: Arc<Related>,
    value: OnceLock<T>,
}

impl<T> Default for Cache<T> {
    fn default() -> Self {
        Self(Mutex::new(Generations { recent: HashMap::new(), older: HashMap::new() }))
    }
}

impl<T: Clone> Cache<T> {
    /// The value for an input. While one thread makes it, only those that need the same value wait.
    pub(crate) fn get_or_make(&self, input: &Arc<Related>, api_version: &str, make: impl FnOnce() -> T) -> T {
        self.entry(input, api_version).value.get_or_init(make).clone()
    }

    fn entry(&self, input: &Arc<Related>, api_version: &str) -> Arc<Entry<T>> {
        let key = (Arc::as_ptr(input).addr(), api_version.to_owned());
        let mut generations = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let Generations { recent, older } = &mut *generations;
        if let Some(entry) = recent.get(&key) {
            return entry.clone();
        }
        let entry = older.remove(&key);
        let entry = entry.unwrap_or_else(|| Arc::new(Entry { _input: input.clone(), value: OnceLock::new() }));
        if recent.len() >= GENERATION {
            *older = mem::take(recent);
        }
        recent.insert(key, entry.clone());
        entry
    }
}
