//! How a Rust type behaves as a field of an API object.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, de::MapAccess};

use crate::{read, schema::Node};

/// A type that an `#[api]` struct can hold.
pub trait Field: Clone + Default + PartialEq + Serialize {
    /// Whether this is Go's zero value: `""`, `0`, `false`, or a collection or struct with nothing in it.
    fn is_blank(&self) -> bool;

    /// Whether the JSON does without this value: it is unset, or blank in a way that no schema accepts.
    fn is_omitted(&self) -> bool {
        false
    }

    /// Reads over a default value. `null` leaves it as it is.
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

/// Implements `Deserialize` and `JsonSchema` through [`Field`].
#[doc(hidden)]
#[macro_export]
macro_rules! __field_impls {
    ([$($generics:tt)*] $ty:ty) => {
        impl<'de, $($generics)*> $crate::__private::serde::Deserialize<'de> for $ty {
            fn deserialize<D: $crate::__private::serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                $crate::__private::read::owned(input)
            }
        }

        impl<$($generics)*> $crate::__private::schemars::JsonSchema for $ty {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> ::std::borrow::Cow<'static, str> {
                stringify!($ty).into()
            }

            fn json_schema(_: &mut $crate::__private::schemars::SchemaGenerator) -> $crate::__private::schemars::Schema {
                <Self as $crate::__private::Field>::schema().into()
            }
        }
    };
}

macro_rules! scalars {
    ($($ty:ty => $schema:expr,)*) => {$(
        impl Field for $ty {
            #[inline]
            fn is_blank(&self) -> bool {
                *self == <$ty>::default()
            }

            fn read<'de, D: Deserializer<'de>>(&mut self, input: D) -> Result<(), D::Error> {
                Option::deserialize(input).map(|value| *self = value.unwrap_or_default())
            }

            fn schema() -> Node {
                $schema
            }
        }
    )*};
}

scalars! {
    bool => Node::of_type("boolean"),
    i32 => Node::of_type("integer").format("int32"),
    i64 => Node::of_type("integer").format("int64"),
    String => Node::of_type("string"),
}

impl<T: Field> Field for Option<T> {
    fn is_blank(&self) -> bool {
        self.as_ref().is_none_or(T::is_blank)
    }

    fn is_omitted(&self) -> bool {
        self.as_ref().is_none_or(T::is_omitted)
    }

    fn read<'de, D: Deserializer<'de>>(&mut self, input: D) -> Result<(), D::Error> {
        read::option(self, input)
    }

    fn schema() -> Node {
        T::schema()
    }
}

/// A box holds a nested variable schema, where `{}` says "anything", so it is never omitted.
impl<T: Field> Field for Box<T> {
    fn is_blank(&self) -> bool {
        T::is_blank(self)
    }

    fn read<'de, D: Deserializer<'de>>(&mut self, input: D) -> Result<(), D::Error> {
        T::read(self, input)
    }

    fn schema() -> Node {
        T::schema()
    }
}

impl<T: Field> Field for Vec<T> {
    fn is_blank(&self) -> bool {
        self.is_empty()
    }

    fn read<'de, D: Deserializer<'de>>(&mut self, input: D) -> Result<(), D::Error> {
        read::list(self, input)
    }

    fn schema() -> Node {
        Node::of_type("array").with("items", T::schema())
    }
}

impl<T: Field> Field for BTreeMap<String, T> {
    fn is_blank(&self) -> bool {
        self.is_empty()
    }

    fn read<'de, D: Deserializer<'de>>(&mut self, input: D) -> Result<(), D::Error> {
        read::object(self, input)
    }

    fn schema() -> Node {
        Node::of_type("object").with("additionalProperties", T::schema())
    }
}

impl<T: Field> Object for BTreeMap<String, T> {
    fn read_entry<'de, A: MapAccess<'de>>(&mut self, key: &str, map: &mut A) -> Result<(), A::Error> {
        read::value(self.entry(key.to_owned()).or_default(), map)
    }
}
