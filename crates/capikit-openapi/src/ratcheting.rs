//! Ratcheting: on an update, the API server puts up with a value that breaks the schema for as long as it is unchanged.
//!
//! Without it, a stricter schema would make the objects that are already stored impossible to edit. This module says
//! which stored value a new one replaces, and whether the two are the same.

use std::collections::HashMap;

use capikit_structural::{ListType, Schema};
use serde_json::Value;

/// The items of a stored list, by their keys. Only in a list of the type `map` does a new item replace a stored one.
pub(crate) struct StoredItems<'a> {
    keys: &'a [String],
    by_keys: HashMap<Vec<&'a Value>, &'a Value>,
}

impl<'a> StoredItems<'a> {
    pub(crate) fn new(list: &'a Schema, stored: Option<&'a Value>) -> Self {
        let keys = &list.list_map_keys;
        let items = stored.and_then(Value::as_array).filter(|_| list.list_type == Some(ListType::Map));
        // Of several items with the same keys, the first counts.
        let by_keys = items.into_iter().flatten().rev().filter_map(|item| Some((key_values(keys, item)?, item)));
        Self { keys, by_keys: by_keys.collect() }
    }

    /// The stored item that a new one replaces.
    pub(crate) fn replaced_by(&self, item: &'a Value) -> Option<&'a Value> {
        self.by_keys.get(&key_values(self.keys, item)?).copied()
    }
}

/// The values that identify an item. `None` unless it has a scalar for each key.
fn key_values<'a>(keys: &[String], item: &'a Value) -> Option<Vec<&'a Value>> {
    let is_scalar = |value: &&Value| value.is_string() || value.is_number() || value.is_boolean();
    keys.iter().map(|key| item.get(key).filter(is_scalar)).collect()
}

/// Whether the server counts a value as unchanged.
///
/// That differs from equality in two ways. The order of a list of the type `map` does not matter. And an object with a
/// field that has no schema, such as a preserved unknown one, always counts as changed.
pub(crate) fn is_unchanged(schema: &Schema, new: &Value, stored: &Value) -> bool {
    match (new, stored, schema.items.as_deref()) {
        (Value::Object(entries), Value::Object(stored_entries), _) => {
            let is_same = |(key, entry): (&String, &Value)| {
                let counterpart = schema.field(key).zip(stored_entries.get(key));
                counterpart.is_some_and(|(schema, stored)| is_unchanged(schema, entry, stored))
            };
            entries.len() == stored_entries.len() && entries.iter().all(is_same)
        }
        (Value::Array(items), Value::Array(stored_items), Some(item_schema))
            if schema.list_type == Some(ListType::Map) =>
        {
            let by_keys = StoredItems::new(schema, Some(stored));
            let is_same =
                |item| by_keys.replaced_by(item).is_some_and(|stored| is_unchanged(item_schema, item, stored));
            items.len() == stored_items.len() && items.iter().all(is_same)
        }
        _ => new == stored,
    }
}
