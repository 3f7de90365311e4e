//! Macros that declare how a k8s-openapi type is read, and what its schema is.

use serde::{Deserialize, Deserializer};

use crate::{field::Field, schema::Node};

/// Implements [`Field`] from a function that reads the type and an expression for its schema.
///
/// `omit_if` is for a type whose default would be written as `null`.
macro_rules! impl_field {
    ($($ty:ty { $(is_struct: $is_struct:literal,)? read: $read:expr, schema: $schema:expr, $(omit_if: $omit_if:expr,)? })*) => {$(
        #[diagnostic::do_not_recommend]
        impl Field for $ty {
            $(const IS_STRUCT: bool = $is_struct;)?

            fn is_blank(&self) -> bool {
                *self == Self::default()
            }

            $(fn is_omitted(&self) -> bool {
                $omit_if(self)
            })?

            fn read<'de, D: Deserializer<'de>>(&mut self, input: D) -> Result<(), D::Error> {
                $read(self, input)
            }

            fn schema() -> Node {
                $schema
            }
        }
    )*};
}
pub(super) use impl_field;

/// Implements `Object` from the keys of a struct. The fields under `plain` are left to k8s-openapi.
///
/// k8s-openapi refuses `null` inside lists and maps, so the types that have those are read key by key.
macro_rules! impl_object {
    ($($ty:ty { $($key:literal => $field:ident,)* $(plain { $($plain_key:literal => $plain:ident,)* })? })*) => {$(
        #[diagnostic::do_not_recommend]
        impl Object for $ty {
            const KEYS: Option<&'static [&'static str]> = Some(&[$($key,)* $($($plain_key,)*)?]);

            fn read_entry<'de, A: MapAccess<'de>>(&mut self, key: &str, map: &mut A) -> Result<(), A::Error> {
                match key {
                    $($key => read::value(&mut self.$field, map),)*
                    $($($plain_key => map.next_value().map(|value| self.$plain = value),)*)?
                    _ => read::skip(map),
                }
            }
        }
    )*};
}
pub(super) use impl_object;

/// Declares how a struct is read and what its schema is, from one list of its fields.
///
/// `with` names a function that changes the schema of a field. Required fields are listed in the order of their keys,
/// as controller-gen lists them.
macro_rules! structs {
    ($($ty:ident $(: $merge:ident)? {
        $($presence:ident $key:literal => $field:ident $(with $change:path)?: $description:literal,)*
    })*) => {
        $crate::k8s_types::declare::impl_field! {$(
            $ty {
                is_struct: true,
                read: read::object,
                schema: Node::of_type("object")
                    $(.$merge())?
                    $(.$presence($key, {
                        let schema = $crate::k8s_types::declare::of_field(|parent: &$ty| &parent.$field, $description);
                        $(let schema = $change(schema);)?
                        schema
                    }))*,
            }
        )*}
        $crate::k8s_types::declare::impl_object! { $($ty { $($key => $field,)* })* }
    };
}
pub(super) use structs;

/// Reads with k8s-openapi's own reader, and takes `null` as the default.
pub(super) fn or_default<'de, T: Default + Deserialize<'de>, D: Deserializer<'de>>(
    place: &mut T,
    input: D,
) -> Result<(), D::Error> {
    Option::deserialize(input).map(|value| *place = value.unwrap_or_default())
}

/// The schema of the field that a function picks, which saves naming its type.
pub(super) fn of_field<S, T: Field>(_: fn(&S) -> &T, description: &str) -> Node {
    described::<T>(description)
}

/// The schema of a type, with the description of one field.
pub(super) fn described<T: Field>(description: &str) -> Node {
    T::schema().describe(description)
}
