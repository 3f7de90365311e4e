//! The identity of an object: its group, kind, namespace and name.

use std::fmt;

use capikit_meta::Kind;
use serde::Serialize;

use crate::manifest::Object;

/// What tells an object from all others, at any API version. It displays as `Kind namespace/name`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[non_exhaustive]
pub struct ObjectId {
    /// `None` if the object is cluster-scoped.
    pub namespace: Option<String>,
    /// Its `kind`.
    pub kind: String,
    /// Its `metadata.name`.
    pub name: String,
    /// Its API group, which is empty for Secrets and ConfigMaps.
    pub group: String,
}

/// An [`ObjectId`] that borrows its text, for indexes of all objects. The name comes first, because it decides most
/// comparisons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Key<'a> {
    pub(crate) name: &'a str,
    pub(crate) namespace: Option<&'a str>,
    pub(crate) group_kind: GroupKind<'a>,
}

/// An API group and a kind in it.
pub(crate) type GroupKind<'a> = (&'a str, &'a str);

pub(crate) const SECRET: GroupKind<'_> = ("", "Secret");
pub(crate) const CONFIG_MAP: GroupKind<'_> = ("", "ConfigMap");
pub(crate) const CRD: GroupKind<'_> = ("apiextensions.k8s.io", "CustomResourceDefinition");

pub(crate) fn group_kind<K: Kind>() -> GroupKind<'static> {
    (K::DEFINITION.group(), K::DEFINITION.kind)
}

/// The group in an `apiVersion`, which is empty for the core group's `v1`.
pub(crate) fn group_of(api_version: &str) -> &str {
    api_version.split_once('/').map_or("", |(group, _)| group)
}

/// Whether a group is one of Kubernetes' own, as far as its name tells.
pub(crate) fn is_built_in(group: &str) -> bool {
    !group.contains('.') || group.ends_with(".k8s.io")
}

impl<'a> Object<'a> {
    /// `None` if it lacks an `apiVersion` or a `kind`.
    pub(crate) fn group_kind(&self) -> Option<GroupKind<'a>> {
        self.api_version().map(group_of).zip(self.kind())
    }

    /// `None` if it also lacks a name.
    pub(crate) fn key(&self) -> Option<Key<'a>> {
        let namespace = self.namespace().filter(|namespace| !namespace.is_empty());
        Some(Key { name: self.name()?, namespace, group_kind: self.group_kind()? })
    }

    pub(crate) fn id(&self) -> Option<ObjectId> {
        self.key().map(ObjectId::from)
    }
}

impl From<Key<'_>> for ObjectId {
    fn from(Key { name, namespace, group_kind }: Key<'_>) -> Self {
        Self::new(group_kind, namespace, name)
    }
}

impl ObjectId {
    pub(crate) fn new((group, kind): GroupKind<'_>, namespace: Option<&str>, name: &str) -> Self {
        Self { namespace: namespace.map(Into::into), kind: kind.into(), name: name.into(), group: group.into() }
    }

    pub(crate) fn group_kind(&self) -> GroupKind<'_> {
        (&self.group, &self.kind)
    }

    pub(crate) fn key(&self) -> Key<'_> {
        Key { name: &self.name, namespace: self.namespace.as_deref(), group_kind: self.group_kind() }
    }

    pub(crate) fn is<K: Kind>(&self) -> bool {
        self.group_kind() == group_kind::<K>()
    }
}

impl fmt::Display for ObjectId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.namespace {
            Some(namespace) => write!(f, "{} {namespace}/{}", self.kind, self.name),
            None => write!(f, "{} {}", self.kind, self.name),
        }
    }
}
