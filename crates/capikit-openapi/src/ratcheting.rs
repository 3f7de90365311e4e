//! Ratcheting: on an update, the API server puts up with a value that breaks the schema for as long as it is unchanged.
//!
//! Without it, a stricter schema would make the objects that are already stored impossible to edit.

use capikit_meta::Segment;
use capikit_structural::Schema;
use serde_json::Value;

use crate::problem::{Constraint, Problem};

/// Whether the value that a problem is about is the same in the `new` object and the `stored` one.
pub fn is_ratcheted(problem: &Problem<Constraint>, schema: &Schema, new: &Value, stored: &Value) -> bool {
    // A missing field and a repeated key are faults of the object or the list around them.
    let steps = problem.path.segments();
    let is_of_parent = matches!(problem.kind, Constraint::Required | Constraint::ListMapKeys);
    let (mut schema, mut new, mut stored) = (schema, new, stored);
    for step in &steps[..steps.len().saturating_sub(is_of_parent.into())] {
        let pair = match step {
            Segment::Key(key) => new.get(key).zip(stored.get(key)),
            // Items are matched by their keys. A list that has none must be unchanged as a whole.
            Segment::Index(index) => new.get(index).and_then(|item| {
                let keys = &schema.list_map_keys;
                let is_same = |other: &&Value| !keys.is_empty() && keys.iter().all(|key| other[key] == item[key]);
                Some((item, stored.as_array()?.iter().find(is_same)?))
            }),
        };
        match schema.child(step).zip(pair) {
            Some(next) => (schema, (new, stored)) = next,
            None => break,
        }
    }
    new == stored
}
