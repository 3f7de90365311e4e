//! Drops the changes of a watched object that do not matter to a controller.

use std::{
    collections::HashMap,
    fmt,
    sync::{Mutex, PoisonError},
};

use capikit_v1beta2::{Cluster, relations};
use kube::Resource;

/// Decides which changes of a watched `K` reach a mapper. The [module](super) has an example.
///
/// kube-runtime shows a mapper only the new object. So a filter for a transition remembers one value for each object,
/// until it sees that object being deleted. Give each watch a filter of its own.
#[must_use]
pub struct Filter<K>(Box<dyn Fn(&K) -> bool + Send + Sync>);

impl<K: Resource + 'static> Filter<K> {
    /// Passes each object for which the function is true.
    pub fn new(passes: impl Fn(&K) -> bool + Send + Sync + 'static) -> Self {
        Self(Box::new(passes))
    }

    /// Passes an object when it is first seen, when this value of it has changed, and while it is being deleted.
    pub fn changed<T: PartialEq + Send + 'static>(value: impl Fn(&K) -> T + Send + Sync + 'static) -> Self {
        let seen = Mutex::new(HashMap::new());
        Self::new(move |object| {
            let (metadata, value) = (object.meta(), value(object));
            // By name and not by UID, so that an object whose deletion was missed is forgotten with its successor.
            let (key, now) = ((metadata.namespace.clone(), metadata.name.clone()), (metadata.uid.clone(), value));
            let mut seen = seen.lock().unwrap_or_else(PoisonError::into_inner);
            let has_changed = seen.remove(&key).is_none_or(|last| last != now);
            if metadata.deletion_timestamp.is_some() {
                return true;
            }
            seen.insert(key, now);
            has_changed
        })
    }

    /// Passes an object that lacks the annotation `cluster.x-k8s.io/paused`.
    pub fn not_paused() -> Self {
        Self::new(|object| !relations::is_paused(None, object))
    }

    /// Passes an object that lacks the annotation `cluster.x-k8s.io/managed-by`.
    pub fn not_externally_managed() -> Self {
        Self::new(|object| !relations::is_externally_managed(object))
    }

    /// Passes what both filters pass.
    pub fn and(self, other: Self) -> Self {
        // Neither this nor `or` may stop after the first filter, or the second would miss a change.
        Self::new(move |object| self.passes(object) & other.passes(object))
    }

    /// Passes what either filter passes.
    pub fn or(self, other: Self) -> Self {
        Self::new(move |object| self.passes(object) | other.passes(object))
    }

    /// Whether this state of an object passes, for use on a stream of your own.
    pub fn passes(&self, object: &K) -> bool {
        self.0(object)
    }

    /// A mapper that gives `mapper` only the objects that pass.
    pub fn then<I: IntoIterator>(
        self,
        mapper: impl Fn(K) -> I + Send + Sync + 'static,
    ) -> impl Fn(K) -> Vec<I::Item> + Send + Sync + 'static {
        move |object| if self.passes(&object) { Vec::from_iter(mapper(object)) } else { Vec::new() }
    }

    fn became(holds: fn(&K) -> bool) -> Self {
        Self::changed(holds).and(Self::new(holds))
    }
}

impl Filter<Cluster> {
    /// Passes a Cluster when it is paused or unpaused, so that `Paused` conditions stay true to it.
    pub fn pause_changed() -> Self {
        Self::changed(is_paused)
    }

    /// Passes a Cluster when it is unpaused, or first seen so.
    pub fn unpaused() -> Self {
        Self::became(|cluster| !is_paused(cluster))
    }

    /// Passes a Cluster when its infrastructure becomes provisioned, or is first seen so.
    pub fn provisioned() -> Self {
        Self::became(|cluster| {
            let initialization = cluster.status.as_ref().and_then(|status| status.initialization.as_ref());
            initialization.is_some_and(|done| done.infrastructure_provisioned == Some(true))
        })
    }
}

/// The annotation of a Cluster pauses only that one object, so it does not count here.
fn is_paused(cluster: &Cluster) -> bool {
    cluster.spec.paused == Some(true)
}

impl<K> fmt::Debug for Filter<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Filter").finish_non_exhaustive()
    }
}
