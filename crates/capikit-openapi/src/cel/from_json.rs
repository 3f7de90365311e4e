//! Turns JSON values into the CEL values that the rules of their schema see.

use std::sync::Arc;

use base64::{
    Engine, alphabet,
    engine::{GeneralPurpose, general_purpose::PAD},
};
use capikit_machinery::redact::ELLIPSIS;
use serde_json::Value as Json;

use super::{
    field_names::escape,
    library::Timestamp,
    shape::{Form, Shape},
    value::{Key, List, Map, Value},
};

/// Kubernetes checks the format `byte` against base64's standard alphabet, but decodes it with the one for URLs.
const BASE64: GeneralPurpose = GeneralPurpose::new(&alphabet::URL_SAFE, PAD.with_decode_allow_trailing_bits(true));

/// What becomes of the strings in a value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Strings {
    Kept,
    /// `…` replaces each character of a string, and each bytes value, so that a message can show no secret.
    Hidden,
}

/// A value in the CEL type that its schema gives it: a string with the format `date` is a timestamp, for example.
pub(super) fn from_json(json: &Json, shape: &Shape, strings: Strings) -> Value {
    let member = |json| shape.members.as_ref().map_or(Value::Unreadable, |members| from_json(json, members, strings));
    let read = match (&shape.form, json) {
        (_, Json::Null) => Some(Value::Null),
        (Form::Untyped, _) => Some(untyped(json)),
        (Form::Bool, Json::Bool(truth)) => Some(Value::Bool(*truth)),
        (Form::Double, Json::Number(number)) => number.as_f64().map(Value::Double),
        (Form::Int | Form::IntOrString, Json::Number(number)) => {
            // A client writes `3.0` as `3`.
            let whole = || number.as_f64().filter(|real| real.fract() == 0.0 && real.abs() < i64::MAX as f64);
            number.as_i64().or_else(|| whole().map(|real| real as i64)).map(Value::Int)
        }
        (form, Json::String(text)) => from_text(text, form, strings),
        (Form::List(kind), Json::Array(items)) => {
            let mut list = List::new(kind.clone(), items.iter().map(member));
            list.is_from_json = true;
            Some(list.into())
        }
        (Form::Map, Json::Object(entries)) => {
            let mut map = Map::for_json(false);
            for (key, entry) in entries {
                map.insert(Key::String(key.as_str().into()), member(entry));
            }
            Some(map.into())
        }
        (Form::Object, Json::Object(entries)) => Some(object(entries, shape, strings)),
        _ => None,
    };
    read.unwrap_or(Value::Unreadable)
}

fn object(entries: &serde_json::Map<String, Json>, shape: &Shape, strings: Strings) -> Value {
    let mut object = Map::for_json(true);
    for (key, entry) in entries {
        let name = escape(key);
        match shape.field(&name).filter(|_| !entry.is_null()) {
            Some(field) => _ = object.insert(Key::String(name.into()), from_json(entry, field, strings)),
            None => object.hide(Key::String(name.into()), untyped(entry)),
        }
    }
    object.into()
}

fn from_text(text: &str, form: &Form, strings: Strings) -> Option<Value> {
    match (form, strings) {
        (Form::String | Form::IntOrString, Strings::Kept) => Some(text.into()),
        (Form::String | Form::IntOrString, Strings::Hidden) => Some(ELLIPSIS.repeat(text.chars().count()).into()),
        (Form::Bytes, Strings::Kept) => BASE64.decode(text).ok().map(|bytes| Value::Bytes(bytes.into())),
        (Form::Bytes, Strings::Hidden) => Some(Value::Bytes(ELLIPSIS.as_bytes().into())),
        (Form::Duration, _) => crate::formats::parse_duration(text).map(Value::Duration),
        (Form::Date, _) => Timestamp::parse(&format!("{text}T00:00:00Z")).map(Value::Timestamp),
        (Form::DateTime, _) => Timestamp::parse(text).map(Value::Timestamp),
        _ => None,
    }
}

fn untyped(json: &Json) -> Value {
    fn weight(json: &Json) -> u64 {
        1 + match json {
            Json::String(text) => Value::text_weight(text.len()),
            Json::Array(items) => items.iter().map(weight).sum(),
            Json::Object(entries) => {
                entries.iter().map(|(key, entry)| Value::text_weight(key.len()) + weight(entry)).sum()
            }
            _ => 0,
        }
    }
    Value::Untyped(Arc::new(json.clone()), weight(json))
}
