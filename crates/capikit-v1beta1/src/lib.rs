//! The Cluster API kinds at v1beta1, and their conversion to and from v1beta2.
//!
//! The two groups whose old version is v1alpha1 are here too: [`runtime`] and [`ipam::v1alpha1`]. Where a struct did
//! not change shape, the one of v1beta2 is exported again.
//!
//! ```
//! use capikit::convert::{Spoke, TargetVersion};
//! use capikit::v1beta1::{Cluster, cluster::{ClusterSpec, Topology}};
//!
//! let topology = Topology { class: "quick-start".into(), version: "v1.34.1".into(), ..Default::default() };
//! let old = Cluster { spec: ClusterSpec { topology: Some(topology), ..Default::default() }, ..Default::default() };
//!
//! let hub = old.clone().into_hub()?.object;
//! assert_eq!(hub.spec.topology.as_ref().unwrap().class_ref.name, "quick-start");
//! assert_eq!(Cluster::from_hub(hub, &TargetVersion)?.object, old);
//! # Ok::<(), capikit::convert::Error>(())
//! ```

pub mod addons;
mod api_version;
pub mod bootstrap;
pub mod cluster;
pub mod controlplane;
mod convert;
pub mod ipam;
pub mod runtime;

pub use self::{
    addons::{ClusterResourceSet, ClusterResourceSetBinding},
    bootstrap::{KubeadmConfig, KubeadmConfigTemplate},
    cluster::{
        Cluster, ClusterClass, Machine, MachineDeployment, MachineDrainRule, MachineHealthCheck, MachinePool,
        MachineSet,
    },
    controlplane::{KubeadmControlPlane, KubeadmControlPlaneTemplate},
    ipam::{IPAddress, IPAddressClaim},
    runtime::ExtensionConfig,
};
