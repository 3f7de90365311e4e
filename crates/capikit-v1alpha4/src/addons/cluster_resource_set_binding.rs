//! The ClusterResourceSetBinding kind, and the structs inside it.

use capikit_meta::{Time, api, kind, kind::Column};
use capikit_v1beta2 as hub;
use capikit_v1beta2::addons::ClusterResourceSetResourceKind;

use crate::api_version;

kind! {
    /// The record of which ClusterResourceSets have been applied to one Cluster.
    pub struct ClusterResourceSetBinding { spec: ClusterResourceSetBindingSpec }

    const DEFINITION = hub::ClusterResourceSetBinding::DEFINITION.at(api_version::ADDONS)
        .status_subresource()
        .columns(&[
            Column::AGE,
        ]);
}

/// What has been applied to a Cluster.
#[api]
pub struct ClusterResourceSetBindingSpec {
    /// One entry for each ClusterResourceSet that matches.
    pub bindings: Vec<ResourceSetBinding>,
}

/// What one ClusterResourceSet has applied to a Cluster.
#[api]
pub struct ResourceSetBinding {
    /// The name of the set.
    pub cluster_resource_set_name: String,
    /// One entry for each of its Secrets and ConfigMaps.
    pub resources: Vec<ResourceBinding>,
}

/// The state of one Secret or ConfigMap on a Cluster.
#[api]
pub struct ResourceBinding {
    /// The name of the Secret or ConfigMap.
    #[garde(length(chars, min = 1))]
    pub name: String,
    /// Which of the two it is.
    pub kind: ClusterResourceSetResourceKind,
    /// A digest of the content that was applied, by which changes are noticed.
    pub hash: Option<String>,
    /// When it was last applied.
    pub last_applied_time: Option<Time>,
    /// Whether that succeeded.
    pub applied: bool,
}
