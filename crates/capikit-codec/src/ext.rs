//! Methods that capikit's own crates need on public types of capikit-meta.
//!
//! capikit-meta implements these traits. Only a crate that imports one can call its methods, so they are no part of
//! the stable API.

use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::{CustomResourceDefinition, JSONSchemaProps};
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
pub trait DefinitionExt: Sized {
    /// Whether the kind serves `/scale`.
    fn is_scalable(&self) -> bool;

    /// Whether the definition lets this version be served.
    fn is_served(&self) -> bool;

    /// Whether the definition asks for this version to be the stored one.
    fn is_marked_as_stored(&self) -> bool;

    /// The CRD with the names and the scope of this definition, and with the given versions.
    ///
    /// Every served version is labelled as meeting `shared_contract`, besides the contracts that it names itself.
    fn crd(&self, versions: Vec<CrdVersion<'_, Self>>, shared_contract: Option<&str>) -> CustomResourceDefinition;
}

/// One version of a kind, and the part that it plays in a CRD.
#[derive(Debug)]
pub struct CrdVersion<'a, Definition> {
    /// What the kind declares at this version.
    pub definition: &'a Definition,
    /// The schema of its objects.
    pub schema: JSONSchemaProps,
    /// Whether the API server serves it.
    pub served: bool,
    /// Whether the API server stores objects at this version.
    pub storage: bool,
    /// Whether the stored version has taken its place. That makes it deprecated, unless its definition objects.
    pub superseded: bool,
}
