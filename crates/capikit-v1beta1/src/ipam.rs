//! `ipam.cluster.x-k8s.io/v1beta1`: IP addresses handed out from pools.

mod ip_address;
mod ip_address_claim;
pub mod v1alpha1;

pub use self::{ip_address::*, ip_address_claim::*};
