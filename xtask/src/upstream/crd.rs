//! The parts of a CustomResourceDefinition that are compared with upstream.
//!
//! `metadata`, `spec.conversion` and a version's `storage` and `deprecated` are left out. They say how a CRD is
//! deployed, which the options of `capikit crds` decide, and not what its objects look like.

use serde::Deserialize;
use serde_json::{Map, Value};

/// The `spec` of a CustomResourceDefinition.
#[derive(Debug, Deserialize)]
pub(super) struct Crd {
    pub(super) group: String,
    pub(super) names: Names,
    pub(super) scope: String,
    pub(super) versions: Vec<Version>,
}

#[derive(Debug, Deserialize)]
pub(super) struct Names {
    pub(super) kind: String,
    /// The plural, the short names, the categories and so on.
    #[serde(flatten)]
    pub(super) others: Map<String, Value>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Version {
    pub(super) name: String,
    pub(super) served: bool,
    pub(super) schema: Validation,
    #[serde(default, rename = "additionalPrinterColumns")]
    pub(super) columns: Vec<Column>,
    #[serde(default)]
    pub(super) subresources: Map<String, Value>,
    #[serde(default)]
    pub(super) selectable_fields: Vec<Value>,
}

#[derive(Debug, Deserialize)]
pub(super) struct Validation {
    #[serde(rename = "openAPIV3Schema")]
    pub(super) root: Map<String, Value>,
}

/// A column of `kubectl get`.
#[derive(Debug, Deserialize)]
pub(super) struct Column {
    pub(super) name: String,
    #[serde(flatten)]
    pub(super) keywords: Map<String, Value>,
}

impl Crd {
    /// Whether both CRDs define the same kind of the same group.
    pub(super) fn is_same_kind(&self, other: &Self) -> bool {
        self.group == other.group && self.names.kind == other.names.kind
    }

    pub(super) fn version(&self, name: &str) -> Option<&Version> {
        self.versions.iter().find(|version| version.name == name)
    }
}
