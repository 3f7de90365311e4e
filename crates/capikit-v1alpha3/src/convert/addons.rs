//! Maps the fields of the kinds in `addons.cluster.x-k8s.io` to the hub.

use capikit_meta::{kit::Elided, mapping};
use capikit_v1alpha4 as v1alpha4;
use capikit_v1beta1 as v1beta1;
use capikit_v1beta2::addons as hub;

use crate::addons::*;

mapping! {
    #[kind(v1beta1::ClusterResourceSet, v1alpha4::ClusterResourceSet)]
    ClusterResourceSet => hub::ClusterResourceSet { spec, status as Elided }

    #[kind(v1beta1::ClusterResourceSetBinding, v1alpha4::ClusterResourceSetBinding)]
    ClusterResourceSetBinding => hub::ClusterResourceSetBinding { spec }
}
