//! Helpers that take a Cluster and find its topology, its ClusterClass, and its control plane with the versions that it
//! runs.

use std::sync::Arc;

use capikit_class::field::non_empty;
use capikit_meta::Kind;
use capikit_v1beta2::{Cluster, ClusterClass, cluster::Topology};
use serde_json::Value;

use crate::{
    check::Check,
    related::{Related, TypedRelated},
};

/// The Cluster's managed topology. An empty one counts as none.
pub(crate) fn topology(cluster: &Cluster) -> Option<&Topology> {
    non_empty(&cluster.spec.topology)
}

/// The class that a Cluster's topology names, if the lookup has it.
pub(crate) fn class_of<K: Kind>(cluster: &Cluster, check: &Check<'_, K>) -> Option<TypedRelated<ClusterClass>> {
    let class = &cluster.spec.topology.as_ref()?.class_ref;
    find_class(class.namespace.as_deref(), &class.name, check)
}

/// The class that a `classRef` with this namespace and name stands for.
pub(crate) fn find_class<K: Kind>(
    namespace: Option<&str>,
    name: &str,
    check: &Check<'_, K>,
) -> Option<TypedRelated<ClusterClass>> {
    check.get(namespace.filter(|namespace| !namespace.is_empty()).unwrap_or(check.namespace), name)
}

/// The control plane, which may be of any provider's kind.
pub(crate) fn find_control_plane<K: Kind>(cluster: &Cluster, check: &Check<'_, K>) -> Option<Arc<Related>> {
    let target = non_empty(&cluster.spec.control_plane_ref)?;
    check.get_any(&target.api_group, &target.kind, check.namespace, &target.name)
}

/// The versions that a control plane runs, oldest first: `status.versions`, or else the older `status.version`.
pub(crate) fn running_versions(plane: &Value) -> Vec<&str> {
    let status = &plane["status"];
    match status["versions"].as_array() {
        Some(entries) if !entries.is_empty() => {
            entries.iter().map(|entry| entry["version"].as_str().unwrap_or_default()).collect()
        }
        _ => Vec::from_iter(status["version"].as_str().filter(|text| !text.is_empty())),
    }
}
