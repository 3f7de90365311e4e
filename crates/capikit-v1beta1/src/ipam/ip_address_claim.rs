//! The IPAddressClaim kind, and the structs inside it.

use capikit_meta::{api, kind};
use capikit_v1beta2 as hub;

use super::ip_address::{LocalObjectReference, TypedLocalObjectReference};
use crate::{
    api_version,
    cluster::{LegacyCondition, V1Beta2ConditionsStatus},
};

kind! {
    /// A request to a pool for one IP address.
    pub struct IPAddressClaim { spec: IPAddressClaimSpec, status: IPAddressClaimStatus }

    const DEFINITION = hub::IPAddressClaim::DEFINITION.at(api_version::IPAM).columns(hub::IPAddressClaim::DEFINITION.columns);
}

/// Which pool is asked, and for which cluster. None of it can change.
#[api]
pub struct IPAddressClaimSpec {
    /// The Cluster that this belongs to, in the same namespace.
    #[garde(length(chars, min = 1, max = 63))]
    pub cluster_name: Option<String>,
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
    /// The status as v1beta2 defines it.
    pub v1beta2: Option<V1Beta2ConditionsStatus>,
}
