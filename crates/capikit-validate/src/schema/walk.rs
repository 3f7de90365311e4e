//! What Kubernetes adds to JSON Schema: pruning, defaults, list keys, CEL rules and ratcheting.

use std::collections::HashMap;

use capikit_meta::{__private::whole_numbers, FieldPath, Segment};
use serde_json::{Value, json};

use super::Violation;

/// The schema of the value under a key.
pub(super) fn child<'a>(schema: &'a Value, key: &str) -> Option<&'a Value> {
    schema["properties"].get(key).or(schema.get("additionalProperties"))
}

fn children<'a>(schema: &'a Value, value: &'a Value) -> Vec<(Segment, &'a Value, &'a Value)> {
    match value {
        Value::Object(entries) => {
            entries.iter().filter_map(|(key, value)| Some(((&**key).into(), child(schema, key)?, value))).collect()
        }
        Value::Array(items) if schema.get("items").is_some() => {
            items.iter().enumerate().map(|(index, item)| (index.into(), &schema["items"], item)).collect()
        }
        _ => Vec::new(),
    }
}

/// Drops nulls and fills in the schema's defaults.
pub(super) fn decode(schema: &Value, value: &mut Value) {
    match value {
        // The limits in a nested variable schema are integers too. To the server, `1.0` and `1` are one number anyway.
        _ if schema.get("x-kubernetes-preserve-unknown-fields").is_some() => whole_numbers(value),
        Value::Object(entries) => {
            entries.retain(|key, value| !(value.is_null() && child(schema, key).is_some()));
            for (key, property) in schema["properties"].as_object().into_iter().flatten() {
                if let Some(default) = property.get("default") {
                    entries.entry(key).or_insert_with(|| default.clone());
                }
            }
            for (key, value) in entries {
                child(schema, key).inspect(|schema| decode(schema, value));
            }
        }
        Value::Array(items) if schema.get("items").is_some() => {
            items.iter_mut().for_each(|item| decode(&schema["items"], item))
        }
        Value::Number(_) => whole_numbers(value),
        _ => {}
    }
}

pub(super) fn unknown_fields(schema: &Value, value: &Value, path: &FieldPath, found: &mut Vec<FieldPath>) {
    if let (Some(known), Some(entries)) = (schema["properties"].as_object(), value.as_object()) {
        found.extend(entries.keys().filter(|key| !known.contains_key(*key)).map(|key| path.join(&**key)));
    }
    for (segment, schema, value) in children(schema, value) {
        if value.is_object() || value.is_array() {
            unknown_fields(schema, value, &path.join(segment), found);
        }
    }
}

fn list_keys(schema: &Value) -> Vec<&str> {
    schema["x-kubernetes-list-map-keys"].as_array().into_iter().flatten().filter_map(Value::as_str).collect()
}

/// Checks the keys of lists, and the CEL rules.
pub(super) fn lists_and_rules(schema: &Value, value: &Value, path: &FieldPath, found: &mut Vec<Violation>) {
    let keys = list_keys(schema);
    if let Some(items) = value.as_array().filter(|_| !keys.is_empty()) {
        let mut seen = HashMap::new();
        for (index, item) in items.iter().enumerate() {
            let first = *seen.entry(Vec::from_iter(keys.iter().map(|key| &item[key]))).or_insert(index);
            if first != index {
                let message = format!("has the same {} as item {first}; remove or rename one", keys.join(" and "));
                found.push(Violation::error("schema_list_duplicate", path.join(index), message));
            }
        }
    }
    if schema.get("x-kubernetes-validations").is_some() {
        found.extend(broken_rules(schema, value).map(|message| Violation::error("schema_cel", path.clone(), message)));
    }
    for (segment, schema, value) in children(schema, value) {
        if value.is_object() || value.is_array() || schema.get("x-kubernetes-validations").is_some() {
            lists_and_rules(schema, value, &path.join(segment), found);
        }
    }
}

/// The messages of this level's rules that are false. Like the server, we evaluate none on a list that is too long.
fn broken_rules(schema: &Value, value: &Value) -> impl Iterator<Item = String> {
    let length = value.as_array().map_or(0, Vec::len) as u64;
    let own = json!({"x-kubernetes-validations": schema["x-kubernetes-validations"]});
    let errors = (length <= schema["maxItems"].as_u64().unwrap_or(u64::MAX))
        .then(|| kube_cel::validate(&own, value, None).err());
    // A rule that cannot be evaluated met a value that the schema has refused already.
    let errors = errors.flatten().map(kube_cel::ValidationErrors::into_vec).unwrap_or_default().into_iter();
    errors.filter(|error| error.kind == kube_cel::ErrorKind::ValidationFailure).map(|error| error.message)
}

/// Whether the value that a violation is about is the same in the stored object.
pub(super) fn is_unchanged(schema: &Value, violation: &Violation, new: &Value, old: &Value) -> bool {
    // A missing field and a repeated key are faults of the block or list around them.
    let own = violation.path.segments();
    let is_of_parent = ["schema_required", "schema_list_duplicate"].contains(&violation.rule);
    let (mut schema, mut new, mut old) = (schema, new, old);
    for segment in &own[..own.len().saturating_sub(is_of_parent.into())] {
        let next = match segment {
            Segment::Key(key) => child(schema, key).zip(new.get(key)).zip(old.get(key)),
            // Items are matched by their keys. A list that has none must be unchanged as a whole.
            Segment::Index(index) => new.get(index).and_then(|item| {
                let keys = list_keys(schema);
                let is_same = |other: &&Value| !keys.is_empty() && keys.iter().all(|key| other[key] == item[key]);
                Some(((&schema["items"], item), old.as_array()?.iter().find(is_same)?))
            }),
        };
        match next {
            Some(next) => ((schema, new), old) = next,
            None => break,
        }
    }
    new == old
}
