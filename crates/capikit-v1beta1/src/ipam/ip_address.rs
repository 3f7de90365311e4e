//! The IPAddress kind, and the structs inside it.

use capikit_meta::{api, kind};
use capikit_v1beta2 as hub;

use crate::api_version;

kind! {
    /// An address that a pool has handed out for a claim.
    pub struct IPAddress { spec: IPAddressSpec }

    const DEFINITION = hub::IPAddress::DEFINITION.at(api_version::IPAM).columns(hub::IPAddress::DEFINITION.columns);
}

/// An address, its network, and whose it is. None of it can change.
#[api]
pub struct IPAddressSpec {
    /// The IPAddressClaim that it answers.
    pub claim_ref: LocalObjectReference,
    /// The pool that the address comes from.
    pub pool_ref: TypedLocalObjectReference,
    /// The IPv4 or IPv6 address.
    #[garde(length(chars, min = 1, max = 39))]
    pub address: String,
    /// The length of its network's prefix, in bits.
    #[api(any_width)]
    pub prefix: i32,
    /// The router of that network.
    #[garde(length(chars, min = 1, max = 39))]
    pub gateway: Option<String>,
}

/// An object in the same namespace, whose kind is clear from where the reference stands.
#[api(atomic)]
pub struct LocalObjectReference {
    /// The name of the object.
    #[api(default_value(""))]
    pub name: Option<String>,
}

/// An object of any kind in the same namespace.
#[api(atomic)]
pub struct TypedLocalObjectReference {
    /// The API group of the object; the core group if unset.
    pub api_group: Option<String>,
    /// The kind of the object.
    pub kind: String,
    /// The name of the object.
    pub name: String,
}
