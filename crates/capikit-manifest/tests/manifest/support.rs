//! What several test modules need.

use capikit_meta::convert::Converted;
use capikit_scheme::{ConvertOptions, Error, Scheme};
use serde_json::Value;

pub(crate) fn try_convert(object: &Value, version: &str) -> Result<Converted<Value>, Error> {
    Scheme::cluster_api().convert_value(object, version, &ConvertOptions::default())
}

pub(crate) fn convert(object: &Value, version: &str) -> Value {
    try_convert(object, version).unwrap().object
}

/// Every scalar and every empty list or map, by its JSON pointer.
pub(crate) fn leaves(value: &Value) -> Vec<(String, &Value)> {
    let children: Vec<_> = match value {
        Value::Object(entries) => entries.iter().map(|(key, child)| (key.replace('/', "~1"), child)).collect(),
        Value::Array(items) => items.iter().enumerate().map(|(index, child)| (index.to_string(), child)).collect(),
        _ => Vec::new(),
    };
    if children.is_empty() {
        return vec![(String::new(), value)];
    }
    let below = |(key, child)| leaves(child).into_iter().map(move |(rest, leaf)| (format!("/{key}{rest}"), leaf));
    children.into_iter().flat_map(below).collect()
}
