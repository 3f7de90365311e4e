//! Free-form values, kept as JSON text so that no number is rounded.

use std::{fmt, str::FromStr};

use capikit_codec::{
    Field,
    json::{RAW_VALUE, Writer},
    schema::Node,
    serde_adapters::merges_entries,
};
use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{self, MapAccess, Visitor, value::MapAccessDeserializer},
    ser,
};
use serde_json::{Value, value::RawValue};

use crate::read_error::{ReadError, from_json};

/// A free-form value, such as that of a variable or a patch.
///
/// It holds JSON text, so `""`, `0`, `false`, `[]`, `{}` and numbers of any size or precision stay as they are.
/// The default is `null`, which stands for unset.
///
/// ```
/// # use capikit::Json;
/// let limit: Json = "{ \"bytes\": 18446744073709551617 }".parse()?;
/// assert_eq!(limit.as_str(), r#"{"bytes":18446744073709551617}"#);
///
/// let zones = Json::new(&["a", "b"])?;
/// assert_eq!(zones.decode::<Vec<String>>()?, ["a", "b"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
pub struct Json(Option<Box<RawValue>>);

impl Json {
    /// The JSON of any value.
    pub fn new<T: Serialize + ?Sized>(value: &T) -> serde_json::Result<Self> {
        serde_json::value::to_raw_value(value).and_then(Self::compact)
    }

    /// Reads the value as a type, like [`from_json`].
    pub fn decode<'a, T: Deserialize<'a>>(&'a self) -> Result<T, ReadError> {
        from_json(self.as_str())
    }

    /// The text, without white space between tokens.
    pub fn as_str(&self) -> &str {
        self.0.as_deref().map_or("null", RawValue::get)
    }

    fn compact(raw: Box<RawValue>) -> serde_json::Result<Self> {
        let tokens = || {
            let (mut quoted, mut escaped) = (false, false);
            raw.get().chars().filter(move |&c| {
                quoted ^= c == '"' && !escaped;
                escaped = c == '\\' && !escaped;
                quoted || !c.is_ascii_whitespace()
            })
        };
        match raw.get() {
            "null" => Ok(Self(None)),
            text if text.bytes().any(|byte| byte.is_ascii_whitespace()) && tokens().ne(text.chars()) => {
                RawValue::from_string(tokens().collect()).map(|raw| Self(Some(raw)))
            }
            _ => Ok(Self(Some(raw))),
        }
    }
}

impl FromStr for Json {
    type Err = serde_json::Error;

    fn from_str(text: &str) -> serde_json::Result<Self> {
        serde_json::from_str(text)
    }
}

impl From<Value> for Json {
    fn from(value: Value) -> Self {
        // Every `Value` can be written.
        Self::new(&value).unwrap_or_default()
    }
}

/// Key order and the spelling of strings do not count.
impl PartialEq for Json {
    fn eq(&self, other: &Self) -> bool {
        self.as_str() == other.as_str()
            || matches!((self.decode::<Value>(), other.decode::<Value>()), (Ok(a), Ok(b)) if a == b)
    }
}

impl fmt::Display for Json {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for Json {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl Serialize for Json {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        // Only serde_json and our writer know raw text; any other format would write it as a struct with a strange name.
        let is_serde_json = || typeid::of::<S::Error>() == typeid::of::<serde_json::Error>() && !merges_entries::<S>();
        if typeid::of::<S>() == typeid::of::<&mut Writer<'_>>() || is_serde_json() {
            self.0.serialize(output)
        } else {
            self.decode::<Value>().map_err(ser::Error::custom)?.serialize(output)
        }
    }
}

#[diagnostic::do_not_recommend]
impl Field for Json {
    fn is_blank(&self) -> bool {
        self.0.is_none()
    }

    fn is_omitted(&self) -> bool {
        self.0.is_none()
    }

    fn read<'de, D: Deserializer<'de>>(&mut self, input: D) -> Result<(), D::Error> {
        input.deserialize_newtype_struct(RAW_VALUE, TextOrValue).map(|value| *self = value)
    }

    fn schema() -> Node {
        Node::free_form()
    }
}

capikit_codec::impl_deserialize_and_schema!([] Json);

/// Takes the text where serde_json offers it, and a plain value from other formats and from serde's own buffers.
struct TextOrValue;

impl<'de> Visitor<'de> for TextOrValue {
    type Value = Json;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_map<A: MapAccess<'de>>(self, text: A) -> Result<Json, A::Error> {
        Json::compact(Deserialize::deserialize(MapAccessDeserializer::new(text))?).map_err(de::Error::custom)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, input: D) -> Result<Json, D::Error> {
        Value::deserialize(input).map(Json::from)
    }
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;

    use super::Json;

    #[test]
    fn keeps_empty_values_and_every_number() {
        for text in [r#""""#, "0", "false", "[]", "{}", "1.10", "1e400", "-0", "123456789012345678901234567890"] {
            assert_eq!(serde_json::to_string(&text.parse::<Json>().unwrap()).unwrap(), text);
        }
    }

    #[test]
    fn drops_white_space_only_between_tokens() {
        let json: Json = "{ \"a b\\\" \": [1,\n \"\\\\\" ] }".parse().unwrap();
        assert_eq!(json.as_str(), r#"{"a b\" ":[1,"\\"]}"#);
    }

    #[test]
    fn reads_through_a_buffer_of_serde() {
        #[derive(Deserialize)]
        #[serde(untagged)]
        enum Buffered {
            One { value: Json },
        }
        let Buffered::One { value } = serde_json::from_str(r#"{"value": {"a": [1]}}"#).unwrap();
        assert_eq!(value.as_str(), r#"{"a":[1]}"#);
    }
}
