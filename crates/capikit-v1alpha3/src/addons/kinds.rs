//! The two kinds, whose content did not change on the way to v1alpha4.

use capikit_meta::kind;
use capikit_v1alpha4::addons::{ClusterResourceSetBindingSpec, ClusterResourceSetSpec, ClusterResourceSetStatus};
use capikit_v1beta2 as hub;

use crate::api_version;

kind! {
    /// Manifests that are applied to every Cluster with matching labels.
    pub struct ClusterResourceSet { spec: ClusterResourceSetSpec, status: ClusterResourceSetStatus }

    const DEFINITION = hub::ClusterResourceSet::DEFINITION.at(api_version::ADDONS);
}

kind! {
    /// The record of which ClusterResourceSets have been applied to one Cluster.
    pub struct ClusterResourceSetBinding { spec: ClusterResourceSetBindingSpec }

    const DEFINITION = hub::ClusterResourceSetBinding::DEFINITION.at(api_version::ADDONS).status_subresource();
}
