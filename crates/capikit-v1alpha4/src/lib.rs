//! The Cluster API kinds at v1alpha4, and their conversion to and from v1beta2.
//!
//! Cluster API removed this version in v1.13. Where a struct did not change shape, that of a later version is exported
//! again.
//!
//! ```
//! use capikit::convert::Spoke;
//! use capikit::v1alpha4::{Machine, cluster::MachineSpec};
//!
//! let spec = MachineSpec { node_drain_timeout: Some("2m".parse()?), ..Default::default() };
//! let hub = Machine { spec, ..Default::default() }.into_hub()?.object;
//! assert_eq!(hub.spec.deletion.unwrap().node_drain_timeout_seconds, Some(120));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod addons;
mod api_version;
pub mod bootstrap;
pub mod cluster;
pub mod controlplane;
mod convert;

pub use self::{
    addons::{ClusterResourceSet, ClusterResourceSetBinding},
    bootstrap::{KubeadmConfig, KubeadmConfigTemplate},
    cluster::{Cluster, ClusterClass, Machine, MachineDeployment, MachineHealthCheck, MachinePool, MachineSet},
    controlplane::{KubeadmControlPlane, KubeadmControlPlaneTemplate},
};
