//! The one list of which kind exists at which version.

use capikit_meta::Kind;
use capikit_placement::Topology;
use capikit_v1alpha3 as v1alpha3;
use capikit_v1alpha4 as v1alpha4;
use capikit_v1beta1::{self as v1beta1, ipam::v1alpha1 as ipam_v1alpha1, runtime as runtime_v1alpha1};
use capikit_v1beta2 as hub;

use crate::{Family, Scheme, convert::Retired};

macro_rules! kinds {
    ($($kind:ident: $($spoke:ident)*,)*) => {
        Scheme::default()$(.with(Family::<hub::$kind>::default()$(.spoke::<$spoke::$kind>())*))*
    };
}

impl Scheme {
    /// Every kind of Cluster API, at every version, and Topology.
    pub fn cluster_api() -> Self {
        let scheme = kinds! {
            Cluster: v1alpha3 v1alpha4 v1beta1,
            ClusterClass: v1alpha4 v1beta1,
            Machine: v1alpha3 v1alpha4 v1beta1,
            MachineSet: v1alpha3 v1alpha4 v1beta1,
            MachineDeployment: v1alpha3 v1alpha4 v1beta1,
            MachinePool: v1alpha3 v1alpha4 v1beta1,
            MachineHealthCheck: v1alpha3 v1alpha4 v1beta1,
            MachineDrainRule: v1beta1,
            ClusterResourceSet: v1alpha3 v1alpha4 v1beta1,
            ClusterResourceSetBinding: v1alpha3 v1alpha4 v1beta1,
            KubeadmConfig: v1alpha3 v1alpha4 v1beta1,
            KubeadmConfigTemplate: v1alpha3 v1alpha4 v1beta1,
            KubeadmControlPlane: v1alpha3 v1alpha4 v1beta1,
            KubeadmControlPlaneTemplate: v1alpha4 v1beta1,
            IPAddress: ipam_v1alpha1 v1beta1,
            IPAddressClaim: ipam_v1alpha1 v1beta1,
            ExtensionConfig: runtime_v1alpha1,
        };
        let mut scheme = scheme.with(Family::<Topology>::default());
        for pool in scheme.kinds.iter_mut().filter(|kind| *kind.hub() == hub::MachinePool::DEFINITION) {
            pool.retired = Some(Retired::machine_pool());
        }
        scheme
    }
}
