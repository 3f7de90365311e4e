//! The ClusterResourceSetBinding kind, and the structs inside it.

use capikit_machinery::crd::columns;
use capikit_meta::{
    Time, api, kind,
    kind::{Column, Definition},
};

use super::cluster_resource_set::ClusterResourceSetResourceKind;
use crate::api_version;

kind! {
    /// The record of which ClusterResourceSets have been applied to one Cluster.
    pub struct ClusterResourceSetBinding { spec: ClusterResourceSetBindingSpec }

    const DEFINITION = Definition::new(api_version::ADDONS, "ClusterResourceSetBinding", "clusterresourcesetbindings").columns(&[
        columns::CLUSTER,
        Column::AGE,
    ]);
}

/// What has been applied to a Cluster.
#[api]
pub struct ClusterResourceSetBindingSpec {
    /// One entry for each ClusterResourceSet that matches.
    #[garde(length(max = 100))]
    pub bindings: Vec<ResourceSetBinding>,
    /// The Cluster that this belongs to, in the same namespace.
    #[garde(length(chars, min = 1, max = 63))]
    pub cluster_name: String,
}

/// What one ClusterResourceSet has applied to a Cluster.
#[api]
pub struct ResourceSetBinding {
    /// The name of the set.
    #[garde(length(chars, min = 1, max = 253))]
    pub cluster_resource_set_name: String,
    /// One entry for each of its Secrets and ConfigMaps.
    #[garde(length(max = 100))]
    pub resources: Vec<ResourceBinding>,
}

/// The state of one Secret or ConfigMap on a Cluster.
#[api]
pub struct ResourceBinding {
    /// The name of the Secret or ConfigMap.
    #[garde(length(chars, min = 1, max = 253))]
    pub name: String,
    /// Which of the two it is.
    pub kind: ClusterResourceSetResourceKind,
    /// A digest of the content that was applied, by which changes are noticed.
    #[garde(length(chars, min = 1, max = 256))]
    pub hash: Option<String>,
    /// When it was last applied.
    pub last_applied_time: Option<Time>,
    /// Whether that succeeded.
    pub applied: bool,
}
