//! Finds the items that a list of the type `set` or `map` has twice.
//!
//! The API server does this apart from the other keywords, and does not ratchet it value by value.

use std::collections::HashMap;

use capikit_meta::{FieldPath, Segment};
use capikit_structural::{ListType, Schema, values_with_schemas};
use serde_json::Value;

use crate::problem::{Constraint, Problem};

/// A problem for each repeated item, in all the lists of a value.
pub(crate) fn repeated_items(schema: &Schema, value: &Value) -> Vec<Problem<Constraint>> {
    let mut problems = Vec::new();
    values_with_schemas(schema, value, &mut |path, schema, value| {
        if let Value::Array(items) = value {
            check_list(path, schema, items, &mut problems);
        }
    });
    problems
}

fn check_list(path: &[Segment], schema: &Schema, items: &[Value], problems: &mut Vec<Problem<Constraint>>) {
    let keys = &schema.list_map_keys;
    let mut first_indexes = HashMap::new();
    for (index, item) in items.iter().enumerate() {
        let identity = match schema.list_type {
            Some(ListType::Set) => vec![Some(item)],
            Some(ListType::Map) => Vec::from_iter(keys.iter().map(|key| item.get(key))),
            Some(ListType::Atomic) | None => return,
        };
        let first = *first_indexes.entry(identity).or_insert(index);
        let (constraint, message) = if schema.list_type == Some(ListType::Map) && !item.is_object() && !item.is_null() {
            (Constraint::Type, "must be an object, because its list has keys".to_owned())
        } else if first == index {
            continue;
        } else if keys.is_empty() {
            (Constraint::UniqueItems, format!("is the same as item {first}; remove one"))
        } else {
            let keys = keys.join(" and ");
            (Constraint::ListMapKeys, format!("has the same {keys} as item {first}; remove or rename one"))
        };
        problems.push(Problem::error(constraint, FieldPath::from_iter(path).join(index), message));
    }
}
