//! Macros that declare how a k8s-openapi type is read, and what its schema is.

use crate::{field::Field, schema::Node};

/// Implements [`Field`] from a function that reads the type and an expression for its schema.
macro_rules! impl_field {
    ($($ty:ty { read: $read:expr, schema: $schema:expr, })*) => {$(
        impl Field for $ty {
            fn is_blank(&self) -> bool {
                *self == Self::default()
            }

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

/// The schema of a type, with the description of one field.
pub(super) fn described<T: Field>(description: &str) -> Node {
    T::schema().describe(description)
}
