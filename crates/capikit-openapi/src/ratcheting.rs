//! Ratcheting: on an update, the API server puts up with a value that breaks the schema for as long as it is unchanged.
//!
//! Without it, a stricter schema would make the objects that are already stored impossible to edit. This module says
//! which stored value a new one replaces, and whether the two are the same.

use std::{cell::OnceCell, collections::HashMap};

use capikit_structural::{ListType, Schema};
use serde_json::Value;

/// What pairing values needs of a level of a schema. Keywords are checked on a [`Schema`], and CEL has its own form.
pub(crate) trait Structure {
    /// The level of the value under a key.
    fn field(&self, key: &str) -> Option<&Self>;

    /// The keys and the level of the items, for a list of the type `map`.
    fn keyed_items(&self) -> Option<(&[String], &Self)>;
}

impl Structure for Schema {
    fn field(&self, key: &str) -> Option<&Self> {
        Schema::field(self, key)
    }

    fn keyed_items(&self) -> Option<(&[String], &Self)> {
        let items = self.items.as_deref().filter(|_| self.list_type == Some(ListType::Map))?;
        Some((&self.list_map_keys, items))
    }
}

/// The items of a stored list, by their keys. Only in a list of the type `map` does a new item replace a stored one.
pub(crate) struct StoredItems<'a> {
    keys: &'a [String],
    by_keys: HashMap<Vec<&'a Value>, &'a Value>,
}

impl<'a> StoredItems<'a> {
    pub(crate) fn new(list: &'a impl Structure, stored: Option<&'a Value>) -> Self {
        let keys = list.keyed_items().map_or(&[][..], |(keys, _)| keys);
        let items = stored.and_then(Value::as_array).filter(|_| !keys.is_empty());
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

/// A value and the stored one in its place, which are compared at most once.
pub(crate) struct Update<'a, S> {
    schema: &'a S,
    new: &'a Value,
    stored: &'a Value,
    is_unchanged: OnceCell<bool>,
}

impl<'a, S: Structure> Update<'a, S> {
    pub(crate) fn new(schema: &'a S, new: &'a Value, stored: &'a Value) -> Self {
        Self { schema, new, stored, is_unchanged: OnceCell::new() }
    }

    pub(crate) fn is_unchanged(&self) -> bool {
        *self.is_unchanged.get_or_init(|| is_unchanged(self.schema, self.new, self.stored))
    }
}

/// Whether the server counts a value as unchanged.
///
/// That differs from equality in two ways. The order of a list of the type `map` does not matter. And an object with a
/// field that has no schema, such as a preserved unknown one, always counts as changed.
pub(crate) fn is_unchanged(schema: &impl Structure, new: &Value, stored: &Value) -> bool {
    match (new, stored, schema.keyed_items()) {
        (Value::Object(entries), Value::Object(stored_entries), _) => {
            let is_same = |(key, entry): (&String, &Value)| {
                let counterpart = schema.field(key).zip(stored_entries.get(key));
                counterpart.is_some_and(|(schema, stored)| is_unchanged(schema, entry, stored))
            };
            entries.len() == stored_entries.len() && entries.iter().all(is_same)
        }
        (Value::Array(items), Value::Array(stored_items), Some((_, item_schema))) => {
            let by_keys = StoredItems::new(schema, Some(stored));
            let is_same =
                |item| by_keys.replaced_by(item).is_some_and(|stored| is_unchanged(item_schema, item, stored));
            items.len() == stored_items.len() && items.iter().all(is_same)
        }
        _ => new == stored,
    }
}
