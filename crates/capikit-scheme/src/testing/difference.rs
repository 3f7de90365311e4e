//! Compares an object before and after a round trip. Two JSON values come in, and the fields that differ go out.

use std::fmt;

use capikit_meta::FieldPath;
use serde_json::Value;

/// A field whose value changed on a round trip. `None` stands for unset.
pub(super) struct Difference<'a> {
    pub(super) path: FieldPath,
    pub(super) before: Option<&'a Value>,
    pub(super) after: Option<&'a Value>,
}

impl Difference<'_> {
    /// Whether nothing but a zero went missing. A list may have gained items.
    pub(super) fn keeps_every_value(&self) -> bool {
        let is_kept = |old, new| differences(old, new).iter().all(Difference::keeps_every_value);
        match (self.before, self.after) {
            (Some(Value::Array(old)), Some(Value::Array(new))) => {
                old.iter().all(|old| new.iter().any(|new| is_kept(old, new)))
            }
            (before, _) => before.is_none_or(is_zero),
        }
    }

    /// Whether a zero was left out, or an unset field was written as zeros, as many serde types do.
    pub(super) fn is_only_emptiness(&self) -> bool {
        match (self.before, self.after) {
            (Some(before), None) => is_zero(before),
            (None | Some(Value::Null), Some(after)) => holds_only_zeros(after),
            _ => false,
        }
    }
}

impl fmt::Display for Difference<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [before, after] = [self.before, self.after].map(|value| value.map_or("unset".to_owned(), Value::to_string));
        write!(f, "{} was {before} and is {after}", self.path)
    }
}

fn holds_only_zeros(value: &Value) -> bool {
    value.as_object().map_or_else(|| is_zero(value), |entries| entries.values().all(holds_only_zeros))
}

fn is_zero(value: &Value) -> bool {
    capikit_machinery::json::is_zero(value) || value == "0s"
}

/// Where two values differ, down to the leaves of `before`.
pub(super) fn differences<'a>(before: &'a Value, after: &'a Value) -> Vec<Difference<'a>> {
    fn walk<'a>(path: FieldPath, before: Option<&'a Value>, after: Option<&'a Value>, found: &mut Vec<Difference<'a>>) {
        match (before, after) {
            _ if before == after => {}
            (Some(Value::Object(old)), None | Some(Value::Object(_))) if !old.is_empty() || after.is_some() => {
                let added =
                    after.and_then(Value::as_object).into_iter().flatten().filter(|(key, _)| !old.contains_key(*key));
                for (key, _) in old.iter().chain(added) {
                    walk(path.join(&**key), old.get(key), after.and_then(|after| after.get(key)), found);
                }
            }
            (Some(Value::Array(old)), Some(Value::Array(new))) if old.len() == new.len() => {
                for (index, (old, new)) in old.iter().zip(new).enumerate() {
                    walk(path.join(index), Some(old), Some(new), found);
                }
            }
            _ => found.push(Difference { path, before, after }),
        }
    }
    let mut found = Vec::new();
    walk(FieldPath::default(), Some(before), Some(after), &mut found);
    found
}
