//! Many related objects at once, such as the Machines of a cluster.
//!
//! If the rules of each Machine went through all the others, validation would take quadratic time. So rules build an
//! index of a [`Selection`], and a lookup that returns the same selection each time has that index built once.

use std::{
    any::Any,
    collections::HashMap,
    fmt,
    hash::Hash,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use crate::{lookup::Lookup, memo::Memo, related::Related};

/// Which objects of a kind a rule asks for.
#[derive(Clone, Copy, Debug)]
pub enum Query<'a> {
    /// Those of [`Lookup::list`], in one namespace or in all.
    List(Option<&'a str>),
    /// Those of [`Lookup::in_cluster`], for a namespace and the name of a Cluster.
    InCluster(&'a str, &'a str),
}

impl<'a> Query<'a> {
    /// `None` stands for all namespaces.
    pub fn namespace(self) -> Option<&'a str> {
        match self {
            Self::List(namespace) => namespace,
            Self::InCluster(namespace, _) => Some(namespace),
        }
    }

    /// The name of the Cluster, if it asks for the objects of one.
    pub fn cluster(self) -> Option<&'a str> {
        if let Self::InCluster(_, cluster) = self { Some(cluster) } else { None }
    }

    pub(crate) fn run(self, lookup: &(impl Lookup + ?Sized), group: &str, kind: &str) -> Vec<Arc<Related>> {
        match self {
            Self::List(namespace) => lookup.list(group, kind, namespace),
            Self::InCluster(namespace, cluster) => lookup.in_cluster(group, kind, namespace, cluster),
        }
    }
}

/// The answer to a [`Query`], with what rules have computed from it.
pub struct Selection {
    objects: Vec<Arc<Related>>,
    memo: Memo,
}

impl Selection {
    /// A selection of which nothing has been computed yet.
    pub fn new(objects: Vec<Arc<Related>>) -> Arc<Self> {
        Arc::new(Self { objects, memo: Memo::default() })
    }

    /// The objects, in the lookup's order.
    pub fn objects(&self) -> &[Arc<Related>] {
        &self.objects
    }

    /// Computes a value from the objects once, and caches it under its type.
    pub(crate) fn derived<T: Any + Default + Send + Sync>(&self, derive: impl FnOnce(&[Arc<Related>]) -> T) -> Arc<T> {
        self.memo.get_or_make(|| Some(derive(&self.objects))).unwrap_or_default()
    }
}

impl fmt::Debug for Selection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(&self.objects).finish()
    }
}

/// The selections of a lookup whose objects do not change, by a key that tells all they depend on.
#[derive(Debug)]
pub struct SelectionCache<K> {
    state: Mutex<State<K>>,
    capacity: usize,
}

#[derive(Debug)]
struct State<K> {
    by_key: HashMap<K, Arc<Selection>>,
    /// The objects of all selections together.
    objects: usize,
}

impl<K: Eq + Hash> SelectionCache<K> {
    /// A cache for a lookup that has so many objects. It starts afresh once it holds each of them several times over,
    /// as it may if every caller gets another view of them.
    pub fn for_objects(count: usize) -> Self {
        Self { state: Mutex::new(State { by_key: HashMap::new(), objects: 0 }), capacity: count.saturating_mul(8) }
    }

    /// The selection under a key, or else a new one of the objects that `find` returns.
    pub fn get_or_find(&self, key: K, find: impl FnOnce() -> Vec<Arc<Related>>) -> Arc<Selection> {
        if let Some(known) = self.lock().by_key.get(&key) {
            return known.clone();
        }
        let selection = Selection::new(find());
        let State { by_key, objects } = &mut *self.lock();
        if *objects > self.capacity {
            (*by_key, *objects) = Default::default();
        }
        let counted = || {
            *objects += selection.objects.len().max(1);
            selection
        };
        by_key.entry(key).or_insert_with(counted).clone()
    }

    fn lock(&self) -> MutexGuard<'_, State<K>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::{Related, SelectionCache};

    #[test]
    fn selections_are_kept_until_the_cache_is_full() {
        let cache = SelectionCache::for_objects(3);
        let get =
            |key: usize| cache.get_or_find(key, || [0, 1, 2].map(|json| Arc::new(Related::new(json.into()))).into());
        let first = get(0);
        (1..5).for_each(|key| drop(get(key)));
        assert!(Arc::ptr_eq(&first, &get(0)));

        (5..20).for_each(|key| drop(get(key)));
        assert!(!Arc::ptr_eq(&first, &get(0)));
    }
}
