//! The length of compact JSON as Go's `encoding/json` writes it.

use serde_json::{Number, Value};

pub(super) fn len(value: &Value) -> usize {
    match value {
        Value::Null | Value::Bool(true) => 4,
        Value::Bool(false) => 5,
        Value::Number(value) => number(value),
        Value::String(text) => string(text),
        Value::Array(items) => enclosed(items.iter().map(len)),
        Value::Object(entries) => enclosed(entries.iter().map(|(key, value)| entry(key, len(value)))),
    }
}

/// A list or an object with parts of these lengths.
pub(super) fn enclosed(parts: impl Iterator<Item = usize>) -> usize {
    // A comma or the closing bracket follows each part.
    1 + parts.map(|part| part + 1).sum::<usize>().max(1)
}

/// A key, its colon, and a value of this length.
pub(super) fn entry(key: &str, value: usize) -> usize {
    string(key) + 1 + value
}

fn string(text: &str) -> usize {
    let escaped = text.chars().map(|c| match c {
        '"' | '\\' | '\n' | '\r' | '\t' | '\u{8}' | '\u{c}' => r"\n".len(),
        '\0'..='\u{1f}' | '<' | '>' | '&' | '\u{2028}' | '\u{2029}' => r"\u003c".len(),
        _ => c.len_utf8(),
    });
    2 + escaped.sum::<usize>()
}

fn number(number: &Number) -> usize {
    match number.as_f64().filter(|_| number.is_f64()) {
        None => number.to_string().len(),
        // Go gives a positive exponent its sign.
        Some(float) if float.abs() >= 1e21 => format!("{float:e}").len() + 1,
        Some(float) if float != 0.0 && float.abs() < 1e-6 => format!("{float:e}").len(),
        Some(float) => float.to_string().len(),
    }
}
