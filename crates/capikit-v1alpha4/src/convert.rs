//! Where each field of v1alpha4 lives in the hub. v1alpha3 reuses the steps that are public here.

mod addons;
mod bootstrap;
mod cluster;
mod controlplane;
mod quirks;

pub use self::{
    cluster::FailureDomains,
    quirks::{AvailableCount, OneEtcd, ReadyCount, Taints},
};
