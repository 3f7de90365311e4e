//! Adjusts a flattened schema to what a ClusterClass accepts for a variable.

use capikit_meta::Json;
use regex_lite::Regex;
use serde_json::Value;

use crate::cluster::{JSONSchemaProps, JSONSchemaType};

const MAX_DESCRIPTION: usize = 4096;
const MAX_ENUM: usize = 100;
const MAX_FORMAT: usize = 32;
const MAX_PATTERN: usize = 512;
/// JSON Schema has these, and Go's regular expressions do not.
const LOOKAROUND: [&str; 4] = ["(?=", "(?!", "(?<=", "(?<!"];

pub(super) fn level(schema: &mut JSONSchemaProps) {
    shape(schema);
    integer_format(schema);
    drop_excess(schema);
    let others = [&mut schema.items, &mut schema.additional_properties].into_iter().filter_map(Option::as_deref_mut);
    schema.properties.values_mut().chain(others).for_each(level);

    let fitting =
        |sample: &Option<Json>| sample.clone().filter(|json| json.decode().is_ok_and(|value| fits(&value, schema)));
    (schema.default, schema.example) = (fitting(&schema.default), fitting(&schema.example));
}

/// Each level has one shape, or says that it is open.
fn shape(schema: &mut JSONSchemaProps) {
    let is_open = match schema.r#type {
        _ if schema.x_kubernetes_int_or_string == Some(true) => {
            schema.r#type = None;
            false
        }
        Some(JSONSchemaType::Array) => {
            schema.items.get_or_insert_default();
            false
        }
        Some(JSONSchemaType::Object) if schema.properties.is_empty() => schema.additional_properties.is_none(),
        Some(JSONSchemaType::Object) => schema.additional_properties.take().is_some(),
        Some(_) => false,
        None => true,
    };
    if is_open {
        schema.x_kubernetes_preserve_unknown_fields = Some(true);
    }
}

/// Kubernetes knows two integer formats and does not enforce them, so a Rust type's range becomes limits.
fn integer_format(schema: &mut JSONSchemaProps) {
    let (format, minimum, maximum) = match schema.format.as_deref() {
        Some("int8" | "int16" | "int32" | "uint8" | "uint16") => {
            ("int32", Some(i32::MIN.into()), Some(i32::MAX.into()))
        }
        Some("uint32") => ("int64", Some(0), Some(u32::MAX.into())),
        Some("int" | "int128" | "uint" | "uint64" | "uint128") => ("int64", None, None),
        _ => return,
    };
    schema.format = Some(format.into());
    (schema.minimum, schema.maximum) = (schema.minimum.or(minimum), schema.maximum.or(maximum));
}

fn drop_excess(schema: &mut JSONSchemaProps) {
    let is_beyond = |text: &str, most| !(1..=most).contains(&text.chars().count());
    let description = schema.description.take().filter(|text| !text.is_empty());
    schema.description = description.map(|text| text.chars().take(MAX_DESCRIPTION).collect());
    schema.format.take_if(|format| is_beyond(format, MAX_FORMAT));
    schema.pattern.take_if(|text| is_beyond(text, MAX_PATTERN) || LOOKAROUND.iter().any(|group| text.contains(group)));
    if schema.r#enum.len() > MAX_ENUM {
        schema.r#enum.clear();
    }
}

/// `#[serde(default)]` puts Rust's zero value in the schema even where a bound refuses it, which spoils the class.
fn fits(value: &Value, schema: &JSONSchemaProps) -> bool {
    let is_between = |count: usize, least: Option<i64>, most: Option<i64>| {
        i64::try_from(count).is_ok_and(|count| (least.unwrap_or(0)..=most.unwrap_or(i64::MAX)).contains(&count))
    };
    let keeps_bounds = match value {
        Value::Null => false,
        Value::Bool(_) => true,
        Value::Number(number) => number.as_f64().is_some_and(|number| {
            let clears = |gap: f64, exclusive| gap > 0.0 || (gap == 0.0 && exclusive != Some(true));
            schema.minimum.is_none_or(|least| clears(number - least as f64, schema.exclusive_minimum))
                && schema.maximum.is_none_or(|most| clears(most as f64 - number, schema.exclusive_maximum))
        }),
        Value::String(text) => {
            is_between(text.chars().count(), schema.min_length, schema.max_length)
                && (schema.format.is_none() || !text.is_empty())
                && schema.pattern.iter().all(|pattern| Regex::new(pattern).is_ok_and(|regex| regex.is_match(text)))
        }
        Value::Array(items) => {
            is_between(items.len(), schema.min_items, schema.max_items)
                && schema.items.iter().all(|inner| items.iter().all(|item| fits(item, inner)))
        }
        Value::Object(fields) => {
            is_between(fields.len(), schema.min_properties, schema.max_properties)
                && schema.required.iter().all(|name| fields.contains_key(name))
                && fields.iter().all(|(name, field)| {
                    let inner = schema.properties.get(name).or(schema.additional_properties.as_deref());
                    inner.is_none_or(|inner| fits(field, inner))
                })
        }
    };
    keeps_bounds && (schema.r#enum.is_empty() || schema.r#enum.contains(&value.clone().into()))
}
