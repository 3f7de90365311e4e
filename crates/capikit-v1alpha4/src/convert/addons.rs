//! Maps the fields of the kinds in `addons.cluster.x-k8s.io` to the hub.

use capikit_meta::{kit::Elided, mapping};
use capikit_v1beta1 as v1beta1;
use capikit_v1beta2::addons as hub;

use crate::addons::*;

mapping! {
    #[kind(v1beta1::ClusterResourceSet)]
    ClusterResourceSet => hub::ClusterResourceSet { spec, status as Elided }

    ClusterResourceSetSpec => hub::ClusterResourceSetSpec { cluster_selector, resources, strategy }

    ResourceRef => hub::ResourceRef { name, kind }

    ClusterResourceSetStatus => hub::ClusterResourceSetStatus {
        observed_generation,
        conditions => deprecated.v1beta1.conditions,
    }

    #[kind(v1beta1::ClusterResourceSetBinding)]
    ClusterResourceSetBinding => hub::ClusterResourceSetBinding { spec }

    ClusterResourceSetBindingSpec => hub::ClusterResourceSetBindingSpec { bindings }

    ResourceSetBinding => hub::ResourceSetBinding { cluster_resource_set_name, resources }

    ResourceBinding => hub::ResourceBinding { name, kind, hash, last_applied_time, applied }
}
