//! The ClusterResourceSet kind, and the structs inside it.

use capikit_meta::{api, kind, kind::Column};
use capikit_v1beta2 as hub;
use capikit_v1beta2::addons::{ClusterResourceSetStrategy, ResourceRef};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::LabelSelector;

use crate::{
    api_version,
    cluster::{LegacyCondition, V1Beta2ConditionsStatus},
};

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
    #[garde(length(max = 100))]
    pub resources: Vec<ResourceRef>,
    /// Whether changes are applied again; `ApplyOnce` if unset.
    pub strategy: Option<ClusterResourceSetStrategy>,
}

/// Whether a ClusterResourceSet has been applied.
#[api]
pub struct ClusterResourceSetStatus {
    /// The generation of the object that this status is about.
    pub observed_generation: Option<i64>,
    /// Observations about the object.
    pub conditions: Vec<LegacyCondition>,
    /// The status as v1beta2 defines it.
    pub v1beta2: Option<V1Beta2ConditionsStatus>,
}
