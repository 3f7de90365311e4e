//! Reports each field that an update changes in a block that is immutable.

use std::collections::BTreeSet;

use capikit_meta::{FieldPath, Kind};
use serde::Serialize;
use serde_json::{Value, json};

use crate::check::Check;

/// Reports each difference between the `old` and the `new` form of a block, which is at `at`.
pub(crate) fn forbid_changes<K: Kind, T: Serialize>(old: &T, new: &T, at: FieldPath, check: &mut Check<'_, K>) {
    compare(&json!(old), &json!(new), at, check);
}

fn compare<K: Kind>(old: &Value, new: &Value, at: FieldPath, check: &mut Check<'_, K>) {
    let verb = match (old, new) {
        _ if old == new => return,
        (Value::Object(before), Value::Object(after)) => {
            for key in before.keys().chain(after.keys()).collect::<BTreeSet<_>>() {
                compare(&old[key], &new[key], at.join(&**key), check);
            }
            return;
        }
        (Value::Null, _) => "be added",
        (_, Value::Null) => "be removed",
        _ => "change",
    };
    check.error(at, format!("cannot {verb}; make a new {}", K::KIND));
}
