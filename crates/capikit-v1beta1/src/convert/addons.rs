//! Maps the fields of the kinds in `addons.cluster.x-k8s.io` to the hub.

use capikit_meta::{kit::Elided, mapping};
use capikit_v1beta2::addons as hub;

use crate::addons::*;

mapping! {
    #[kind]
    ClusterResourceSet => hub::ClusterResourceSet { spec, status as Elided }

    ClusterResourceSetSpec => hub::ClusterResourceSetSpec { cluster_selector, resources, strategy }

    ClusterResourceSetStatus => hub::ClusterResourceSetStatus {
        observed_generation,
        conditions => deprecated.v1beta1.conditions,
        v1beta2 => self,
    }

    #[kind]
    ClusterResourceSetBinding => hub::ClusterResourceSetBinding { spec }

    ClusterResourceSetBindingSpec => hub::ClusterResourceSetBindingSpec { bindings, cluster_name }
}
