//! Implements [`Field`] for the scalars and containers of the standard library.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, de::MapAccess};

use crate::{
    checker::{Checker, Container},
    field::{Field, Object},
    read,
    schema::Node,
};

macro_rules! scalars {
    ($($ty:ty => $schema:expr,)*) => {$(
        #[diagnostic::do_not_recommend]
        impl Field for $ty {
            #[inline]
            fn is_blank(&self) -> bool {
                *self == <$ty>::default()
            }

            #[inline(never)]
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
    i8 => integer("int32").with("minimum", i8::MIN).with("maximum", i8::MAX),
    i16 => integer("int32").with("minimum", i16::MIN).with("maximum", i16::MAX),
    i32 => integer("int32"),
    i64 => integer("int64"),
    isize => integer("int64"),
    u8 => integer("int32").with("minimum", 0).with("maximum", u8::MAX),
    u16 => integer("int32").with("minimum", 0).with("maximum", u16::MAX),
    u32 => integer("int64").with("minimum", 0).with("maximum", u32::MAX),
    u64 => integer("int64").with("minimum", 0),
    usize => integer("int64").with("minimum", 0),
    f32 => Node::of_type("number"),
    f64 => Node::of_type("number"),
    String => Node::of_type("string"),
}

/// Kubernetes has only the formats `int32` and `int64`. Other widths need limits, or the API server would store numbers
/// that the type cannot read.
fn integer(format: &str) -> Node {
    Node::of_type("integer").format(format)
}

#[diagnostic::do_not_recommend]
impl<T: Field> Field for Option<T> {
    fn is_blank(&self) -> bool {
        self.as_ref().is_none_or(T::is_blank)
    }

    fn holds_only_zeros(&self) -> bool {
        self.as_ref().is_some_and(T::holds_only_zeros)
    }

    fn is_omitted(&self) -> bool {
        self.as_ref().is_none_or(T::is_omitted)
    }

    fn check_fields(&self, checker: &mut Checker<'_>) {
        self.check_items(checker, T::check_fields);
    }

    fn read<'de, D: Deserializer<'de>>(&mut self, input: D) -> Result<(), D::Error> {
        read::option(self, input)
    }

    fn schema() -> Node {
        T::schema()
    }
}

/// A box holds a nested variable schema, where `{}` says "anything", so it is never omitted.
#[diagnostic::do_not_recommend]
impl<T: Field> Field for Box<T> {
    const IS_STRUCT: bool = T::IS_STRUCT;

    fn is_blank(&self) -> bool {
        T::is_blank(self)
    }

    fn holds_only_zeros(&self) -> bool {
        T::holds_only_zeros(self)
    }

    fn check_fields(&self, checker: &mut Checker<'_>) {
        T::check_fields(self, checker);
    }

    fn read<'de, D: Deserializer<'de>>(&mut self, input: D) -> Result<(), D::Error> {
        T::read(self, input)
    }

    fn schema() -> Node {
        T::schema()
    }
}

#[diagnostic::do_not_recommend]
impl<T: Field> Field for Vec<T> {
    fn is_blank(&self) -> bool {
        self.is_empty()
    }

    fn check_fields(&self, checker: &mut Checker<'_>) {
        self.check_items(checker, T::check_fields);
    }

    fn read<'de, D: Deserializer<'de>>(&mut self, input: D) -> Result<(), D::Error> {
        read::list(self, input)
    }

    fn schema() -> Node {
        Node::of_type("array").with("items", T::schema())
    }
}

#[diagnostic::do_not_recommend]
impl<T: Field> Field for BTreeMap<String, T> {
    fn is_blank(&self) -> bool {
        self.is_empty()
    }

    fn check_fields(&self, checker: &mut Checker<'_>) {
        self.check_items(checker, T::check_fields);
    }

    fn read<'de, D: Deserializer<'de>>(&mut self, input: D) -> Result<(), D::Error> {
        read::object(self, input)
    }

    fn schema() -> Node {
        Node::of_type("object").with("additionalProperties", T::schema())
    }
}

#[diagnostic::do_not_recommend]
impl<T: Field> Object for BTreeMap<String, T> {
    fn read_entry<'de, A: MapAccess<'de>>(&mut self, key: &str, map: &mut A) -> Result<(), A::Error> {
        read::value(self.entry(key.to_owned()).or_default(), map)
    }
}
