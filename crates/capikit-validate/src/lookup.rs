//! How rules find other objects than the one being validated, such as a Cluster's ClusterClass.
//!
//! The caller of the validator supplies a [`Lookup`], which returns objects as JSON. [`Objects`] is one that holds them
//! in memory.

use std::{
    any::Any,
    collections::{BTreeMap, HashMap},
    fmt,
    ops::Deref,
    sync::{Arc, OnceLock},
};

use capikit_meta::Kind;
use capikit_scheme::Scheme;
use capikit_v1beta2::labels;
use serde_json::Value;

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

    /// Where the objects come from, which tells what it means if one is not found. By default, from a cluster.
    fn source(&self) -> Source {
        Source::Cluster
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

/// A value of any type that is computed on first use. It holds `None` if the computation failed.
type Cached = OnceLock<Option<Arc<dyn Any + Send + Sync>>>;

/// An object that a [`Lookup`] has found. It caches what rules compute from it, so a lookup that returns the same `Arc`
/// each time makes validation faster.
pub struct Related {
    json: Value,
    typed: Cached,
    derived: Cached,
}

impl Related {
    /// Wraps an object of any kind and version.
    pub fn new(json: Value) -> Self {
        Self { json, typed: OnceLock::new(), derived: OnceLock::new() }
    }

    /// The object as it was given.
    pub fn json(&self) -> &Value {
        &self.json
    }

    /// The name of the Cluster that the object belongs to, from `spec.clusterName` or else from its cluster-name label.
    pub fn cluster_name(&self) -> Option<&str> {
        self.json["spec"]["clusterName"].as_str().or(self.json["metadata"]["labels"][labels::CLUSTER_NAME].as_str())
    }

    /// The object converted to the hub version, v1beta2, and decoded as `K`; `None` if that fails.
    pub(crate) fn typed<K: Kind>(self: Arc<Self>, scheme: &Scheme) -> Option<TypedRelated<K>> {
        let typed = self.typed.get_or_init(|| Some(Arc::new(scheme.read::<K>(&self.json.to_string()).ok()?)));
        Some(TypedRelated { typed: typed.clone()?.downcast().ok()?, related: self })
    }
}

/// Objects hold secrets, so this shows only the kind and name.
impl fmt::Debug for Related {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Related({} {})", self.json["kind"], self.json["metadata"]["name"])
    }
}

/// A [`Related`] object that has been decoded as the kind `K`, to which it dereferences.
pub(crate) struct TypedRelated<K> {
    typed: Arc<K>,
    related: Arc<Related>,
}

impl<K> TypedRelated<K> {
    /// Computes a costly value from the object once, and caches it. An object has room for one such value; a value of a
    /// second type is computed on every call.
    pub(crate) fn derived<T: Any + Send + Sync>(&self, derive: impl Fn(&K) -> T) -> Arc<T> {
        let cached = self.related.derived.get_or_init(|| Some(Arc::new(derive(self)))).clone();
        cached.and_then(|cached| cached.downcast().ok()).unwrap_or_else(|| Arc::new(derive(self)))
    }
}

impl<K> Deref for TypedRelated<K> {
    type Target = K;

    fn deref(&self) -> &K {
        &self.typed
    }
}

/// A [`Lookup`] over objects in memory.
///
/// An object without a namespace is found in every namespace, because files often leave that to `kubectl -n`.
#[derive(Clone, Debug, Default)]
pub struct Objects(HashMap<(String, String), BTreeMap<String, Namespace>>);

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
        let namespace = self.0.entry((group, kind)).or_default().entry(namespace).or_default();
        namespace.by_name.insert(name, Arc::new(Related::new(object)));
        namespace.by_cluster.take();
    }

    /// The objects of a kind in `namespace`, followed by those without a namespace. For `None` or `""`, those of all
    /// namespaces.
    fn namespaces(&self, group: &str, kind: &str, namespace: Option<&str>) -> Vec<&Namespace> {
        let Some(all) = self.0.get(&(group.to_owned(), kind.to_owned())) else { return Vec::new() };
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
