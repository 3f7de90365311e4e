//! How rules find other objects than the one being validated, such as a Cluster's ClusterClass.
//!
//! The caller of the validator supplies a [`Lookup`], which returns objects as JSON. [`Objects`] is one that holds them
//! in memory.

use std::{
    collections::{BTreeMap, HashMap},
    sync::{Arc, OnceLock},
};

use serde_json::Value;

use crate::{
    related::Related,
    selection::{Query, Selection, SelectionCache},
};

/// Finds the objects that a rule needs: a Cluster's class, a class's Clusters, an address's claim.
pub trait Lookup {
    /// One object, at any API version.
    fn get(&self, group: &str, kind: &str, namespace: &str, name: &str) -> Option<Arc<Related>>;

    /// The objects of a kind, in one namespace or in all.
    fn list(&self, group: &str, kind: &str, namespace: Option<&str>) -> Vec<Arc<Related>>;

    /// The objects of a kind whose [`Related::cluster_name`] is `cluster`. By default this filters [`Self::list`]; an
    /// implementation with an index can be faster.
    fn in_cluster(&self, group: &str, kind: &str, namespace: &str, cluster: &str) -> Vec<Arc<Related>> {
        let mut found = self.list(group, kind, Some(namespace));
        found.retain(|object| object.cluster_name() == Some(cluster));
        found
    }

    /// The objects of [`Self::list`] or [`Self::in_cluster`], which is how rules ask for them. An implementation that
    /// returns the same `Arc` while they are unchanged saves each caller a pass over them.
    #[doc(hidden)]
    fn select(&self, group: &str, kind: &str, query: Query<'_>) -> Arc<Selection> {
        Selection::new(query.run(self, group, kind))
    }

    /// Where the objects come from, which tells what it means if one is not found. By default, from a cluster.
    fn source(&self) -> Source {
        Source::Cluster
    }

    /// Another lookup whose lists may lag by moments, for the rules that list objects on a common change. They confirm
    /// an error with this one. By default they use only this one.
    #[doc(hidden)]
    fn with_recent_lists(&self) -> Option<&dyn Lookup> {
        None
    }

    /// Another lookup for the rules that can only warn, such as those of version skew. It may be a cache that lags or
    /// lacks objects, since no verdict depends on it. By default they use this one.
    fn for_warnings(&self) -> Option<&dyn Lookup> {
        None
    }
}

/// Where the objects of a [`Lookup`] come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Source {
    /// A cluster. What is not found does not exist, and a stored object has all that controllers have written to it.
    Cluster,
    /// Files that list what exists in a cluster. What is not found does not exist, but the stored object of an update
    /// may be a manifest that no controller has seen.
    Dump,
    /// Manifests alone. What is not found may still exist, so a check that needs it or its status is skipped with a
    /// warning.
    Manifests,
}

/// A [`Lookup`] over objects in memory.
///
/// An object without a namespace is found in every namespace, because files often leave that to `kubectl -n`.
#[derive(Clone, Debug, Default)]
pub struct Objects {
    by_kind: HashMap<(String, String), BTreeMap<String, Namespace>>,
    /// By group, kind, namespace and cluster.
    selections: OnceLock<Arc<SelectionCache<[Option<String>; 4]>>>,
}

/// The objects of one kind in one namespace.
#[derive(Clone, Debug, Default)]
struct Namespace {
    by_name: BTreeMap<String, Arc<Related>>,
    by_cluster: OnceLock<HashMap<String, Vec<Arc<Related>>>>,
}

impl Namespace {
    fn in_cluster(&self, cluster: &str) -> &[Arc<Related>] {
        let by_cluster = self.by_cluster.get_or_init(|| {
            let mut index = HashMap::<_, Vec<_>>::new();
            for object in self.by_name.values() {
                object.cluster_name().inspect(|&name| index.entry(name.to_owned()).or_default().push(object.clone()));
            }
            index
        });
        by_cluster.get(cluster).map_or(&[], Vec::as_slice)
    }
}

impl Objects {
    /// Adds an object of any kind, in place of any with the same group, kind, namespace and name.
    pub fn insert(&mut self, object: Value) {
        let [api_version, kind, namespace, name] = ["/apiVersion", "/kind", "/metadata/namespace", "/metadata/name"]
            .map(|field| object.pointer(field).and_then(Value::as_str).unwrap_or_default().to_owned());
        let group = api_version.split_once('/').map_or("", |(group, _)| group).to_owned();
        let namespace = self.by_kind.entry((group, kind)).or_default().entry(namespace).or_default();
        namespace.by_name.insert(name, Arc::new(Related::new(object)));
        namespace.by_cluster.take();
        self.selections.take();
    }

    /// The objects of a kind in `namespace`, followed by those without a namespace. For `None` or `""`, those of all
    /// namespaces.
    fn namespaces(&self, group: &str, kind: &str, namespace: Option<&str>) -> Vec<&Namespace> {
        let Some(all) = self.by_kind.get(&(group.to_owned(), kind.to_owned())) else { return Vec::new() };
        match namespace {
            Some("") | None => all.values().collect(),
            Some(namespace) => [namespace, ""].iter().filter_map(|namespace| all.get(*namespace)).collect(),
        }
    }
}

impl Lookup for Objects {
    fn get(&self, group: &str, kind: &str, namespace: &str, name: &str) -> Option<Arc<Related>> {
        self.namespaces(group, kind, Some(namespace)).into_iter().find_map(|found| found.by_name.get(name)).cloned()
    }

    fn list(&self, group: &str, kind: &str, namespace: Option<&str>) -> Vec<Arc<Related>> {
        self.namespaces(group, kind, namespace).into_iter().flat_map(|found| found.by_name.values()).cloned().collect()
    }

    fn in_cluster(&self, group: &str, kind: &str, namespace: &str, cluster: &str) -> Vec<Arc<Related>> {
        self.namespaces(group, kind, Some(namespace))
            .into_iter()
            .flat_map(|found| found.in_cluster(cluster))
            .cloned()
            .collect()
    }

    fn select(&self, group: &str, kind: &str, query: Query<'_>) -> Arc<Selection> {
        let count = || self.by_kind.values().flat_map(BTreeMap::values).map(|found| found.by_name.len()).sum();
        let selections = self.selections.get_or_init(|| Arc::new(SelectionCache::for_objects(count())));
        let key = [Some(group), Some(kind), query.namespace(), query.cluster()].map(|part| part.map(str::to_owned));
        selections.get_or_find(key, || query.run(self, group, kind))
    }
}

impl Extend<Value> for Objects {
    fn extend<I: IntoIterator<Item = Value>>(&mut self, objects: I) {
        objects.into_iter().for_each(|object| self.insert(object));
    }
}

impl FromIterator<Value> for Objects {
    fn from_iter<I: IntoIterator<Item = Value>>(objects: I) -> Self {
        let mut all = Self::default();
        all.extend(objects);
        all
    }
}
