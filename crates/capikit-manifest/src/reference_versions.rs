//! The API versions to write into references when converting to an older version.
//!
//! A v1beta2 reference names only a group and a kind, while older references need a version too. It comes from the
//! contract labels of CRDs in files, or from what the user states.

use std::str::FromStr;

use capikit_meta::{
    FieldPath,
    convert::{Resolver, VersionTable},
};
use capikit_v1beta2::contract::{Contract, CrdVersions};
use k8s_openapi::{Resource, apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition};
use serde_json::json;

use crate::{files::input::Input, manifest::Manifest, position::Position};

/// A resolver for [`Migration::resolver`](crate::Migration::resolver). A version that is given wins over CRDs.
///
/// ```
/// use capikit::manifest::{Manifest, ReferenceVersions};
/// use capikit::convert::Resolver;
///
/// let crd = Manifest::parse(b"
/// apiVersion: apiextensions.k8s.io/v1
/// kind: CustomResourceDefinition
/// metadata: {labels: {cluster.x-k8s.io/v1beta1: v1alpha7_v1beta1}}
/// spec: {group: example.com, names: {kind: Box}}
/// ")?;
/// let versions = ReferenceVersions::default().crds(&[crd])?.with("Crate.example.com=v2".parse()?);
///
/// assert_eq!(versions.version_of("example.com", "Box"), Some("v1beta1"));
/// assert_eq!(versions.version_of("example.com", "Crate"), Some("v2"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ReferenceVersions {
    given: VersionTable,
    crds: CrdVersions,
}

/// The version of a group or of one kind, parsed from `GROUP=VERSION` or `Kind.GROUP=VERSION`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReferenceVersion {
    kind: Option<String>,
    group: String,
    version: String,
}

/// The error for text that is not a [`ReferenceVersion`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected GROUP=VERSION or Kind.GROUP=VERSION, such as infrastructure.cluster.x-k8s.io=v1beta1")]
#[non_exhaustive]
pub struct ParseReferenceVersionError;

/// Why files give no versions.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CrdError {
    /// A CRD's labels, group or names have the wrong type.
    #[error("{input}:{position}: cannot read the labels, group and names of this CRD")]
    #[non_exhaustive]
    Malformed {
        /// The file.
        input: Input,
        /// Where the CRD starts.
        position: Position,
        /// What is wrong.
        source: serde_json::Error,
    },
    /// No CRD claims a contract, as in a provider's sources before kustomize has labelled them.
    #[error(
        "no CRD has the label {} or {}; take those of a provider's release, or of a cluster",
        Contract::V1Beta2.label(),
        Contract::V1Beta1.label()
    )]
    NoContract,
}

impl ReferenceVersions {
    /// Adds the version of a group or a kind. That of a kind wins over that of its group.
    pub fn with(mut self, ReferenceVersion { kind, group, version }: ReferenceVersion) -> Self {
        match kind {
            Some(kind) => self.given.insert(group, kind, version),
            None => self.given.insert_group(group, version),
        }
        self
    }

    /// Adds what the contract labels of the CRDs in these files say, as [`CrdVersions`] reads them.
    ///
    /// # Errors
    ///
    /// If a CRD is malformed, or none has such a label.
    pub fn crds(mut self, files: &[Manifest]) -> Result<Self, CrdError> {
        let mut has_contract = false;
        let objects = files.iter().flat_map(|file| file.objects().map(move |object| (file, object)));
        for (file, object) in objects.filter(|(_, object)| object.kind() == Some(CustomResourceDefinition::KIND)) {
            // The schemas say nothing about contracts, so neither their size nor a fault in them should matter.
            let whole = object.to_value();
            let spec = json!({"group": whole["spec"]["group"], "names": whole["spec"]["names"]});
            let outline = json!({"metadata": {"labels": whole["metadata"]["labels"]}, "spec": spec});
            let crd: CustomResourceDefinition = serde_json::from_value(outline).map_err(|source| {
                CrdError::Malformed { input: Input::of(file), position: object.position(&FieldPath::default()), source }
            })?;
            // A copy without labels, such as a kustomize patch, must not replace the CRD that has them.
            if CrdVersions::from_iter([&crd]).contract(&crd.spec.group, &crd.spec.names.kind).is_ok() {
                self.crds.insert(&crd);
                has_contract = true;
            }
        }
        if has_contract { Ok(self) } else { Err(CrdError::NoContract) }
    }
}

impl Resolver for ReferenceVersions {
    fn version_of(&self, group: &str, kind: &str) -> Option<&str> {
        self.given.version_of(group, kind).or_else(|| self.crds.version_of(group, kind))
    }
}

impl FromStr for ReferenceVersion {
    type Err = ParseReferenceVersionError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (name, version) = text.split_once('=').ok_or(ParseReferenceVersionError)?;
        // A group has no capitals, so one marks a kind.
        let (kind, group) = match name.split_once('.') {
            Some((kind, group)) if kind.starts_with(|c: char| c.is_ascii_uppercase()) => (Some(kind), group),
            _ => (None, name),
        };
        let is_label = |label: &str| {
            !label.is_empty() && label.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'))
        };
        let is_valid = kind.is_none_or(|kind| is_label(&kind.to_ascii_lowercase()))
            && group.split('.').all(is_label)
            && is_label(version);
        let parsed = Self { kind: kind.map(Into::into), group: group.into(), version: version.into() };
        is_valid.then_some(parsed).ok_or(ParseReferenceVersionError)
    }
}
