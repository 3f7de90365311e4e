//! `ipam.cluster.x-k8s.io/v1beta2`: IP addresses handed out from pools.

mod ip_address;
mod ip_address_claim;

pub use self::{ip_address::*, ip_address_claim::*};
