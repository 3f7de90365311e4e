//! An object that a lookup has found, with what rules have computed from it.

use std::{
    any::Any,
    borrow::Cow,
    fmt,
    ops::Deref,
    sync::{Arc, OnceLock},
};

use capikit_meta::Kind;
use capikit_scheme::Scheme;
use capikit_v1beta2::labels;
use serde::Serialize;
use serde_json::Value;

use crate::memo::Memo;

/// An object that a [`Lookup`](crate::Lookup) has found. It caches what rules compute from it, so a lookup that returns
/// the same `Arc` each time makes validation faster.
pub struct Related {
    content: Content,
    memo: Memo,
}

enum Content {
    Tree(Value),
    /// JSON, and its tree once [`Related::json`] has been called.
    Text(Box<str>, OnceLock<Box<Value>>),
}

impl Related {
    /// Wraps an object of any kind and version.
    pub fn new(json: Value) -> Self {
        Self { content: Content::Tree(json), memo: Memo::default() }
    }

    /// Like [`Self::new`], but keeps the object as text, in a tenth of the memory or less. That lasts until
    /// [`Self::json`] is called, which rules avoid.
    #[doc(hidden)]
    pub fn packed(object: &impl Serialize) -> Self {
        let text = serde_json::to_string(object).unwrap_or_default();
        Self { content: Content::Text(text.as_str().into(), OnceLock::new()), memo: Memo::default() }
    }

    /// The object as it was given.
    pub fn json(&self) -> &Value {
        match &self.content {
            Content::Tree(tree) => tree,
            Content::Text(text, tree) => tree.get_or_init(|| Box::new(unpack(text))),
        }
    }

    /// Like [`Self::json`], and leaves a packed object packed.
    #[doc(hidden)]
    pub fn peek(&self) -> Cow<'_, Value> {
        match &self.content {
            Content::Text(text, tree) if tree.get().is_none() => Cow::Owned(unpack(text)),
            _ => Cow::Borrowed(self.json()),
        }
    }

    /// The name of the Cluster that the object belongs to, from `spec.clusterName` or else from its cluster-name label.
    pub fn cluster_name(&self) -> Option<&str> {
        let json = self.json();
        json["spec"]["clusterName"].as_str().or(json["metadata"]["labels"][labels::CLUSTER_NAME].as_str())
    }

    /// The object converted to the hub version, v1beta2, and decoded as `K`; `None` if that fails.
    pub(crate) fn read<K: Kind>(&self, scheme: &Scheme) -> Option<K> {
        match &self.content {
            Content::Tree(tree) => scheme.read(&tree.to_string()).ok(),
            Content::Text(text, _) => scheme.read(text).ok(),
        }
    }

    /// Like [`Self::read`], and caches the result. That suits a class, which many objects need whole. Of a kind that
    /// comes in thousands, [derive](Self::derived) the few fields that a rule needs.
    pub(crate) fn typed<K: Kind>(self: Arc<Self>, scheme: &Scheme) -> Option<TypedRelated<K>> {
        Some(TypedRelated { typed: self.derived(|| self.read(scheme))?, related: self })
    }

    /// Computes a value from the object once, and caches it under its type.
    pub(crate) fn derived<T: Any + Send + Sync>(&self, derive: impl FnOnce() -> Option<T>) -> Option<Arc<T>> {
        self.memo.get_or_make(derive)
    }
}

fn unpack(text: &str) -> Value {
    serde_json::from_str(text).unwrap_or_default()
}

/// Objects hold secrets, so this shows only the kind and name.
impl fmt::Debug for Related {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let json = self.peek();
        write!(f, "Related({} {})", json["kind"], json["metadata"]["name"])
    }
}

/// A [`Related`] object that has been decoded as the kind `K`, to which it dereferences.
pub(crate) struct TypedRelated<K> {
    typed: Arc<K>,
    related: Arc<Related>,
}

impl<K> TypedRelated<K> {
    /// Like [`Related::derived`], from the decoded object.
    pub(crate) fn derived<T: Any + Send + Sync>(&self, derive: impl FnOnce(&K) -> T) -> Option<Arc<T>> {
        self.related.derived(|| Some(derive(self)))
    }
}

impl<K> Deref for TypedRelated<K> {
    type Target = K;

    fn deref(&self) -> &K {
        &self.typed
    }
}
