//! Edits the JSON of an object at the version that the user wrote.
//!
//! Defaulting runs on the typed v1beta2 form. These functions copy its changes back, and touch nothing else.

use capikit_meta::{FieldPath, Segment};
use capikit_structural::{Schema, Type};
use serde_json::{Map, Value};

/// Applies to `target` the changes that turn `before` into `after`. Fields of `target` that neither of them has, such
/// as unknown fields, are kept.
pub(super) fn apply_difference(before: &Value, after: &Value, target: &mut Value) {
    match (before, after, &mut *target) {
        _ if before == after => {}
        (Value::Object(_) | Value::Null, Value::Object(new), Value::Object(_) | Value::Null) => {
            let mut entries = if let Value::Object(entries) = target.take() { entries } else { Map::new() };
            entries.retain(|key, _| before.get(key).is_none() || new.contains_key(key));
            for (key, value) in new.iter().filter(|(key, value)| before.get(key) != Some(value)) {
                apply_difference(&before[key], value, entries.entry(key).or_insert(Value::Null));
            }
            *target = entries.into();
        }
        (Value::Array(old), Value::Array(new), Value::Array(items))
            if items.len() == old.len() && old.len() <= new.len() =>
        {
            items.resize(new.len(), Value::Null);
            for (index, (value, item)) in new.iter().zip(items).enumerate() {
                apply_difference(&before[index], value, item);
            }
        }
        // The user wrote a value of the wrong type, which was cleared so that the rules could run. It is not replaced
        // by the default, because the schema check still has to report it.
        (Value::Null, _, written)
            if !written.is_null() && std::mem::discriminant(written) != std::mem::discriminant(after) => {}
        _ => target.clone_from(after),
    }
}

/// Adds the required fields that `target` lacks, with their values from `after`, or `{}` for an object. A cluster
/// defaults an older version by converting it to v1beta2 and back, which writes a zero value into each such field.
pub(super) fn fill_required(schema: &Schema, after: &Value, target: &mut Value) {
    match target {
        Value::Object(entries) => {
            for key in &schema.required {
                let is_block = schema.properties.get(key).is_some_and(|field| field.is(Type::Object));
                if let Some(zero) = after.get(key).cloned().or(is_block.then(|| Map::new().into())) {
                    entries.entry(key).or_insert(zero);
                }
            }
            for (key, value) in entries {
                schema.properties.get(key).inspect(|field| fill_required(field, &after[key], value));
            }
        }
        Value::Array(items) if let Some(schema) = &schema.items => {
            items.iter_mut().enumerate().for_each(|(index, item)| fill_required(schema, &after[index], item));
        }
        _ => {}
    }
}

/// Replaces the value at `path` by `null`, which decodes as unset. Returns whether there was a value to replace.
pub(super) fn clear(path: &FieldPath, object: &mut Value) -> bool {
    let found = path.segments().iter().try_fold(object, |value, segment| match segment {
        Segment::Key(key) => value.get_mut(key),
        Segment::Index(index) => value.get_mut(index),
    });
    !path.segments().is_empty() && found.is_some_and(|value| !value.take().is_null())
}
