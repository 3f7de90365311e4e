//! The sizes at which a cluster refuses a CRD.

use std::fmt;

use serde::Serialize;
use serde_json::Value;

use super::json;

/// The annotation into which client-side apply copies an object.
pub(super) const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";

/// A bound on the size of a CRD, in a cluster with default settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Limit {
    /// Plain `kubectl apply` copies the CRD into an annotation, and an object's annotations may have 256 KiB.
    ClientSideApply,
    /// etcd takes a write of 1.5 MiB. A dry run does not show this limit.
    Etcd,
    /// The API server reads a request of 3 MiB.
    Request,
}

/// How much of a [`Limit`] a CRD takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Usage {
    /// Which one.
    pub limit: Limit,
    /// The bytes that count against it.
    pub used: usize,
    /// The most that it allows.
    pub allowed: usize,
}

impl Usage {
    /// Whether the limit is kept.
    pub fn fits(&self) -> bool {
        self.used <= self.allowed
    }
}

impl Limit {
    pub(super) const ALL: [Self; 3] = [Self::ClientSideApply, Self::Etcd, Self::Request];

    /// The usage by a CRD whose JSON has this many bytes.
    pub(super) fn usage(self, crd: &Value, bytes: usize) -> Usage {
        let (used, allowed) = match self {
            Self::ClientSideApply => (bytes + beside_the_copy(crd), 256 << 10),
            Self::Etcd => (bytes - stored_once(crd) + ADDED_ON_CREATION, 1536 << 10),
            Self::Request => (bytes, 3 << 20),
        };
        Usage { limit: self, used, allowed }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::ClientSideApply => "client-side apply",
            Self::Etcd => "etcd",
            Self::Request => "request",
        })
    }
}

/// About what the server's metadata, a first status and etcd's key add.
const ADDED_ON_CREATION: usize = 564;

/// What the annotations hold after `kubectl apply`, apart from the CRD's own JSON.
fn beside_the_copy(crd: &Value) -> usize {
    let own = match crd["metadata"]["annotations"].as_object() {
        Some(own) => own.iter().map(|(key, value)| key.len() + value.as_str().map_or(0, str::len)).sum(),
        None => r#""annotations":{},"#.len(),
    };
    own + LAST_APPLIED.len() + "\n".len()
}

/// The bytes that the server saves by storing a schema once if every version has the same.
fn stored_once(crd: &Value) -> usize {
    let Some([first, others @ ..]) = crd["spec"]["versions"].as_array().map(Vec::as_slice) else { return 0 };
    let schemas = || others.iter().map(|version| version.get("schema"));
    if schemas().all(|schema| schema == first.get("schema")) { schemas().flatten().map(json::len).sum() } else { 0 }
}
