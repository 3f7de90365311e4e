//! The ClusterResourceSetBinding kind, and the structs inside it.

use capikit_meta::{api, kind, kind::Column};
use capikit_v1beta2 as hub;
use capikit_v1beta2::addons::ResourceSetBinding;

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
    #[garde(length(max = 100))]
    pub bindings: Vec<ResourceSetBinding>,
    /// The Cluster that this belongs to, in the same namespace.
    #[garde(length(chars, min = 1, max = 63))]
    pub cluster_name: Option<String>,
}
