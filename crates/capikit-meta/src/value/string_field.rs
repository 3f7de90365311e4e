//! Implements reading, writing and the schema for a value that JSON holds as a string.

/// Makes a field of a type that has `Display` and a parser. With `omit_blank`, its default value is not written.
///
/// `ascii` names a quicker way than `Display` to the text of the usual values, which gives `None` for the others.
macro_rules! string_field {
    ($ty:ty { parse: $parse:expr, omit_blank: $omit_blank:expr, schema: $schema:expr $(, ascii: $ascii:expr)? $(,)? }) => {
        #[diagnostic::do_not_recommend]
        impl capikit_codec::Field for $ty {
            #[inline]
            fn is_blank(&self) -> bool {
                *self == Self::default()
            }

            #[inline]
            fn is_omitted(&self) -> bool {
                $omit_blank && self.is_blank()
            }

            fn read<'de, D: serde::Deserializer<'de>>(&mut self, input: D) -> Result<(), D::Error> {
                capikit_codec::read::parsed(self, input, $parse)
            }

            fn schema() -> capikit_codec::schema::Node {
                $schema
            }
        }

        impl serde::Serialize for $ty {
            fn serialize<S: serde::Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
                $(if let Some(Ok(text)) = $ascii(self).as_ref().map(|ascii| str::from_utf8(ascii)) {
                    return output.serialize_str(text);
                })?
                output.collect_str(self)
            }
        }

        capikit_codec::impl_deserialize_and_schema!([] $ty);
    };
}
pub(super) use string_field;
