//! Turns the difference between an object and its defaulted form into a JSON patch.

use json_patch::Patch;
use serde_json::Value;

/// The patch that gives the object as it was `sent` what defaulting made of its `placed` form, and nothing else.
pub(super) fn defaults(sent: &Value, placed: &Value, mut defaulted: Value) -> Patch {
    if let Some(metadata) = defaulted.get_mut("metadata").and_then(Value::as_object_mut) {
        for key in ["name", "namespace"].into_iter().filter(|key| sent["metadata"][key] != placed["metadata"][key]) {
            match sent["metadata"].get(key) {
                Some(blank) => metadata.insert(key.into(), blank.clone()),
                None => metadata.remove(key),
            };
        }
    }
    restore_nulls(sent, &mut defaulted);
    json_patch::diff(sent, &defaulted)
}

/// Reading drops each `null`, which is no change that defaulting asked for.
fn restore_nulls(sent: &Value, defaulted: &mut Value) {
    match (sent, defaulted) {
        (Value::Object(sent), Value::Object(defaulted)) => {
            for (key, value) in sent {
                match defaulted.get_mut(key) {
                    Some(kept) => restore_nulls(value, kept),
                    None if value.is_null() => drop(defaulted.insert(key.clone(), Value::Null)),
                    None => {}
                }
            }
        }
        (Value::Array(sent), Value::Array(defaulted)) => {
            sent.iter().zip(defaulted).for_each(|(sent, defaulted)| restore_nulls(sent, defaulted));
        }
        _ => {}
    }
}
