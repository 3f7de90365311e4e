//! Finds the lists in which a Cluster overrides variables for its control plane and for single workers.

use capikit_meta::FieldPath;
use capikit_v1beta2::{Cluster, cluster::ClusterVariable};

use crate::groups::GroupKind;

/// The kind and name of the group that overrides are for. Unlike its path, this survives a reordering of the workers.
pub type GroupId<'a> = (GroupKind, &'a str);

/// The body of [`lists`] and [`lists_mut`], which differ only in how they borrow.
macro_rules! collect_lists {
    ($cluster:ident, $iter:ident, $($borrow:tt)+) => {{
        let mut lists = Vec::new();
        if let Some(topology) = $($borrow)+ $cluster.spec.topology {
            if let Some(plane) = $($borrow)+ topology.control_plane {
                lists.push(((GroupKind::ControlPlane, ""), None, $($borrow)+ plane.variables));
            }
            if let Some(workers) = $($borrow)+ topology.workers {
                for (index, worker) in workers.machine_deployments.$iter().enumerate() {
                    lists.push(((GroupKind::MachineDeployment, worker.name.as_str()), Some(index), $($borrow)+ worker.variables));
                }
                for (index, worker) in workers.machine_pools.$iter().enumerate() {
                    lists.push(((GroupKind::MachinePool, worker.name.as_str()), Some(index), $($borrow)+ worker.variables));
                }
            }
        }
        lists.into_iter().filter_map(|(group, index, variables)| {
            let list = $($borrow)+ variables.$iter().next()?.overrides[..];
            let owner = group.0.path_in(&["spec", "topology"]).join_all(index);
            Some((group, owner.join("variables").join("overrides"), list))
        })
    }};
}

/// Each list of overrides, with the group that it is for and its path.
pub fn lists(cluster: &Cluster) -> impl Iterator<Item = (GroupId<'_>, FieldPath, &[ClusterVariable])> {
    collect_lists!(cluster, iter, &)
}

/// Like [`lists`], for changing them.
pub fn lists_mut(cluster: &mut Cluster) -> impl Iterator<Item = (GroupId<'_>, FieldPath, &mut [ClusterVariable])> {
    collect_lists!(cluster, iter_mut, &mut)
}
