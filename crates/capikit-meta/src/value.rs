//! Leaf values that have a syntax of their own.

mod base64;
mod duration;
mod json;
mod time;

pub use self::{
    base64::Base64,
    duration::{Duration, ParseDurationError},
    json::Json,
    time::{ParseTimeError, Time},
};

/// Makes a type with `Display` and a parser a field that travels as a string.
macro_rules! string_field {
    ($ty:ty { parse: $parse:expr, omit_blank: $omit_blank:expr, schema: $schema:expr $(,)? }) => {
        impl crate::field::Field for $ty {
            fn is_blank(&self) -> bool {
                *self == Self::default()
            }

            fn is_omitted(&self) -> bool {
                $omit_blank && self.is_blank()
            }

            fn read<'de, D: serde::Deserializer<'de>>(&mut self, input: D) -> Result<(), D::Error> {
                crate::read::parsed(self, input, $parse)
            }

            fn schema() -> crate::schema::Node {
                $schema
            }
        }

        impl serde::Serialize for $ty {
            fn serialize<S: serde::Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
                output.collect_str(self)
            }
        }

        crate::__field_impls!([] $ty);
    };
}
use string_field;
