//! The one list of which kind exists at which version.

use capikit_meta::{Kind, convert::Converted};
use capikit_placement::Topology;
use capikit_v1alpha3::{self as v1alpha3, exp};
use capikit_v1alpha4 as v1alpha4;
use capikit_v1beta1::{self as v1beta1, ipam::v1alpha1 as ipam_v1alpha1, runtime as runtime_v1alpha1};
use capikit_v1beta2 as hub;

use crate::{
    document::read_whole,
    error::unwritable,
    table::{Family, Retired, Scheme, VersionInfo},
};

macro_rules! kinds {
    ($($kind:ident: $($spoke:ident)*,)*) => {
        Scheme::default()$(.with(Family::<hub::$kind>::default()$(.spoke::<$spoke::$kind>())*))*
    };
}

impl Scheme {
    /// Every kind of Cluster API, at every version, and Topology.
    pub fn cluster_api() -> Self {
        let mut scheme = kinds! {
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
        for kind in &mut scheme.kinds {
            kind.provider = Some(provider(kind.hub().group()));
        }
        for pool in scheme.kinds.iter_mut().filter(|kind| *kind.hub() == hub::MachinePool::DEFINITION) {
            pool.retired = Some(experimental_machine_pool());
        }
        scheme.with(Family::<Topology>::default())
    }
}

/// The upstream provider that installs the CRDs of an API group, as clusterctl names it in labels.
fn provider(group: &str) -> &'static str {
    match group {
        "bootstrap.cluster.x-k8s.io" => "bootstrap-kubeadm",
        "controlplane.cluster.x-k8s.io" => "control-plane-kubeadm",
        _ => "cluster-api",
    }
}

/// The MachinePool of the experimental group, which becomes that of v1alpha3, the oldest version.
fn experimental_machine_pool() -> Retired {
    let move_to_new_group = |json: &str, api_version: &str| {
        let Converted { object, report } = read_whole::<exp::MachinePool>(json)?.into_new_group(api_version);
        Ok(Converted { object: serde_json::to_string(&object).map_err(unwritable)?, report })
    };
    Retired { info: VersionInfo::new::<exp::MachinePool>(0), move_to_new_group }
}
