//! Implements [`Field`] for the scalars and containers of the standard library.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, de::MapAccess};

use crate::{
    field::{Field, Object},
    read,
    schema::Node,
};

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
