//! The Cluster API kinds at v1alpha3, and their conversion to and from v1beta2.
//!
//! Cluster API removed this version in v1.13. Where a struct did not change shape, that of a later version is exported
//! again. [`exp`] has the MachinePool of the retired experimental group.
//!
//! ```
//! use capikit::convert::Spoke;
//! use capikit::v1alpha3::{Machine, cluster::{Bootstrap, MachineSpec}};
//!
//! let bootstrap = Bootstrap { data: Some("#cloud-config".into()), ..Default::default() };
//! let converted = Machine { spec: MachineSpec { bootstrap, ..Default::default() }, ..Default::default() }.into_hub()?;
//!
//! let loss = &converted.report.losses[0];
//! assert_eq!(loss.path.to_string(), "spec.bootstrap.data");
//! assert_eq!(loss.value, None, "bootstrap data is a secret");
//! # Ok::<(), capikit::convert::Error>(())
//! ```

pub mod addons;
mod api_version;
pub mod bootstrap;
pub mod cluster;
pub mod controlplane;
mod convert;
pub mod exp;

pub use self::{
    addons::{ClusterResourceSet, ClusterResourceSetBinding},
    bootstrap::{KubeadmConfig, KubeadmConfigTemplate},
    cluster::{Cluster, Machine, MachineDeployment, MachineHealthCheck, MachinePool, MachineSet},
    controlplane::KubeadmControlPlane,
};
