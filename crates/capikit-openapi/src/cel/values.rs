//! Turns JSON values into the CEL values that the rules of their schema see.

use std::{collections::HashMap, sync::Arc};

use capikit_machinery::redact::ELLIPSIS;
use capikit_structural::Schema;
use kube_cel::cel::Value;
use serde_json::Value as Json;

use super::{
    field_names::spellings,
    library::Library,
    meter::{EvalError, EvalResult},
    type_kind::TypeKind,
};

/// A value in the CEL type that its schema gives it: a string with the format `date` is a timestamp, for example.
pub(super) fn from_json(json: &Json, schema: Option<&Schema>, library: &Library) -> EvalResult {
    let kind = schema.and_then(TypeKind::of).unwrap_or_default();
    Ok(match json {
        Json::Null => Value::Null,
        Json::Bool(value) => Value::Bool(*value),
        Json::Number(number) => match (number.as_i64(), number.as_f64().unwrap_or(f64::NAN)) {
            (Some(whole), _) if kind != TypeKind::Double => Value::Int(whole),
            (_, real) if kind == TypeKind::Int && real.fract() == 0.0 && real.abs() < i64::MAX as f64 => {
                Value::Int(real as i64)
            }
            (_, real) => Value::Float(real),
        },
        // The string's format has already been checked. If it still does not convert, it is in a form that Kubernetes
        // reads and capikit does not.
        Json::String(text) => from_text(text, kind, library).map_err(|_| EvalError::Unsupported)?,
        Json::Array(items) => {
            let schema = schema.and_then(|schema| schema.items.as_deref());
            items.iter().map(|item| from_json(item, schema, library)).collect::<EvalResult<Vec<_>>>()?.into()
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

/// A copy of the value that shows no secret: `…` replaces each character of a string, and each bytes value.
pub(super) fn without_strings(value: &Value) -> Value {
    match value {
        Value::String(text) => ELLIPSIS.repeat(text.chars().count()).into(),
        Value::Bytes(_) => Value::Bytes(Arc::new(ELLIPSIS.into())),
        Value::List(items) => Vec::from_iter(items.iter().map(without_strings)).into(),
        Value::Map(map) => {
            HashMap::<_, _>::from_iter(map.map.iter().map(|(key, entry)| (key.clone(), without_strings(entry)))).into()
        }
        other => other.clone(),
    }
}

fn from_text(text: &str, kind: TypeKind, library: &Library) -> EvalResult {
    let convert = |function, text: &str| library.delegate(function, false, &[text.into()]);
    match kind {
        TypeKind::Bytes => convert("base64.decode", text),
        TypeKind::Duration => library.duration(text),
        TypeKind::Timestamp if text.contains(':') => convert("timestamp", text),
        TypeKind::Timestamp => convert("timestamp", &format!("{text}T00:00:00Z")),
        _ => Ok(text.into()),
    }
}
