//! Kinds: the types at the root of an object, and what their CRDs say about them.

mod definition;
pub(crate) mod root;

use k8s_openapi::{Metadata, apimachinery::pkg::apis::meta::v1::ObjectMeta};
use schemars::JsonSchema;
use serde::{de::DeserializeOwned, ser::SerializeMap};

pub use self::definition::{Column, Definition};
use crate::field::Object;

/// One kind at one API version. Every `Kind` works as the `K` of `kube::Api<K>`.
///
/// Only [`kind!`](crate::kind!) implements it. Each is also `Clone`, `Default`, `PartialEq` and `Serialize`.
pub trait Kind:
    Object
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

    /// Writes the entries that follow `metadata`.
    #[doc(hidden)]
    fn write_body<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error>;
}
