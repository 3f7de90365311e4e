//! What becomes of the numbers in a variable's value: Cluster API's webhook reads them all as floats.

use capikit_go::strconv;
use capikit_meta::{FieldPath, Json};
use serde_json::Value;

/// Passes each number of a value through a 64-bit float. Gives the paths, below `path`, of the integers that changed.
pub fn round_numbers(json: &mut Json, path: &FieldPath) -> Vec<FieldPath> {
    let mut rounded = Vec::new();
    if let Ok(mut value) = json.decode() {
        round(&mut value, path, &mut rounded);
        *json = value.into();
    }
    rounded
}

fn round(value: &mut Value, path: &FieldPath, rounded: &mut Vec<FieldPath>) {
    match value {
        Value::Number(number) => {
            rounded.extend(strconv::is_rounded_by_float(number).then(|| path.clone()));
            *number = strconv::through_float(number);
        }
        Value::Array(items) => (0..).zip(items).for_each(|(index, item)| round(item, &path.join(index), rounded)),
        Value::Object(entries) => entries.iter_mut().for_each(|(key, entry)| round(entry, &path.join(&**key), rounded)),
        _ => {}
    }
}
