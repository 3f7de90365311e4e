//! Finds the API version of a provider's kind from the contract labels of its CRD.

use std::collections::BTreeMap;

use capikit_meta::convert::Resolver;
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use kube_core::{ApiResource, GroupVersionKind, ResourceExt, Version};

/// A version of the rules on which fields a provider's objects have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Contract {
    /// The contract up to Cluster API v1.10, which later releases still accept.
    V1Beta1,
    /// The contract since Cluster API v1.11.
    V1Beta2,
}

impl Contract {
    const NEWEST_FIRST: [Self; 2] = [Self::V1Beta2, Self::V1Beta1];

    /// The label with which a CRD claims this contract. Its value lists the API versions that keep it, joined by `_`.
    pub const fn label(self) -> &'static str {
        match self {
            Self::V1Beta1 => "cluster.x-k8s.io/v1beta1",
            Self::V1Beta2 => "cluster.x-k8s.io/v1beta2",
        }
    }
}

/// Why a group and kind have no version.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ResolveError {
    /// No CRD of the kind was given.
    #[error("no CRD is known for the kind {kind} in the group {group:?}")]
    #[non_exhaustive]
    NoCrd {
        /// The group that was asked for.
        group: String,
        /// The kind that was asked for.
        kind: String,
    },
    /// The CRD claims no contract that Cluster API accepts.
    #[error(
        "the CRD {crd} names no version in the label {} or {}",
        Contract::V1Beta2.label(),
        Contract::V1Beta1.label()
    )]
    #[non_exhaustive]
    NoContract {
        /// The name of the CRD.
        crd: String,
    },
}

/// The version at which Cluster API reads each kind: the highest that its CRD lists for the newest contract it claims.
///
/// ```
/// use capikit::v1beta2::contract::{Contract, CrdVersions};
///
/// let crd = capikit::from_json(r#"{
///     "metadata": {"labels": {"cluster.x-k8s.io/v1beta1": "v1alpha7_v1beta1"}},
///     "spec": {"group": "example.com", "names": {"kind": "Box", "plural": "boxes"}}
/// }"#)?;
/// let versions = CrdVersions::from_iter([&crd]);
///
/// assert_eq!(versions.api_resource("example.com", "Box")?.api_version, "example.com/v1beta1");
/// assert_eq!(versions.contract("example.com", "Box")?, Contract::V1Beta1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct CrdVersions {
    groups: BTreeMap<String, BTreeMap<String, Entry>>,
}

#[derive(Clone, Debug)]
struct Entry {
    plural: String,
    claim: Option<(Contract, String)>,
}

impl CrdVersions {
    /// Takes note of a CRD, in place of any earlier one for its kind.
    pub fn insert(&mut self, crd: &CustomResourceDefinition) {
        let claim = Contract::NEWEST_FIRST.into_iter().find_map(|contract| {
            let listed = crd.labels().get(contract.label())?.split('_').filter(|version| !version.is_empty());
            Some((contract, listed.max_by_key(|version| Version::parse(version).priority())?.to_owned()))
        });
        let entry = Entry { plural: crd.spec.names.plural.clone(), claim };
        self.groups.entry(crd.spec.group.clone()).or_default().insert(crd.spec.names.kind.clone(), entry);
    }

    /// Forgets a CRD that was deleted.
    pub fn remove(&mut self, crd: &CustomResourceDefinition) {
        if let Some(kinds) = self.groups.get_mut(&crd.spec.group) {
            kinds.remove(&crd.spec.names.kind);
        }
    }

    /// What `kube::Api<DynamicObject>` needs to reach objects of a kind.
    pub fn api_resource(&self, group: &str, kind: &str) -> Result<ApiResource, ResolveError> {
        let (_, version, plural) = self.resolve(group, kind)?;
        Ok(ApiResource::from_gvk_with_plural(&GroupVersionKind::gvk(group, version, kind), plural))
    }

    /// The contract that objects of a kind keep at the version of [`Self::api_resource`].
    pub fn contract(&self, group: &str, kind: &str) -> Result<Contract, ResolveError> {
        self.resolve(group, kind).map(|(contract, ..)| contract)
    }

    fn entry(&self, group: &str, kind: &str) -> Option<&Entry> {
        self.groups.get(group)?.get(kind)
    }

    fn resolve(&self, group: &str, kind: &str) -> Result<(Contract, &str, &str), ResolveError> {
        match self.entry(group, kind) {
            Some(Entry { plural, claim: Some((contract, version)) }) => Ok((*contract, version, plural)),
            Some(Entry { plural, claim: None }) => Err(ResolveError::NoContract { crd: format!("{plural}.{group}") }),
            None => Err(ResolveError::NoCrd { group: group.into(), kind: kind.into() }),
        }
    }
}

impl<'a> FromIterator<&'a CustomResourceDefinition> for CrdVersions {
    fn from_iter<I: IntoIterator<Item = &'a CustomResourceDefinition>>(crds: I) -> Self {
        let mut versions = Self::default();
        crds.into_iter().for_each(|crd| versions.insert(crd));
        versions
    }
}

impl Resolver for CrdVersions {
    fn version_of(&self, group: &str, kind: &str) -> Option<&str> {
        self.entry(group, kind)?.claim.as_ref().map(|(_, version)| version.as_str())
    }
}
