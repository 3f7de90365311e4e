//! Visits each part of a value together with its schema.

use capikit_meta::Segment;
use serde_json::Value;

use crate::{schema::Schema, unknown::Tree};

/// Calls `visit` with the path, the schema and the value of each part that has a schema, from the outside in.
pub fn values_with_schemas(schema: &Schema, value: &Value, visit: &mut impl FnMut(&[Segment], &Schema, &Value)) {
    walk(&mut Vec::new(), schema, value, visit);
}

fn walk(path: &mut Vec<Segment>, schema: &Schema, value: &Value, visit: &mut impl FnMut(&[Segment], &Schema, &Value)) {
    visit(path, schema, value);
    for (step, member) in value.members() {
        if let Some(schema) = schema.child(&step) {
            path.push(step);
            walk(path, schema, member, visit);
            path.pop();
        }
    }
}
