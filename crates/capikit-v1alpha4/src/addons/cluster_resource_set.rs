//! The ClusterResourceSet kind, and the structs inside it.

use capikit_meta::{api, kind, kind::Column};
use capikit_v1beta2 as hub;
use capikit_v1beta2::addons::{ClusterResourceSetResourceKind, ClusterResourceSetStrategy};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::LabelSelector;

use crate::{api_version, cluster::LegacyCondition};

kind! {
    /// Manifests that are applied to every Cluster with matching labels.
    pub struct ClusterResourceSet { spec: ClusterResourceSetSpec, status: ClusterResourceSetStatus }

    const DEFINITION = hub::ClusterResourceSet::DEFINITION.at(api_version::ADDONS).columns(&[Column::AGE]);
}

/// What a ClusterResourceSet applies, and where.
#[api]
pub struct ClusterResourceSetSpec {
    /// The Clusters of the same namespace to apply to; it may not be empty, and cannot change.
    pub cluster_selector: LabelSelector,
    /// The Secrets and ConfigMaps that hold the manifests.
    pub resources: Vec<ResourceRef>,
    /// How often the manifests are applied, which can only be once.
    #[api(except(ClusterResourceSetStrategy::Reconcile))]
    pub strategy: Option<ClusterResourceSetStrategy>,
}

/// A Secret or ConfigMap with manifests, in the same namespace.
#[api]
pub struct ResourceRef {
    /// The name of the Secret or ConfigMap.
    #[garde(length(chars, min = 1))]
    pub name: String,
    /// Which of the two it is.
    pub kind: ClusterResourceSetResourceKind,
}

/// Whether a ClusterResourceSet has been applied.
#[api]
pub struct ClusterResourceSetStatus {
    /// The generation of the object that this status is about.
    pub observed_generation: Option<i64>,
    /// Observations about the object.
    pub conditions: Vec<LegacyCondition>,
}
