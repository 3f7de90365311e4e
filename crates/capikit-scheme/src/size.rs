//! How large a CRD is, where its bytes go, and what a type would add to it.
//!
//! Every size is that of compact JSON as Go writes it, which is what kubectl and the API server count.
//!
//! ```
//! use capikit::scheme::{Scheme, crd, size::{CrdSize, Limit}};
//!
//! let generated = Scheme::cluster_api().crds(&crd::Options::default().kinds(["Machine"]))?;
//! let size = CrdSize::of(&crd::to_value(&generated.crds[0]))?;
//!
//! assert!(size.fits(Limit::ClientSideApply));
//! assert_eq!(size.versions[0].name, "v1beta2");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cost;
mod embedding;
mod json;
mod limit;
mod place;
mod subtrees;
#[cfg(test)]
mod tests;
mod tree;

use capikit_meta::FieldPath;
use serde::Serialize;
use serde_json::Value;

pub use self::{
    cost::Cost,
    embedding::{RecursiveTypeError, embedding},
    limit::{Limit, Usage},
    place::Place,
    subtrees::{Repeat, Subtree},
};
use self::{limit::LAST_APPLIED, tree::Tree};

/// The size of one CRD, and its causes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CrdSize {
    /// Its `metadata.name`.
    pub name: String,
    /// The whole CRD.
    #[serde(flatten)]
    pub total: Cost,
    /// How much it takes of each limit, the tightest first.
    pub limits: Vec<Usage>,
    /// Its versions, in their order.
    pub versions: Vec<VersionSize>,
    /// Up to ten fields, the largest first. One that is little more than a wrapper gives way to what it holds.
    pub largest: Vec<Subtree>,
    /// Up to ten schemas that a version has several times, the greatest saving first. No byte counts twice.
    pub repeats: Vec<Repeat>,
}

/// The share of one version in a CRD.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct VersionSize {
    /// Its name, or `*` for the schema that all versions share in a CRD of `apiextensions.k8s.io/v1beta1`.
    pub name: String,
    /// Its schema, columns and subresources.
    #[serde(flatten)]
    pub total: Cost,
}

/// Why an object cannot be measured.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// It is of another kind.
    #[error("this is not a CustomResourceDefinition")]
    OtherKind,
    /// A field that every CRD has is missing, or of the wrong type.
    #[error("{path}: expected {expected}")]
    #[non_exhaustive]
    Malformed {
        /// The field.
        path: FieldPath,
        /// What belongs there.
        expected: &'static str,
    },
}

impl CrdSize {
    /// Measures a CRD as its author wrote it: its `status`, the metadata that a server sets and kubectl's own
    /// annotation do not count.
    ///
    /// # Errors
    ///
    /// The object is no CRD, or lacks its name or its versions.
    pub fn of(crd: &Value) -> Result<Self, Error> {
        let in_group = crd["apiVersion"].as_str().is_some_and(|version| version.starts_with("apiextensions.k8s.io/"));
        if !in_group || crd["kind"] != "CustomResourceDefinition" {
            return Err(Error::OtherKind);
        }
        let name = name(&crd["metadata"], &FieldPath::from_iter(["metadata"]))?;

        let mut tree = Tree::default();
        let mut sizes = Vec::new();
        for (name, whole, schema) in versions(&crd["spec"])? {
            let descriptions = tree.add(name, &schema["openAPIV3Schema"]).descriptions;
            sizes.push(VersionSize { name: name.into(), total: Cost::new(json::len(whole), descriptions) });
        }

        let authored = authored(crd);
        let total = Cost::new(json::len(&authored), sizes.iter().map(|version| version.total.descriptions).sum());
        Ok(Self {
            name: name.into(),
            total,
            limits: Limit::ALL.map(|limit| limit.usage(&authored, total.bytes)).into(),
            versions: sizes,
            largest: tree.largest(),
            repeats: tree.repeats(),
        })
    }

    /// Whether the CRD stays within a limit.
    pub fn fits(&self, limit: Limit) -> bool {
        self.limits.iter().all(|usage| usage.limit != limit || usage.fits())
    }
}

/// The size of a generated CRD, if client-side apply would refuse it.
pub(crate) fn beyond_client_side_apply(crd: &Value) -> Option<usize> {
    let bytes = json::len(crd);
    (!Limit::ClientSideApply.usage(crd, bytes).fits()).then_some(bytes)
}

fn name<'a>(named: &'a Value, path: &FieldPath) -> Result<&'a str, Error> {
    named["name"].as_str().ok_or_else(|| Error::Malformed { path: path.join("name"), expected: "a string" })
}

/// The name of each version, all that it declares, and the holder of its schema.
fn versions(spec: &Value) -> Result<Vec<(&str, &Value, &Value)>, Error> {
    let path = FieldPath::from_iter(["spec", "versions"]);
    let listed = match &spec["versions"] {
        Value::Array(listed) => listed.as_slice(),
        Value::Null if spec["version"].is_string() => &[],
        _ => return Err(Error::Malformed { path, expected: "a list" }),
    };
    let own = listed.iter().enumerate().map(|(at, own)| Ok((name(own, &path.join(at))?, own, &own["schema"])));
    own.chain(spec.get("validation").map(|shared| Ok(("*", shared, shared)))).collect()
}

/// A CRD without what a cluster has added to it.
fn authored(crd: &Value) -> Value {
    const SET_BY_SERVER: [&str; 6] =
        ["creationTimestamp", "generation", "managedFields", "resourceVersion", "selfLink", "uid"];
    let mut crd = crd.clone();
    let mut remove = |pointer, keys: &[&str]| {
        let object = crd.pointer_mut(pointer).and_then(Value::as_object_mut)?;
        object.retain(|key, _| !keys.contains(&key.as_str()));
        Some(object.len())
    };
    remove("", &["status"]);
    remove("/metadata", &SET_BY_SERVER);
    if remove("/metadata/annotations", &[LAST_APPLIED]).unwrap_or_default() == 0 {
        remove("/metadata", &["annotations"]);
    }
    crd
}
