//! What a scalar becomes in JSON, as a value and as a key. An error is the cause alone.

use std::borrow::Cow;

use data_encoding::BASE64_MIME_PERMISSIVE;
use serde_json::{Number, Value as Json};

use crate::{scalar, tree::Value};

/// The start of the full name of each tag that is written with `!!`.
pub(super) const STANDARD_TAGS: &str = "tag:yaml.org,2002:";

const MISMATCH: &str = "a value does not have the type of its tag";

#[derive(Clone)]
pub(super) struct Scalar<'a> {
    pub(super) text: Cow<'a, str>,
    pub(super) is_plain: bool,
    /// The full name of its tag.
    pub(super) tag: Option<String>,
}

enum Typed<'a> {
    Null,
    Bool(bool),
    Integer(Number),
    Float(f64),
    String(Cow<'a, str>),
}

impl<'a> Scalar<'a> {
    pub(super) fn plain(text: impl Into<Cow<'a, str>>) -> Self {
        Self { text: text.into(), is_plain: true, tag: None }
    }

    fn standard_tag(&self) -> Option<&str> {
        self.tag.as_deref()?.strip_prefix(STANDARD_TAGS)
    }

    pub(super) fn is_merge_key(&self) -> bool {
        self.text == "<<"
            && (self.tag.as_deref().map_or(self.is_plain, |tag| tag == "!") || self.standard_tag() == Some("merge"))
    }

    /// Go writes a whole float without a point, so that it reads back as an integer.
    pub(super) fn to_value(&self) -> Result<Json, &'static str> {
        Ok(match self.typed()? {
            Typed::Null => Json::Null,
            Typed::Bool(flag) => flag.into(),
            Typed::Integer(number) => number.into(),
            Typed::Float(number) => {
                let number = integer(&number.to_string()).or_else(|| Number::from_f64(number));
                number.ok_or("JSON has no such number; quote it to make it a string")?.into()
            }
            Typed::String(text) => text.into(),
        })
    }

    pub(super) fn to_key(&self) -> Result<String, &'static str> {
        match self.typed()? {
            Typed::Null => None,
            Typed::Bool(flag) => Some(flag.to_string()),
            Typed::Integer(number) => number.is_i64().then(|| number.to_string()),
            Typed::Float(number) if number.is_nan() => Some(".nan".into()),
            Typed::Float(number) => {
                let digits = format!("{number:e}");
                scalar::number_as_key(&digits, &digits)
            }
            Typed::String(text) => Some(text.into()),
        }
        .ok_or("a key is empty, null or too large a number")
    }

    /// Under an unknown tag, a scalar is a string.
    fn typed(&self) -> Result<Typed<'_>, &'static str> {
        let string = Typed::String(Cow::Borrowed(&self.text));
        match self.standard_tag() {
            None if self.is_plain && self.tag.is_none() => Ok(resolve(&self.text)),
            Some(tag @ ("null" | "bool" | "int" | "float")) => match (tag, resolve(&self.text)) {
                ("null", typed @ Typed::Null)
                | ("bool", typed @ Typed::Bool(_))
                | ("int", typed @ Typed::Integer(_))
                | ("float", typed @ Typed::Float(_)) => Ok(typed),
                ("float", Typed::Integer(number)) => {
                    number.as_i64().map(|number| Typed::Float(number as f64)).ok_or(MISMATCH)
                }
                _ => Err(MISMATCH),
            },
            Some("timestamp") if !starts_with_date(&self.text) => Err(MISMATCH),
            Some("binary") => {
                let bytes = BASE64_MIME_PERMISSIVE.decode(self.text.as_bytes()).map_err(|_| MISMATCH)?;
                // Go replaces each byte that is not UTF-8.
                let pieces = bytes
                    .utf8_chunks()
                    .map(|chunk| chunk.valid().to_owned() + &"\u{fffd}".repeat(chunk.invalid().len()));
                Ok(Typed::String(pieces.collect()))
            }
            _ => Ok(string),
        }
    }
}

fn integer(digits: &str) -> Option<Number> {
    Number::from_i128(digits.parse().ok()?)
}

fn resolve(text: &str) -> Typed<'_> {
    match scalar::resolve(text) {
        Some(Ok(Value::Null)) => Typed::Null,
        Some(Ok(Value::Bool(flag))) => Typed::Bool(flag),
        Some(Ok(Value::Number(digits))) => match integer(&digits).filter(|_| scalar::is_integer(text, &digits)) {
            Some(number) => Typed::Integer(number),
            None => Typed::Float(digits.parse().unwrap_or_default()),
        },
        // Without its dot, `-.inf` or `.nan` is a float to Rust.
        Some(Err(scalar::NotFinite)) => Typed::Float(text.replace('.', "").parse().unwrap_or(f64::NAN)),
        _ => Typed::String(text.into()),
    }
}

fn starts_with_date(text: &str) -> bool {
    let parts = Vec::from_iter(text.split(['T', 't', ' ']).next().unwrap_or_default().split('-'));
    matches!(parts[..], [year, _, _] if year.len() == 4) && parts.iter().all(|part| part.parse::<u16>().is_ok())
}
