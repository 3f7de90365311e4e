//! Helpers that take a Cluster and find its topology, its ClusterClass, and its control plane with the versions that it
//! runs.

use std::sync::Arc;

use capikit_class::field::non_empty;
use capikit_meta::Kind;
use capikit_v1beta2::{Cluster, ClusterClass, cluster::Topology};

use crate::{
    check::Check,
    lookup::{Related, TypedRelated},
};

/// The Cluster's managed topology. An empty one counts as none.
pub(crate) fn topology(cluster: &Cluster) -> Option<&Topology> {
    non_empty(&cluster.spec.topology)
}

/// The class that a Cluster's topology names, if the lookup has it.
pub(crate) fn class_of<K: Kind>(cluster: &Cluster, check: &Check<'_, K>) -> Option<TypedRelated<ClusterClass>> {
    let class = &cluster.spec.topology.as_ref()?.class_ref;
    check.get(
        class.namespace.as_deref().filter(|namespace| !namespace.is_empty()).unwrap_or(check.namespace),
        &class.name,
    )
}

/// The control plane, which may be of any provider's kind.
pub(crate) fn find_control_plane<K: Kind>(cluster: &Cluster, check: &Check<'_, K>) -> Option<Arc<Related>> {
    let target = non_empty(&cluster.spec.control_plane_ref)?;
    check.get_any(&target.api_group, &target.kind, check.namespace, &target.name)
}

/// The versions that a control plane runs, oldest first: `status.versions`, or else the older `status.version`.
pub(crate) fn running_versions(plane: &Related) -> Vec<&str> {
    let status = &plane.json()["status"];
    match status["versions"].as_array() {
        Some(entries) if !entries.is_empty() => {
            entries.iter().map(|entry| entry["version"].as_str().unwrap_or_default()).collect()
        }
        _ => Vec::from_iter(status["version"].as_str().filter(|text| !text.is_empty())),
    }
}
