//! Kinds: the types at the root of an object, and what their CRDs say about them.

mod column;
mod crd;
mod definition;
pub(crate) mod root;

use capikit_codec::{
    Object, Root,
    ext::{CrdVersion, DefinitionExt},
};
use k8s_openapi::{
    Metadata,
    apiextensions_apiserver::pkg::apis::apiextensions::v1::{CustomResourceDefinition, JSONSchemaProps},
    apimachinery::pkg::apis::meta::v1::ObjectMeta,
};
use kube_core::{ApiResource, GroupVersionKind};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;

pub use self::{column::Column, definition::Definition};

/// One kind at one API version. Every `Kind` works as the `K` of `kube::Api<K>`.
///
/// Only [`kind!`](crate::kind!) implements it. Each is also `Clone`, `Default`, `PartialEq` and `Serialize`.
pub trait Kind:
    Object
    + Root
    + Metadata<Ty = ObjectMeta>
    + DeserializeOwned
    + JsonSchema
    + garde::Validate<Context = ()>
    + std::fmt::Debug
    + Send
    + Sync
    + 'static
{
    /// Its names, columns and subresources.
    const DEFINITION: Definition;

    /// The type of its field `spec`, or `()` if it has none.
    type Spec;

    /// An object with this name and spec, and nothing else.
    fn new(name: impl Into<String>, spec: Self::Spec) -> Self;

    /// The CRD that serves and stores this version alone. `Scheme::crds` makes one with several versions.
    ///
    /// If a field's type declares a schema that no CRD can hold, the CRD's schema is only a description of that fault,
    /// and the API server refuses the CRD. `Scheme::crds` returns the same fault as an error.
    fn crd() -> CustomResourceDefinition {
        let schema = serde_json::from_value(Self::schema().published().into()).unwrap_or_else(|error| {
            let description = Some(format!("The schema does not fit into a CRD: {error}"));
            JSONSchemaProps { description, ..JSONSchemaProps::default() }
        });
        let definition = &Self::DEFINITION;
        definition.crd(vec![CrdVersion { definition, schema, served: true, storage: true, superseded: false }], None)
    }

    /// What `kube::Api<DynamicObject>` needs to reach objects of this kind at this version.
    fn api_resource() -> ApiResource {
        let definition = Self::DEFINITION;
        let gvk = GroupVersionKind::gvk(definition.group(), definition.version(), definition.kind);
        ApiResource::from_gvk_with_plural(&gvk, definition.plural)
    }
}
