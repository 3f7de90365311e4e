//! The IPAddress kind, and the structs inside it.

use capikit_machinery::crd::columns;
use capikit_meta::{
    api, kind,
    kind::{Column, Definition},
};

use crate::{
    api_version,
    cluster::{ContractVersionedObjectReference, NameReference},
};

kind! {
    /// An address that a pool has handed out for a claim.
    pub struct IPAddress { spec: IPAddressSpec }

    const DEFINITION = Definition::new(api_version::IPAM, "IPAddress", "ipaddresses").columns(&[
        Column::string("Address", ".spec.address"),
        columns::POOL_NAME,
        columns::POOL_KIND,
        Column::AGE,
    ]);
}

/// An address, its network, and whose it is. None of it can change.
#[api]
pub struct IPAddressSpec {
    /// The IPAddressClaim that it answers.
    pub claim_ref: NameReference,
    /// The pool that the address comes from.
    pub pool_ref: ContractVersionedObjectReference,
    /// The IPv4 or IPv6 address.
    #[garde(length(chars, min = 1, max = 39))]
    pub address: String,
    /// The length of its network's prefix, in bits.
    #[garde(range(min = 0, max = 128))]
    pub prefix: i32,
    /// The router of that network.
    #[garde(length(chars, min = 1, max = 39))]
    pub gateway: Option<String>,
}
