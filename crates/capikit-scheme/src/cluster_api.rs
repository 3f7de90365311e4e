//! The one list of which kind exists at which version.

use capikit_v1beta1::{self as v1beta1, ipam::v1alpha1};
use capikit_v1beta2 as hub;

use crate::{Scheme, table::Versions};

macro_rules! kinds {
    ($($kind:ident: $($spoke:ident)*,)*) => {
        vec![$(Versions::<hub::$kind>::new()$(.spoke::<$spoke::$kind>())*.finish()),*]
    };
}

impl Scheme {
    /// Every kind of Cluster API, at every version.
    pub fn cluster_api() -> Self {
        use capikit_v1beta1::runtime as runtime_v1alpha1;

        let kinds = kinds! {
            Cluster: v1beta1,
            ClusterClass: v1beta1,
            Machine: v1beta1,
            MachineSet: v1beta1,
            MachineDeployment: v1beta1,
            MachinePool: v1beta1,
            MachineHealthCheck: v1beta1,
            MachineDrainRule: v1beta1,
            ClusterResourceSet: v1beta1,
            ClusterResourceSetBinding: v1beta1,
            KubeadmConfig: v1beta1,
            KubeadmConfigTemplate: v1beta1,
            KubeadmControlPlane: v1beta1,
            KubeadmControlPlaneTemplate: v1beta1,
            IPAddress: v1alpha1 v1beta1,
            IPAddressClaim: v1alpha1 v1beta1,
            ExtensionConfig: runtime_v1alpha1,
        };
        Self { kinds }
    }
}
