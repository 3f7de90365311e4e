//! Changing an object as it was written, and no more than needed.

use capikit_meta::{FieldPath, Segment};
use capikit_structural::{Schema, Type};
use serde_json::{Map, Value};

/// Makes in `target` the changes that lead from `before` to `after`. What those two do not know of stays.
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
        // A value of the wrong type was set aside for the rules. The schema has yet to see it.
        (Value::Null, _, written)
            if !written.is_null() && std::mem::discriminant(written) != std::mem::discriminant(after) => {}
        _ => target.clone_from(after),
    }
}

/// An older version is defaulted by way of the hub, and comes back with a zero in each required field that can have one.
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

/// Replaces a value by `null`, which reads as unset. Says whether there was one.
pub(super) fn clear(path: &FieldPath, object: &mut Value) -> bool {
    let found = path.segments().iter().try_fold(object, |value, segment| match segment {
        Segment::Key(key) => value.get_mut(key),
        Segment::Index(index) => value.get_mut(index),
    });
    !path.segments().is_empty() && found.is_some_and(|value| !value.take().is_null())
}
