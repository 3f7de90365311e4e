//! The ways in which objects point at each other.

use capikit_codec::patterns::{DNS_SUBDOMAIN, GROUP_VERSION, KIND};
use capikit_meta::api;

/// An object in the same namespace; its version follows from the contract labels on its CRD.
#[api]
pub struct ContractVersionedObjectReference {
    /// The API group of the object, without a version.
    #[garde(length(chars, min = 1, max = 253), pattern(DNS_SUBDOMAIN))]
    pub api_group: String,
    /// The kind of the object.
    #[garde(length(chars, min = 1, max = 63), pattern(KIND))]
    pub kind: String,
    /// The name of the object.
    #[garde(length(chars, min = 1, max = 253), pattern(DNS_SUBDOMAIN))]
    pub name: String,
}

/// A template in the same namespace, at a fixed version so that patches can rely on its fields.
#[api]
pub struct TemplateReference {
    /// The group and version in which to read the template.
    #[garde(length(chars, min = 1, max = 317), pattern(GROUP_VERSION))]
    pub api_version: String,
    /// The kind of the template.
    #[garde(length(chars, min = 1, max = 63), pattern(KIND))]
    pub kind: String,
    /// The name of the template.
    #[garde(length(chars, min = 1, max = 253), pattern(DNS_SUBDOMAIN))]
    pub name: String,
}

/// An object whose kind is clear from where the reference stands.
#[api]
pub struct NameReference {
    /// The name of the object.
    #[garde(length(chars, min = 1, max = 253), pattern(DNS_SUBDOMAIN))]
    pub name: String,
}
