//! What the API server does to a value as it decodes it: it drops nulls, and fills in the schema's defaults.

use capikit_machinery::numbers::whole_numbers;
use capikit_meta::Json;
use serde_json::Value;

use crate::schema::Schema;

/// Removes each declared field that is `null`, unless it is `nullable` or has a default to take its place.
pub fn drop_nulls(schema: &Schema, value: &mut Value) {
    match (value, &schema.items) {
        (Value::Object(entries), _) => entries.retain(|key, entry| {
            let Some(schema) = schema.field(key) else { return true };
            drop_nulls(schema, entry);
            schema.nullable || schema.default.is_some() || !entry.is_null()
        }),
        (Value::Array(items), Some(schema)) => items.iter_mut().for_each(|item| drop_nulls(schema, item)),
        _ => {}
    }
}

/// How many more bytes defaults may add. Defaults inside defaults multiply, so a small schema could fill any memory.
#[derive(Debug)]
pub struct DefaultsBudget(usize);

/// A value's defaults would take more than its [`DefaultsBudget`].
#[derive(Debug)]
pub struct DefaultsTooLargeError;

/// The budget for one object is the most that the API server reads of a request.
impl Default for DefaultsBudget {
    fn default() -> Self {
        Self(3 << 20)
    }
}

impl DefaultsBudget {
    fn spend(&mut self, text: &str) -> Result<(), DefaultsTooLargeError> {
        self.0 = self.0.checked_sub(text.len()).ok_or(DefaultsTooLargeError)?;
        Ok(())
    }

    fn copy(&mut self, default: &Json) -> Result<Value, DefaultsTooLargeError> {
        self.spend(default.as_str())?;
        Ok(read_literal(default).unwrap_or_default())
    }
}

/// Gives the default to each missing field of a value, at any depth, and to each `null` that is not `nullable`.
///
/// # Errors
///
/// The budget runs out. The value is then filled in only partly.
pub fn fill_defaults(
    schema: &Schema,
    value: &mut Value,
    budget: &mut DefaultsBudget,
) -> Result<(), DefaultsTooLargeError> {
    if let (Value::Null, false, Some(default)) = (&value, schema.nullable, &schema.default) {
        *value = budget.copy(default)?;
    }
    match (value, &schema.items) {
        (Value::Object(entries), _) => {
            for (name, property) in &schema.properties {
                if let Some(default) = &property.default
                    && !entries.contains_key(name)
                {
                    budget.spend(name)?;
                    entries.insert(name.clone(), budget.copy(default)?);
                }
            }
            let mut declared = entries.iter_mut().filter_map(|(key, entry)| Some((schema.field(key)?, entry)));
            declared.try_for_each(|(schema, entry)| fill_defaults(schema, entry, budget))
        }
        (Value::Array(items), Some(schema)) => {
            items.iter_mut().try_for_each(|item| fill_defaults(schema, item, budget))
        }
        _ => Ok(()),
    }
}

/// Free-form JSON as the API server sees it, which is with `3.0` as an integer. `None` if it nests too deeply to read.
pub fn read_literal(json: &Json) -> Option<Value> {
    let mut value = json.decode().ok()?;
    whole_numbers(&mut value);
    Some(value)
}
