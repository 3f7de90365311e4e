//! The contracts between Cluster API and its providers.
//!
//! A provider puts these structs in its own kinds, where the contract expects them:
//!
//! | Field | Type |
//! | --- | --- |
//! | `spec.controlPlaneEndpoint` | [`APIEndpoint`] |
//! | `status.initialization` | [`InfrastructureInitialization`], [`BootstrapInitialization`], and so on |
//! | `status` of a machine pool, flattened | [`MachinePoolProvisioning`] |
//! | `status.failureDomains` | A list of [`FailureDomain`] |
//! | `status.addresses` | A list of [`MachineAddress`] |
//!
//! Whoever follows a reference to a provider's object finds its version with [`CrdVersions`], and reads it as an
//! [`InfrastructureCluster`], [`InfrastructureMachine`], [`InfrastructureMachinePool`], [`BootstrapConfig`] or
//! [`ControlPlane`].
//!
//! ```
//! use capikit::v1beta2::contract::{Contract, ControlPlane};
//!
//! let object: capikit::Json = capikit::from_json(r#"{"status": {"initialized": true, "ready": false}}"#)?;
//! assert!(ControlPlane::read(&object, Contract::V1Beta1)?.initialized);
//! assert!(!ControlPlane::read(&object, Contract::V1Beta2)?.initialized);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod fields;
mod initialization;
mod readers;
mod references;
mod versions;

pub use self::{
    initialization::{
        BootstrapInitialization, ControlPlaneInitialization, InfrastructureInitialization, MachinePoolProvisioning,
    },
    readers::{
        BootstrapConfig, ControlPlane, Health, InfrastructureCluster, InfrastructureMachine, InfrastructureMachinePool,
    },
    versions::{Contract, CrdVersions, ResolveError},
};
#[doc(no_inline)]
pub use crate::cluster::{APIEndpoint, FailureDomain, MachineAddress, MachineAddressType};
