//! Bytes that JSON holds as base64 text, decoded as Go does.

use std::fmt;

use base64::{
    Engine, alphabet,
    display::Base64Display,
    engine::{GeneralPurpose, GeneralPurposeConfig},
};
use capikit_codec::schema::Node;
use garde::rules::length::chars::HasChars;

use super::string_field::string_field;

/// Go's decoder does not mind spare bits in the last character.
const ENGINE: GeneralPurpose =
    GeneralPurpose::new(&alphabet::STANDARD, GeneralPurposeConfig::new().with_decode_allow_trailing_bits(true));

/// Bytes that travel as base64 text.
///
/// ```
/// # use capikit::Base64;
/// assert_eq!(Base64(b"hi".to_vec()).to_string(), "aGk=");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Base64(pub Vec<u8>);

impl fmt::Display for Base64 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Base64Display::new(&self.0, &ENGINE).fmt(f)
    }
}

/// A schema limits the text, not the bytes.
impl HasChars for Base64 {
    fn num_chars(&self) -> usize {
        self.0.len().div_ceil(3) * 4
    }
}

fn decode(text: &str) -> Result<Base64, &'static str> {
    ENGINE.decode(text.replace(['\r', '\n'], "")).map(Base64).map_err(|_| "expected base64 with padding")
}

string_field!(Base64 { parse: decode, omit_blank: true, schema: Node::of_type("string").format("byte") });
