//! Small steps over JSON values, in which a missing value and `null` mean the same.

use serde_json::{Map, Value};

/// Removes each field that is `null`, at any depth. A block that this leaves empty stays.
pub fn drop_nulls(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|_, field| !field.is_null());
            fields.values_mut().for_each(drop_nulls);
        }
        Value::Array(items) => items.iter_mut().for_each(drop_nulls),
        _ => {}
    }
}

/// Each key that either value has, once. What is no object has none.
pub fn keys_of_both<'a>(old: &'a Value, new: &'a Value) -> impl Iterator<Item = &'a String> {
    let keys = |value: &'a Value| value.as_object().into_iter().flat_map(Map::keys);
    keys(old).chain(keys(new).filter(|key| old.get(key).is_none()))
}

/// The items of a list. What is no list has none.
pub fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Whether a value is `null`, `false`, zero or empty.
pub fn is_zero(value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::Bool(flag) => !flag,
        Value::Number(number) => number.as_f64() == Some(0.0),
        Value::String(text) => text.is_empty(),
        Value::Array(items) => items.is_empty(),
        Value::Object(fields) => fields.is_empty(),
    }
}
