//! JSON values, as the rules of their schema see them.

use std::{collections::HashMap, iter, sync::Arc};

use capikit_meta::__private::ELLIPSIS;
use capikit_v1beta2::cluster::JSONSchemaProps;
use kube_cel::cel::{Value, objects::OptionalValue};
use serde_json::Value as Json;

use super::{
    library::Library,
    meter::{Halt, Outcome},
    types::Kind,
};

const KEYWORDS: &str = "as break const continue else false for function if import in let loop namespace null package \
                        return true var void while";

/// The names by which a rule reaches a property.
pub(super) fn spellings(property: &str) -> impl Iterator<Item = String> {
    let escapes = [("__", "__underscores__"), (".", "__dot__"), ("-", "__dash__"), ("/", "__slash__")];
    let escaped = escapes.iter().fold(property.to_owned(), |name, (plain, escape)| name.replace(plain, escape));
    iter::once(escaped).chain(KEYWORDS.split(' ').any(|word| word == property).then(|| format!("__{property}__")))
}

pub(super) fn optional(value: Option<Value>) -> Value {
    Value::Opaque(Arc::new(value.map_or_else(OptionalValue::none, OptionalValue::of)))
}

/// What an optional holds, if the value is one.
pub(super) fn as_optional(value: &Value) -> Option<Option<&Value>> {
    let Value::Opaque(opaque) = value else { return None };
    opaque.downcast_ref().map(OptionalValue::value)
}

pub(super) fn from_json(json: &Json, schema: Option<&JSONSchemaProps>, library: &Library) -> Outcome {
    let kind = schema.and_then(Kind::of).unwrap_or_default();
    Ok(match json {
        Json::Null => Value::Null,
        Json::Bool(value) => Value::Bool(*value),
        Json::Number(number) => match (number.as_i64(), number.as_f64().unwrap_or(f64::NAN)) {
            (Some(whole), _) if kind != Kind::Double => Value::Int(whole),
            (_, real) if kind == Kind::Int && real.fract() == 0.0 && real.abs() < i64::MAX as f64 => {
                Value::Int(real as i64)
            }
            (_, real) => Value::Float(real),
        },
        // The format has been checked, so a text that does not convert is in a form that only Kubernetes reads.
        Json::String(text) => from_text(text, kind, library).map_err(|_| Halt::Unsupported)?,
        Json::Array(items) => {
            let schema = schema.and_then(|schema| schema.items.as_deref());
            items.iter().map(|item| from_json(item, schema, library)).collect::<Outcome<Vec<_>>>()?.into()
        }
        Json::Object(entries) => {
            let mut map = HashMap::new();
            for (key, entry) in entries {
                let field = schema.and_then(|schema| schema.properties.get(key));
                let value = from_json(entry, field.or_else(|| schema?.additional_properties.as_deref()), library)?;
                match field {
                    Some(_) if entry.is_null() => {}
                    Some(_) => map.extend(spellings(key).map(|name| (name, value.clone()))),
                    None => map.extend([(key.clone(), value)]),
                }
            }
            map.into()
        }
    })
}

/// The value with `…` in place of each string and each run of bytes.
pub(super) fn without_strings(value: &Value) -> Value {
    match value {
        Value::String(_) => ELLIPSIS.into(),
        Value::Bytes(_) => Value::Bytes(Arc::new(ELLIPSIS.into())),
        Value::List(items) => Vec::from_iter(items.iter().map(without_strings)).into(),
        Value::Map(map) => {
            HashMap::<_, _>::from_iter(map.map.iter().map(|(key, entry)| (key.clone(), without_strings(entry)))).into()
        }
        other => other.clone(),
    }
}

fn from_text(text: &str, kind: Kind, library: &Library) -> Outcome {
    let convert = |function, text: &str| library.delegate(function, false, &[text.into()]);
    match kind {
        Kind::Bytes => convert("base64.decode", text),
        Kind::Duration => library.duration(text),
        Kind::Timestamp if text.contains(':') => convert("timestamp", text),
        Kind::Timestamp => convert("timestamp", &format!("{text}T00:00:00Z")),
        _ => Ok(text.into()),
    }
}
