//! Kinds: the types at the root of an object, and what their CRDs say about them.

mod definition;
pub(crate) mod root;

use capikit_codec::{Object, Root};
use k8s_openapi::{Metadata, apimachinery::pkg::apis::meta::v1::ObjectMeta};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;

pub use self::definition::{Column, Definition};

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
}
