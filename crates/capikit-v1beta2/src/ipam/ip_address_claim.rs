//! The IPAddressClaim kind, and the structs inside it.

use capikit_machinery::crd::columns;
use capikit_meta::{
    Condition, api, kind,
    kind::{Column, Definition},
};

use crate::{
    api_version,
    cluster::{ContractVersionedObjectReference, DeprecatedStatus, NameReference, V1Beta1ConditionsStatus},
};

kind! {
    /// A request to a pool for one IP address.
    pub struct IPAddressClaim { spec: IPAddressClaimSpec, status: IPAddressClaimStatus }

    const DEFINITION = Definition::new(api_version::IPAM, "IPAddressClaim", "ipaddressclaims").columns(&[
        columns::POOL_NAME,
        columns::POOL_KIND,
        Column::AGE,
    ]);
}

/// Which pool is asked, and for which cluster. None of it can change.
#[api]
pub struct IPAddressClaimSpec {
    /// The Cluster that this belongs to, in the same namespace.
    #[garde(length(chars, min = 1, max = 63))]
    pub cluster_name: Option<String>,
    /// The pool that the address comes from.
    pub pool_ref: ContractVersionedObjectReference,
}

/// The answer to a claim.
#[api(non_empty)]
pub struct IPAddressClaimStatus {
    /// Observations about the object, at most one of each type.
    #[garde(length(max = 32))]
    #[api(keys(r#type))]
    pub conditions: Vec<Condition>,
    /// The IPAddress that was handed out.
    pub address_ref: Option<NameReference>,
    /// What is kept for clients of v1beta1.
    pub deprecated: Option<DeprecatedStatus<V1Beta1ConditionsStatus>>,
}
