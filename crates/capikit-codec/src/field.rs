//! The traits that make a Rust type a field of an API object: it can be read, written and described by a schema.

use k8s_openapi::Resource;
use serde::{Deserializer, Serialize, de::MapAccess, ser::SerializeMap};

use crate::schema::Node;

/// A type that an `#[api]` struct can hold.
pub trait Field: Clone + Default + PartialEq + Serialize {
    /// Whether this is Go's zero value: `""`, `0`, `false`, or a collection or struct with nothing in it.
    fn is_blank(&self) -> bool;

    /// Whether writing leaves this value out, because it is unset, or blank in a way that no schema accepts.
    fn is_omitted(&self) -> bool {
        false
    }

    /// Reads into `self`, which holds the default value. `null` leaves that default in place.
    ///
    /// Reading in place keeps the code for each struct down to one `match`, and large structs off the stack.
    fn read<'de, D: Deserializer<'de>>(&mut self, input: D) -> Result<(), D::Error>;

    /// The schema as a CRD states it: inline, and never nullable.
    fn schema() -> Node;
}

/// A [`Field`] that is a JSON object with fixed keys.
pub trait Object: Field {
    /// Reads the value of one key, or skips it if the key is unknown.
    fn read_entry<'de, A: MapAccess<'de>>(&mut self, key: &str, map: &mut A) -> Result<(), A::Error>;
}

/// The root struct of a kind, with `metadata`, `spec` and perhaps `status`.
pub trait Root: Object {
    /// Writes the entries that follow `metadata`. Conversion writes the metadata itself, because it keeps that as text.
    fn write_body<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error>;
}

/// Writes the entries `apiVersion` and `kind`.
pub fn write_header<K: Resource, M: SerializeMap>(map: &mut M) -> Result<(), M::Error> {
    map.serialize_entry("apiVersion", K::API_VERSION)?;
    map.serialize_entry("kind", K::KIND)
}

/// Implements `Deserialize` and `JsonSchema` through [`Field`]. The brackets hold the generic parameters of the type.
#[macro_export]
macro_rules! impl_deserialize_and_schema {
    ([$($generics:tt)*] $ty:ty) => {
        impl<'de, $($generics)*> $crate::serde::Deserialize<'de> for $ty {
            fn deserialize<D: $crate::serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                $crate::read::owned(input)
            }
        }

        impl<$($generics)*> $crate::schemars::JsonSchema for $ty {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> ::std::borrow::Cow<'static, str> {
                stringify!($ty).into()
            }

            fn json_schema(_: &mut $crate::schemars::SchemaGenerator) -> $crate::schemars::Schema {
                <Self as $crate::Field>::schema().into()
            }
        }
    };
}
