//! `ipam.cluster.x-k8s.io/v1alpha1`, which differs from v1beta1 only in what a claim lacks.

use capikit_meta::{api, kind};
use capikit_v1beta2 as hub;

pub use super::ip_address::{IPAddressSpec, LocalObjectReference, TypedLocalObjectReference};
use crate::cluster::LegacyCondition;

const API_VERSION: &str = "ipam.cluster.x-k8s.io/v1alpha1";

kind! {
    /// An address that a pool has handed out for a claim.
    pub struct IPAddress { spec: IPAddressSpec }

    const DEFINITION = hub::IPAddress::DEFINITION.at(API_VERSION).columns(hub::IPAddress::DEFINITION.columns);
}

kind! {
    /// A request to a pool for one IP address.
    pub struct IPAddressClaim { spec: IPAddressClaimSpec, status: IPAddressClaimStatus }

    const DEFINITION = hub::IPAddressClaim::DEFINITION.at(API_VERSION).columns(hub::IPAddressClaim::DEFINITION.columns);
}

/// Which pool is asked. The cluster is named by the label `cluster.x-k8s.io/cluster-name`.
#[api]
pub struct IPAddressClaimSpec {
    /// The pool that the address comes from.
    pub pool_ref: TypedLocalObjectReference,
}

/// The answer to a claim.
#[api]
pub struct IPAddressClaimStatus {
    /// The IPAddress that was handed out.
    pub address_ref: Option<LocalObjectReference>,
    /// Observations about the object.
    pub conditions: Vec<LegacyCondition>,
}
