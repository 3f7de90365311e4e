//! Separates the fields that a strategic-merge patch sets from its instructions on how to merge.

use serde_json::Value;

const DIRECTIVES: [&str; 2] = ["$patch", "$retainKeys"];

/// The directives that are followed by the name of a list.
const LIST_DIRECTIVES: [&str; 2] = ["$setElementOrder/", "$deleteFromPrimitiveList/"];

/// A patch without its directives, and without the nulls that delete fields.
///
/// An item that is only a directive, such as `- $patch: replace`, becomes `null`, so that the others keep their paths.
pub(super) fn fields_set_by(patch: &Value) -> Value {
    match patch {
        Value::Object(entries) if !entries.is_empty() && entries.keys().all(|key| is_directive(key)) => Value::Null,
        Value::Object(entries) => {
            let fields = entries.iter().filter(|(key, _)| !is_directive(key));
            let fields = fields.map(|(key, value)| (key.clone(), fields_set_by(value)));
            Value::Object(fields.filter(|(_, value)| !value.is_null()).collect())
        }
        Value::Array(items) => items.iter().map(fields_set_by).collect(),
        scalar => scalar.clone(),
    }
}

fn is_directive(key: &str) -> bool {
    DIRECTIVES.contains(&key) || LIST_DIRECTIVES.iter().any(|directive| key.starts_with(directive))
}
