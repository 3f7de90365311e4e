//! The other objects that some rules need.

use std::{
    any::Any,
    collections::{BTreeMap, HashMap},
    fmt,
    ops::Deref,
    sync::{Arc, OnceLock},
};

use capikit_meta::Kind;
use capikit_scheme::Scheme;
use serde_json::Value;

/// Finds the objects that a rule needs: a Cluster's class, a class's Clusters, an address's claim.
pub trait Lookup {
    /// One object, at any API version.
    fn get(&self, group: &str, kind: &str, namespace: &str, name: &str) -> Option<Arc<Related>>;

    /// The objects of a kind, in one namespace or in all.
    fn list(&self, group: &str, kind: &str, namespace: Option<&str>) -> Vec<Arc<Related>>;
}

type Cached = OnceLock<Option<Arc<dyn Any + Send + Sync>>>;

/// An object that a [`Lookup`] has found. It keeps what rules derive from it, so handing out the same one is faster.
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

    /// The object at the hub version, unless it cannot be read.
    pub(crate) fn typed<K: Kind + Send + Sync>(self: Arc<Self>, scheme: &Scheme) -> Option<Found<K>> {
        let typed = self.typed.get_or_init(|| Some(Arc::new(scheme.read::<K>(&self.json.to_string()).ok()?)));
        Some(Found { typed: typed.clone()?.downcast().ok()?, related: self })
    }
}

/// Objects hold secrets, so this shows only the kind and name.
impl fmt::Debug for Related {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Related({} {})", self.json["kind"], self.json["metadata"]["name"])
    }
}

/// A related object of one of our kinds.
pub(crate) struct Found<K> {
    typed: Arc<K>,
    related: Arc<Related>,
}

impl<K> Found<K> {
    /// Something costly that follows from the object alone, computed once. Each kind can have one such thing.
    pub(crate) fn derived<T: Any + Send + Sync>(&self, derive: impl Fn(&K) -> T) -> Arc<T> {
        let cached = self.related.derived.get_or_init(|| Some(Arc::new(derive(self)))).clone();
        cached.and_then(|cached| cached.downcast().ok()).unwrap_or_else(|| Arc::new(derive(self)))
    }
}

impl<K> Deref for Found<K> {
    type Target = K;

    fn deref(&self) -> &K {
        &self.typed
    }
}

/// A [`Lookup`] over objects in memory.
///
/// An object that names no namespace is found in each, because files often leave that to `kubectl -n`.
#[derive(Clone, Debug, Default)]
pub struct Objects(HashMap<(String, String), Namespaces>);

type Namespaces = BTreeMap<String, BTreeMap<String, Arc<Related>>>;

impl Objects {
    /// Adds an object of any kind, in place of any with the same group, kind, namespace and name.
    pub fn insert(&mut self, object: Value) {
        let [api_version, kind, namespace, name] = ["/apiVersion", "/kind", "/metadata/namespace", "/metadata/name"]
            .map(|field| object.pointer(field).and_then(Value::as_str).unwrap_or_default().to_owned());
        let group = api_version.split_once('/').map_or("", |(group, _)| group).to_owned();
        self.0
            .entry((group, kind))
            .or_default()
            .entry(namespace)
            .or_default()
            .insert(name, Arc::new(Related::new(object)));
    }

    fn namespaces(&self, group: &str, kind: &str) -> Option<&Namespaces> {
        self.0.get(&(group.to_owned(), kind.to_owned()))
    }
}

impl Lookup for Objects {
    fn get(&self, group: &str, kind: &str, namespace: &str, name: &str) -> Option<Arc<Related>> {
        let namespaces = self.namespaces(group, kind)?;
        [namespace, ""].iter().find_map(|namespace| namespaces.get(*namespace)?.get(name)).cloned()
    }

    fn list(&self, group: &str, kind: &str, namespace: Option<&str>) -> Vec<Arc<Related>> {
        let Some(namespaces) = self.namespaces(group, kind) else { return Vec::new() };
        let chosen: Vec<_> = match namespace {
            Some("") | None => namespaces.values().collect(),
            Some(namespace) => [namespace, ""].iter().filter_map(|namespace| namespaces.get(*namespace)).collect(),
        };
        chosen.into_iter().flat_map(BTreeMap::values).cloned().collect()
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
