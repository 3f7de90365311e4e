//! Turns an error in reading JSON into one that names the field, and that never quotes a value.

use capikit_codec::json::Failure;
use serde::Deserialize;
use serde_json::Value;

use crate::path::{FieldPath, Segment};

/// JSON that does not have the shape of the type it is read as.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{message}", path.as_prefix())]
#[non_exhaustive]
pub struct ReadError {
    /// The field that was being read.
    pub path: FieldPath,
    /// What is wrong there. It never quotes a value of the wrong type, which may be a secret.
    pub message: String,
}

impl ReadError {
    /// An error that another reader of the same JSON found.
    pub fn new(path: FieldPath, message: impl Into<String>) -> Self {
        Self { path, message: message.into() }
    }

    /// The error of a reader that got through this much of the text.
    fn after(read: &[u8], error: &serde_json::Error) -> Self {
        Self { path: path_at_end(read), message: without_value(error) }
    }
}

#[doc(hidden)]
impl From<Failure<'_>> for ReadError {
    #[cold]
    fn from(Failure { text, position, is_malformed, error }: Failure<'_>) -> Self {
        // Our reader does not say what is wrong with the syntax, so serde_json is asked.
        let syntax_error = is_malformed.then(|| from_json::<Value>(text).err()).flatten();
        syntax_error.unwrap_or_else(|| Self::after(text.as_bytes().get(..position).unwrap_or_default(), &error))
    }
}

/// Reads JSON like `serde_json::from_str`, and at the same speed, but says in which field it failed.
///
/// ```
/// let error = capikit::from_json::<Vec<capikit::Condition>>(r#"[{}, {"reason": 7}]"#).unwrap_err();
/// assert_eq!(error.to_string(), "[1].reason: expected a string, found an integer");
/// ```
pub fn from_json<'a, T: Deserialize<'a>>(json: &'a str) -> Result<T, ReadError> {
    serde_json::from_str(json).map_err(|error| {
        // Working the path out from the position costs nothing while reading goes well.
        let lines_before: usize = json.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let read = json.as_bytes().get(..lines_before + error.column()).unwrap_or(json.as_bytes());
        ReadError::after(read, &error)
    })
}

/// The path of the value that is being read where this start of a JSON text ends.
fn path_at_end(json: &[u8]) -> FieldPath {
    // `None` stands for an object whose next key has not come yet.
    let mut open: Vec<Option<Segment>> = Vec::new();
    let mut bytes = json.iter().enumerate();
    while let Some((start, byte)) = bytes.next() {
        match (byte, open.last_mut()) {
            (b'{', _) => open.push(None),
            (b'[', _) => open.push(Some(Segment::Index(0))),
            (b'}' | b']', _) => drop(open.pop()),
            (b',', Some(Some(Segment::Index(index)))) => *index += 1,
            (b',', Some(key)) => *key = None,
            (b'"', top) => {
                let mut escaped = false;
                let end = bytes.find(|(_, byte)| {
                    let closes = **byte == b'"' && !escaped;
                    escaped = **byte == b'\\' && !escaped;
                    closes
                });
                if let (Some(key @ None), Some((end, _))) = (top, end) {
                    *key = serde_json::from_slice(&json[start..=end]).ok().map(Segment::Key);
                }
            }
            _ => {}
        }
    }
    open.into_iter().flatten().collect()
}

/// serde's message in JSON's terms, without the value.
fn without_value(error: &serde_json::Error) -> String {
    let message = error.to_string();
    if !error.is_data() {
        return format!("not JSON: {message}");
    }
    let message = message.rsplit_once(" at line ").map_or(&*message, |(message, _)| message);
    let mismatch = message.strip_prefix("invalid type: ").or_else(|| message.strip_prefix("invalid value: "));
    let Some((found, expected)) = mismatch.and_then(|mismatch| mismatch.rsplit_once(", expected ")) else {
        return message.to_owned();
    };
    let found = match found.split(' ').next() {
        Some("integer") if message.starts_with("invalid value") => "one out of range",
        Some("integer") => "an integer",
        Some("floating") => "a decimal number",
        Some("string") => "a string",
        Some("boolean") => "a boolean",
        Some("sequence") => "a list",
        Some("map") => "an object",
        _ => found,
    };
    let expected = match expected {
        "i32" => "a 32-bit integer",
        "i64" => "a 64-bit integer",
        "IntOrString" => "an integer or a string",
        "a sequence" => "a list",
        "a map" => "an object",
        other => other,
    };
    format!("expected {expected}, found {found}")
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::from_json;

    #[test]
    fn errors_name_the_field_and_hide_the_value() {
        for (json, message) in [
            (r#"{"a": [1], "b\"": [2, "hunter2"]}"#, r#"[b"][1]: expected a 32-bit integer, found a string"#),
            ("{\"a\": [],\n \"b\": [4294967296]}", "b[0]: expected a 32-bit integer, found one out of range"),
            (r#"{"a": [[1]]}"#, "a[0]: expected a 32-bit integer, found a list"),
            (r#"{"a": {"b": 1}}"#, "a: expected a list, found an object"),
            (r#"{"a": true, "b": []}"#, "a: expected a list, found a boolean"),
            (r#"{"a": [1"#, "a[0]: not JSON: EOF while parsing a list at line 1 column 8"),
            ("7", "expected an object, found an integer"),
        ] {
            assert_eq!(from_json::<BTreeMap<String, Vec<i32>>>(json).unwrap_err().to_string(), message);
        }
    }
}
