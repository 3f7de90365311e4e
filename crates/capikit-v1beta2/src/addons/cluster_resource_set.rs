//! The ClusterResourceSet kind, and the structs inside it.

use capikit_machinery::crd::columns;
use capikit_meta::{
    Condition, api, kind,
    kind::{Column, Definition},
    open_enum,
};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::LabelSelector;

use crate::{
    api_version,
    cluster::{DeprecatedStatus, V1Beta1ConditionsStatus},
};

kind! {
    /// Manifests that are applied to every Cluster with matching labels.
    pub struct ClusterResourceSet { spec: ClusterResourceSetSpec, status: ClusterResourceSetStatus }

    const DEFINITION = Definition::new(api_version::ADDONS, "ClusterResourceSet", "clusterresourcesets").columns(&[
        Column::condition("Applied", "ResourcesApplied"),
        columns::PAUSED,
        Column::AGE,
    ]);
}

/// What a ClusterResourceSet applies, and where.
#[api]
pub struct ClusterResourceSetSpec {
    /// The Clusters of the same namespace to apply to; it may not be empty, and cannot change.
    pub cluster_selector: LabelSelector,
    /// The Secrets and ConfigMaps that hold the manifests.
    #[garde(length(min = 1, max = 100))]
    #[api(required)]
    pub resources: Vec<ResourceRef>,
    /// Whether changes are applied again; `ApplyOnce` if unset.
    pub strategy: Option<ClusterResourceSetStrategy>,
}

/// A Secret or ConfigMap with manifests, in the same namespace.
#[api]
pub struct ResourceRef {
    /// The name of the Secret or ConfigMap.
    #[garde(length(chars, min = 1, max = 253))]
    pub name: String,
    /// Which of the two it is.
    pub kind: ClusterResourceSetResourceKind,
}

/// Whether a ClusterResourceSet has been applied.
#[api(non_empty)]
pub struct ClusterResourceSetStatus {
    /// Observations about the object, at most one of each type.
    #[garde(length(max = 32))]
    #[api(keys(r#type))]
    pub conditions: Vec<Condition>,
    /// The generation of the object that this status is about.
    #[garde(range(min = 1))]
    pub observed_generation: Option<i64>,
    /// What is kept for clients of v1beta1.
    pub deprecated: Option<DeprecatedStatus<V1Beta1ConditionsStatus>>,
}

open_enum! {
    /// The kinds that can hold manifests.
    pub enum ClusterResourceSetResourceKind {
        /// A Secret of the type `addons.cluster.x-k8s.io/resource-set`.
        Secret,
        /// Any ConfigMap.
        ConfigMap,
    }

    /// How often manifests are applied to a cluster.
    pub enum ClusterResourceSetStrategy {
        /// Once; later changes are ignored.
        ApplyOnce,
        /// Whenever they have changed.
        Reconcile,
    }
}
