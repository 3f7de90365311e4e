//! Normalizes the numbers in a JSON value, so that they have the type that Kubernetes sees.

use serde_json::Value;

/// Turns `3.0` into `3` at every depth, because Kubernetes counts it as an integer.
pub fn whole_numbers(value: &mut Value) {
    const EXACT: f64 = ((1_u64 << 53) - 1) as f64;
    match value {
        Value::Number(number) if number.is_f64() => {
            if let Some(whole) = number.as_f64().filter(|float| float.fract() == 0.0 && float.abs() <= EXACT) {
                *number = (whole as i64).into();
            }
        }
        Value::Array(items) => items.iter_mut().for_each(whole_numbers),
        Value::Object(entries) => entries.values_mut().for_each(whole_numbers),
        _ => {}
    }
}
