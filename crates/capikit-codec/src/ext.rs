//! Methods that capikit's own crates need on public types of capikit-meta.
//!
//! capikit-meta implements these traits. Only a crate that imports one can call its methods, so they are no part of
//! the stable API.

use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceSubresources;
use serde_json::Value;

/// What the `Context` of a conversion step offers beyond its public methods.
pub trait ContextExt {
    /// Going down: the API version at which the caller's resolver refers to a kind, if it knows one.
    fn resolve_version(&self, group: &str, kind: &str) -> Option<&str>;

    /// Going down: the version that the object is converted to, without its group.
    fn target_version(&self) -> &str;

    /// Going down: writes a value at this field of the conversion annotation, whatever the hub's type holds there.
    ///
    /// The usual value is `null`, which says that the field was unset although going up would invent a value.
    fn override_saved(&self, value: Value);

    /// Going up: whether the object has a conversion annotation.
    fn has_annotation(&self) -> bool;

    /// Going up: what the annotation holds at this field. The first call parses the annotation a second time.
    fn saved_value(&self) -> Option<&Value>;

    /// Going up: whether the annotation holds `null` at this field.
    ///
    /// Few annotations contain `null` anywhere, and only those are parsed a second time.
    fn was_unset(&self) -> bool;
}

/// What the `Definition` of a kind offers beyond its public methods.
pub trait DefinitionExt {
    /// Whether the kind serves `/scale`.
    fn is_scalable(&self) -> bool;

    /// The subresources that the kind's CRD declares, given whether its schema has a `status`.
    fn subresources(&self, has_status_field: bool) -> CustomResourceSubresources;
}
