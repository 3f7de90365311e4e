//! The lookup for rendering one Cluster, which remembers what it has found.

use std::{
    cell::RefCell,
    collections::{HashMap, HashSet},
    sync::{Arc, Mutex, PoisonError},
};

use capikit_meta::Finding;
use capikit_v1beta2::ClusterClass;
use capikit_validate::{Lookup, Related, Source};

use crate::{manifest::Object, object_id::group_kind, validate::related::View};

/// The classes and the templates of a fleet as the renderer gets them, by the address of each. The renderer knows them
/// again by their `Arc`s, and they are freed with it.
#[derive(Default)]
pub(super) struct Sources(Mutex<HashMap<usize, Arc<Related>>>);

impl Sources {
    fn get(&self, object: Object<'_>) -> Arc<Related> {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        // The renderer reads a class only once, to prepare it, so the tree of a large one need not stay.
        let is_class = object.group_kind() == Some(group_kind::<ClusterClass>());
        let related = || if is_class { Related::packed(object.node) } else { Related::new(object.to_value()) };
        known.entry(object.address()).or_insert_with(|| Arc::new(related())).clone()
    }
}

/// A [`View`] that keeps each object that was asked for by name: the class and its templates.
pub(super) struct RecordingLookup<'r, 'a> {
    view: View<'r, 'a>,
    sources: &'r Sources,
    found: RefCell<Vec<(Arc<Related>, Object<'a>)>>,
}

impl<'r, 'a> RecordingLookup<'r, 'a> {
    pub(super) fn new(view: View<'r, 'a>, sources: &'r Sources) -> Self {
        Self { view, sources, found: RefCell::default() }
    }

    /// The objects that were found, each once, and the warnings on ambiguous choices.
    pub(super) fn finish(self) -> (Vec<(Arc<Related>, Object<'a>)>, Vec<Finding>) {
        let (mut found, mut seen) = (self.found.into_inner(), HashSet::new());
        found.retain(|(_, object)| seen.insert(object.address()));
        (found, self.view.into_warnings().collect())
    }
}

impl Lookup for RecordingLookup<'_, '_> {
    fn get(&self, group: &str, kind: &str, namespace: &str, name: &str) -> Option<Arc<Related>> {
        let object = self.view.find((group, kind), namespace, name)?.object;
        let related = self.sources.get(object);
        self.found.borrow_mut().push((related.clone(), object));
        Some(related)
    }

    fn list(&self, group: &str, kind: &str, namespace: Option<&str>) -> Vec<Arc<Related>> {
        self.view.list(group, kind, namespace)
    }

    fn in_cluster(&self, group: &str, kind: &str, namespace: &str, cluster: &str) -> Vec<Arc<Related>> {
        self.view.in_cluster(group, kind, namespace, cluster)
    }

    fn source(&self) -> Source {
        self.view.source()
    }
}
