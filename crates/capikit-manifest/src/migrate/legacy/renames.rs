//! Updates the names that changed when Cluster API moved from `cluster.k8s.io` to `cluster.x-k8s.io`.

use capikit_v1beta2::labels;
use capikit_yaml::Node;

/// The old and the new prefix of each label key, annotation key, finalizer and API version that was renamed.
const RENAMED: [(&str, &str); 8] = [
    ("cluster.k8s.io/v1alpha1", "cluster.x-k8s.io/v1alpha2"),
    ("cluster.k8s.io/cluster-name", labels::CLUSTER_NAME),
    ("cluster.k8s.io/delete-machine", "cluster.x-k8s.io/delete-machine"),
    ("cluster.k8s.io/machine", "cluster.x-k8s.io/machine"),
    ("cluster.cluster.k8s.io", "cluster.cluster.x-k8s.io"),
    ("machine.cluster.k8s.io", "machine.cluster.x-k8s.io"),
    ("machine.cluster.x-k8s.io.io/", "machine.cluster.x-k8s.io/"),
    ("machinedeployment.clusters.k8s.io/", "machinedeployment.clusters.x-k8s.io/"),
];

/// Replaces the old prefixes in all keys and strings of a tree.
pub(super) fn apply(node: &mut Node) {
    let renamed = |text: &str| RENAMED.iter().find_map(|(old, new)| Some(format!("{new}{}", text.strip_prefix(old)?)));
    if let Some(new) = node.as_str().and_then(renamed) {
        node.value = Node::from(&*new).value;
    }
    if node.is_map() {
        node.entries_mut().edit(|entries| {
            for entry in entries {
                entry.key = renamed(&entry.key).map_or_else(|| entry.key.clone(), Into::into);
            }
        });
    }
    node.children_mut().for_each(apply);
}
