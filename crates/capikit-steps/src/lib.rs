//! The conversion steps that more than one older API version needs, for the lines `field as Step` of their mappings.
//!
//! Each step converts between a field of the hub, v1beta2, and the form that the field had before.
//!
//! This crate is internal to capikit, and may change in any release.

mod bootstrap;
pub mod reason;
mod reference;
mod replicas;

pub use self::{
    bootstrap::{ArgValue, Args, ControlPlaneTimeout, OneEtcd, Taints, Volume},
    reference::{NodeReference, Reference},
    replicas::{AvailableCount, Ready, ReadyCount},
};
