//! The value types [`Microversion`] and [`Range`], with their parsing, serialization and JSON schemas.

use std::{borrow::Cow, fmt, str::FromStr};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

/// An OpenStack microversion: two numbers that are compared numerically, so 2.9 < 2.10 < 2.104.
///
/// It is serialized as a string, because as a JSON number 2.10 would equal 2.1.
///
/// ```
/// # use capikit::microversion::Microversion;
/// assert!("2.10".parse::<Microversion>()? > Microversion::new(2, 9));
/// # Ok::<(), capikit::microversion::ParseMicroversionError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Microversion {
    major: u32,
    minor: u32,
}

/// Text that is not a [`Microversion`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a microversion; write two numbers without leading zeros, like 2.53")]
pub struct ParseMicroversionError(String);

impl Microversion {
    /// The microversion `major.minor`.
    pub const fn new(major: u32, minor: u32) -> Self {
        Self { major, minor }
    }

    /// The number before the dot, which is the major version in the API's URL.
    pub const fn major(self) -> u32 {
        self.major
    }

    /// The number after the dot.
    pub const fn minor(self) -> u32 {
        self.minor
    }
}

impl FromStr for Microversion {
    type Err = ParseMicroversionError;

    fn from_str(text: &str) -> Result<Self, ParseMicroversionError> {
        let read =
            text.split_once('.').and_then(|(major, minor)| Some(Self::new(major.parse().ok()?, minor.parse().ok()?)));
        // Only the canonical spelling is accepted, which rules out signs and leading zeros.
        read.filter(|read| read.to_string() == text).ok_or_else(|| ParseMicroversionError(text.to_owned()))
    }
}

impl fmt::Display for Microversion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.major, self.minor)
    }
}

impl fmt::Debug for Microversion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Microversion {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Microversion {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        String::deserialize(input)?.parse().map_err(D::Error::custom)
    }
}

impl JsonSchema for Microversion {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Microversion".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "type": "string",
            "description": "An OpenStack microversion, like `2.53`.",
            "pattern": r"^(0|[1-9][0-9]{0,8})\.(0|[1-9][0-9]{0,8})$",
        })
    }
}

/// The microversions from one to another, both included. It is never empty.
///
/// ```
/// # use capikit::microversion::{Microversion, Range};
/// let range = |min, max| Range::new(Microversion::new(2, min), Microversion::new(2, max));
/// assert_eq!(range(1, 53).unwrap().overlap(range(38, 60).unwrap()), range(38, 53));
/// assert_eq!(range(10, 9), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Range {
    min: Microversion,
    max: Microversion,
}

impl Range {
    /// The range from `min` to `max`; `None` if `min` is above `max`.
    pub fn new(min: Microversion, max: Microversion) -> Option<Self> {
        (min <= max).then_some(Self { min, max })
    }

    /// The lowest microversion in it.
    pub const fn min(self) -> Microversion {
        self.min
    }

    /// The highest microversion in it.
    pub const fn max(self) -> Microversion {
        self.max
    }

    /// Whether a microversion is in it.
    pub fn contains(self, version: Microversion) -> bool {
        (self.min..=self.max).contains(&version)
    }

    /// The microversions that are in both, if any.
    pub fn overlap(self, other: Self) -> Option<Self> {
        Self::new(self.min.max(other.min), self.max.min(other.max))
    }
}

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} to {}", self.min, self.max)
    }
}

impl<'de> Deserialize<'de> for Range {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        struct Ends {
            min: Microversion,
            max: Microversion,
        }
        let Ends { min, max } = Ends::deserialize(input)?;
        Self::new(min, max).ok_or_else(|| D::Error::custom(format_args!("the min {min} is above the max {max}")))
    }
}

impl JsonSchema for Range {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "MicroversionRange".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let end = generator.subschema_for::<Microversion>();
        json_schema!({
            "type": "object",
            "description": "A range of OpenStack microversions, with both ends included.",
            "properties": {"min": end, "max": end},
            "required": ["min", "max"],
        })
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::{Microversion, Range};

    #[test]
    fn the_order_is_numeric() {
        let versions = ["1.99", "2.0", "2.9", "2.10", "2.104"].map(|text| text.parse::<Microversion>().unwrap());
        assert!(versions.is_sorted_by(|a, b| a < b));
    }

    #[test]
    fn there_is_one_spelling() {
        for text in ["", "2", "2.", ".1", "2.01", "+2.1", "v2.1", "2.1.0", " 2.1", "latest", "2.4294967296"] {
            assert!(text.parse::<Microversion>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_range_travels_as_two_strings_in_order() {
        let range = json!({"min": "2.9", "max": "2.10"});
        assert_eq!(json!(serde_json::from_value::<Range>(range.clone()).unwrap()), range);
        assert!(serde_json::from_value::<Range>(json!({"min": "2.10", "max": "2.9"})).is_err());
        assert!(serde_json::from_value::<Range>(json!({"min": 2.1, "max": "2.9"})).is_err());
        assert_eq!(schemars::schema_for!(Range).pointer("/properties/max/type"), Some(&json!("string")));
    }
}
