//! The Cluster API kinds at v1beta2: the version to write new code against, and the hub of conversion.
//!
//! There is a module for each API group, and the kinds are also exported here. Structs gain fields as upstream's do,
//! so end each literal with `..Default::default()`. Each kind checks its bounds through `garde::Validate`.
//!
//! Operators also find the well-known [`labels`], [`annotations`], [`finalizers`] and [`secrets`] here, with helpers
//! for [`conditions`], for the [`relations`] between objects and for the provider [`contract`]. None of them does I/O.
//!
//! ```
//! use capikit::v1beta2::cluster::{Bootstrap, ContractVersionedObjectReference, Machine, MachineSpec};
//!
//! let machine = Machine {
//!     spec: MachineSpec {
//!         cluster_name: "edge".into(),
//!         bootstrap: Bootstrap { data_secret_name: Some("edge-0".into()), ..Default::default() },
//!         version: Some("v1.34.1".into()),
//!         infrastructure_ref: ContractVersionedObjectReference {
//!             api_group: "infrastructure.cluster.x-k8s.io".into(),
//!             kind: "OpenStackMachine".into(),
//!             name: "edge-0".into(),
//!             ..Default::default()
//!         },
//!         ..Default::default()
//!     },
//!     ..Default::default()
//! };
//!
//! let json = capikit::Json::new(&machine)?;
//! assert!(json.as_str().starts_with(r#"{"apiVersion":"cluster.x-k8s.io/v1beta2","kind":"Machine","#));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod addons;
pub mod annotations;
mod api_version;
pub mod bootstrap;
pub mod cluster;
pub mod conditions;
pub mod contract;
pub mod controlplane;
pub mod finalizers;
pub mod ipam;
pub mod labels;
mod named;
pub mod relations;
pub mod runtime;
pub mod secrets;
mod variables;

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
