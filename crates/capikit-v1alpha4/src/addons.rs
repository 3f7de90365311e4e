//! `addons.cluster.x-k8s.io/v1alpha4`: resources applied to workload clusters.

mod cluster_resource_set;
mod cluster_resource_set_binding;

pub use capikit_v1beta2::addons::{ClusterResourceSetResourceKind, ClusterResourceSetStrategy};

pub use self::{cluster_resource_set::*, cluster_resource_set_binding::*};
