//! The rules of each kind. The id `machineset/selector-valid` is `fn selector_valid`, in the list of MachineSet.

mod addons;
mod cluster;
mod cluster_class;
mod control_plane;
mod extension_config;
mod gates;
mod ipam;
mod kubeadm_config;
mod machines;
mod placement;
mod skew;

use capikit_placement::Topology;
use capikit_v1beta2::*;

use crate::{
    feature_gates::FeatureGates,
    pipeline::{AnyPipeline, Pipeline},
};

pub(crate) fn all(gates: FeatureGates) -> Vec<Box<dyn AnyPipeline>> {
    macro_rules! pipelines {
        ($($kind:ident)*) => { vec![$(Pipeline::<$kind>::boxed(gates)),*] };
    }
    pipelines! {
        Cluster ClusterClass Machine MachineSet MachineDeployment MachinePool MachineHealthCheck MachineDrainRule
        ClusterResourceSet ClusterResourceSetBinding KubeadmConfig KubeadmConfigTemplate KubeadmControlPlane
        KubeadmControlPlaneTemplate IPAddress IPAddressClaim ExtensionConfig Topology
    }
}
