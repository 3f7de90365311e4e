//! Where a Cluster keeps its overrides.

use capikit_meta::FieldPath;
use capikit_v1beta2::{Cluster, cluster::ClusterVariable};

use crate::rule::path;

/// What a list of overrides is for. Unlike its path, this stays the same when workers are reordered.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Owner<'a> {
    ControlPlane,
    Deployment(&'a str),
    Pool(&'a str),
}

impl Owner<'_> {
    /// The path of the overrides, if the owner is at this index of its list.
    fn path(&self, index: usize) -> FieldPath {
        let owner = match self {
            Self::ControlPlane => path("spec.topology.controlPlane"),
            Self::Deployment(_) => path("spec.topology.workers.machineDeployments").join(index),
            Self::Pool(_) => path("spec.topology.workers.machinePools").join(index),
        };
        owner.join("variables").join("overrides")
    }
}

/// Walks the lists, by `&` or by `&mut`.
macro_rules! lists {
    ($cluster:ident, $iter:ident, $($borrow:tt)+) => {{
        let mut lists = Vec::new();
        if let Some(topology) = $($borrow)+ $cluster.spec.topology {
            lists.extend(topology.control_plane.$iter().map(|plane| (Owner::ControlPlane, 0, $($borrow)+ plane.variables)));
            if let Some(workers) = $($borrow)+ topology.workers {
                for (index, worker) in workers.machine_deployments.$iter().enumerate() {
                    lists.push((Owner::Deployment(&worker.name), index, $($borrow)+ worker.variables));
                }
                for (index, worker) in workers.machine_pools.$iter().enumerate() {
                    lists.push((Owner::Pool(&worker.name), index, $($borrow)+ worker.variables));
                }
            }
        }
        lists.into_iter().filter_map(|(owner, index, variables)| {
            let list = $($borrow)+ variables.$iter().next()?.overrides[..];
            let at = owner.path(index);
            Some((owner, at, list))
        })
    }};
}

pub(super) fn of(cluster: &Cluster) -> impl Iterator<Item = (Owner<'_>, FieldPath, &[ClusterVariable])> {
    lists!(cluster, iter, &)
}

pub(super) fn of_mut(cluster: &mut Cluster) -> impl Iterator<Item = (Owner<'_>, FieldPath, &mut [ClusterVariable])> {
    lists!(cluster, iter_mut, &mut)
}
