//! Fields that reading skipped, found by comparing the input with what was read.

use std::collections::BTreeMap;

use capikit_meta::{__private::shown_key, FieldPath, convert::Loss};
use serde_json::value::RawValue;

/// Adds a loss for each field of `input` that says something and is not in `known`.
pub(super) fn find(input: &str, known: &str, losses: &mut Vec<Loss>) {
    compare(input, known, &FieldPath::default(), losses);
}

fn compare(input: &str, known: &str, path: &FieldPath, losses: &mut Vec<Loss>) {
    if input == known {
        return;
    }
    let known_entries = entries(known);
    for (key, value) in entries(input) {
        match known_entries.get(&key) {
            Some(known) if value.starts_with(['{', '[']) => compare(value, known, &path.join(&*key), losses),
            Some(_) => {}
            // A known block is not written when it is blank, as it is if all its fields are unknown.
            None if value.starts_with('{') => compare(value, "", &path.join(&*key), losses),
            None if ["null", "\"\"", "0", "[]", "\"0001-01-01T00:00:00Z\""].contains(&value) => {}
            None if value == "false" && known.is_empty() => {}
            None => {
                // Nothing says what an unknown field holds, so all but a boolean may be a secret.
                let shown = value.parse::<bool>().ok().map(Into::into);
                losses.push(Loss::new(path.join(shown_key(&key)), shown, "the object's API version has no such field"));
            }
        }
    }
    for (index, (item, known)) in items(input).into_iter().zip(items(known)).enumerate() {
        compare(item.get(), known.get(), &path.join(index), losses);
    }
}

fn entries(json: &str) -> BTreeMap<String, &str> {
    let entries: BTreeMap<String, &RawValue> = serde_json::from_str(json).unwrap_or_default();
    entries.into_iter().map(|(key, value)| (key, value.get())).collect()
}

fn items(json: &str) -> Vec<&RawValue> {
    serde_json::from_str(json).unwrap_or_default()
}
