//! The traits that make a Rust type a field of an API object: it can be read, written and described by a schema.

use k8s_openapi::Resource;
use serde::{Deserializer, Serialize, de::MapAccess, ser::SerializeMap};

use crate::{checker::Checker, schema::Node};

/// A type that an `#[api]` struct can hold.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an API type",
    label = "declare it with `#[api]` or `open_enum!`, or mark the field `#[api(foreign)]` to use serde and schemars"
)]
pub trait Field: Clone + Default + PartialEq + Serialize {
    /// Whether it is a struct, whose blank value is `{}` and no zero of its own.
    const IS_STRUCT: bool = false;

    /// The names of the fields of an `#[api]` struct, as Rust spells them.
    const FIELD_NAMES: &'static [&'static str] = &[];

    /// The JSON key of a field, given the key that its name would suggest. A flattened field has none.
    #[inline]
    fn json_key_of(derived: &'static str) -> Option<&'static str> {
        Some(derived)
    }

    /// Whether this is Go's zero value: `""`, `0`, `false`, or a collection or struct with nothing in it.
    fn is_blank(&self) -> bool;

    /// Whether this is a blank struct that has entries all the same, because required fields are written when zero.
    #[inline]
    fn holds_only_zeros(&self) -> bool {
        false
    }

    /// Whether writing this blank value says something: it is a zero or an empty list, or has one inside.
    #[inline]
    fn shows_a_zero(&self) -> bool {
        !Self::IS_STRUCT || self.holds_only_zeros()
    }

    /// Whether this is blank, and has no zero to write.
    #[inline]
    fn writes_nothing(&self) -> bool {
        self.is_blank() && !self.holds_only_zeros()
    }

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

    /// Runs the garde rules of everything inside this value.
    #[inline]
    fn check_fields(&self, _: &mut Checker<'_>) {}
}

/// A [`Field`] that is a JSON object.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no fields to put among others",
    label = "use an `#[api]` struct here, outside any `Option`"
)]
pub trait Object: Field {
    /// Its keys, if they are a fixed list.
    const KEYS: Option<&'static [&'static str]> = None;

    /// Whether [`Self::read_entry`] keeps the value of this key.
    fn has_key(key: &str) -> bool {
        Self::KEYS.is_none_or(|keys| keys.contains(&key))
    }

    /// Reads the value of one key, or skips it if the key is unknown.
    fn read_entry<'de, A: MapAccess<'de>>(&mut self, key: &str, map: &mut A) -> Result<(), A::Error>;
}

/// The root struct of a kind, with `metadata`, `spec` and perhaps `status`.
pub trait Root: Object {
    /// Writes the entries that follow `metadata`. Conversion writes the metadata itself, because it keeps that as text.
    fn write_body<M: SerializeMap>(&self, map: &mut M, blank_spec: BlankSpec) -> Result<(), M::Error>;
}

/// What is known of a spec that has nothing but zeros in it. The type cannot tell such a spec from a missing one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlankSpec {
    /// Nothing is known. The spec is written if it has zeros, which the user may have set, or if the kind requires it.
    Unknown,
    /// The object came with a spec, which is written unless its schema refuses a blank one.
    Present,
    /// The object came without a spec, and gets none.
    Missing,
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
        $crate::impl_deserialize_and_schema!([$($generics)*] $ty, read_with: owned);
    };
    ([$($generics:tt)*] $ty:ty, read_with: $read:ident) => {
        impl<'de, $($generics)*> $crate::serde::Deserialize<'de> for $ty {
            fn deserialize<D: $crate::serde::Deserializer<'de>>(input: D) -> ::std::result::Result<Self, D::Error> {
                $crate::read::$read(input)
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
