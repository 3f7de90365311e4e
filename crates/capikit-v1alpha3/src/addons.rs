//! `addons.cluster.x-k8s.io/v1alpha3`: resources applied to workload clusters.

mod kinds;

pub use capikit_v1alpha4::addons::{
    ClusterResourceSetBindingSpec, ClusterResourceSetSpec, ClusterResourceSetStatus, ResourceBinding, ResourceRef,
    ResourceSetBinding,
};
pub use capikit_v1beta2::addons::{ClusterResourceSetResourceKind, ClusterResourceSetStrategy};

pub use self::kinds::*;
