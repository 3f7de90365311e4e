//! Reads and writes nested fields of JSON by their keys, with the rules of Kubernetes' unstructured objects.

pub(crate) use capikit_machinery::json::items;
use capikit_meta::FieldPath;
use serde_json::{Map, Value};

/// The keys of a path that this crate spells out, such as `spec.template.metadata`.
pub(crate) fn keys(dotted: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    dotted.split('.')
}

/// Such a path as a [`FieldPath`].
pub(crate) fn path(dotted: &str) -> FieldPath {
    keys(dotted).collect()
}

/// The value at a path, which may be null.
pub(crate) fn get<'a, 'k>(root: &'a Value, keys: impl IntoIterator<Item = &'k str>) -> Option<&'a Value> {
    keys.into_iter().try_fold(root, |value, key| value.get(key))
}

/// Like [`get`], for changing the value.
pub(crate) fn get_mut<'a, 'k>(root: &'a mut Value, keys: impl IntoIterator<Item = &'k str>) -> Option<&'a mut Value> {
    keys.into_iter().try_fold(root, |value, key| value.get_mut(key))
}

/// Removes a field from the object at a path, and returns it.
pub(crate) fn remove(root: &mut Value, parent: &str, key: &str) -> Option<Value> {
    get_mut(root, keys(parent))?.as_object_mut()?.remove(key)
}

/// The path of a value that has to be an object, and is something else.
#[derive(Debug)]
pub(crate) struct NotAnObject(pub(crate) FieldPath);

/// Sets the value at a path, and creates the objects that are missing on the way.
pub(crate) fn set<'k>(
    root: &mut Value,
    keys: impl IntoIterator<Item = &'k str> + Clone,
    new: Value,
) -> Result<(), NotAnObject> {
    let mut value = root;
    for (depth, key) in keys.clone().into_iter().enumerate() {
        let Value::Object(fields) = value else { return Err(NotAnObject(keys.into_iter().take(depth).collect())) };
        value = fields.entry(key).or_insert_with(|| Map::new().into());
    }
    *value = new;
    Ok(())
}

/// A string, or `""` for any other value.
pub(crate) fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// The `apiVersion` and the `kind` of an object.
pub(crate) fn type_of(object: &Value) -> [&str; 2] {
    [text(&object["apiVersion"]), text(&object["kind"])]
}

/// The group and the version in an `apiVersion`.
pub(crate) fn group_and_version(api_version: &str) -> (&str, &str) {
    api_version.split_once('/').unwrap_or(("", api_version))
}

/// The `metadata.name` of an object.
pub(crate) fn name_of(object: &Value) -> &str {
    text(&object["metadata"]["name"])
}

/// An object of the given fields, without those that are null or empty, as Go's `omitempty` writes one.
pub(crate) fn without_empty<'k>(fields: impl IntoIterator<Item = (&'k str, Value)>) -> Value {
    let has_content = |value: &Value| match value {
        Value::Null => false,
        Value::String(text) => !text.is_empty(),
        Value::Array(items) => !items.is_empty(),
        Value::Object(fields) => !fields.is_empty(),
        Value::Bool(_) | Value::Number(_) => true,
    };
    fields.into_iter().filter(|(_, value)| has_content(value)).collect()
}

/// Whether Go would tell the value of an optional field from an unset one. An empty list counts, an empty block not.
pub(crate) fn is_set(value: &Value) -> bool {
    match value {
        Value::Null => false,
        Value::String(text) => !text.is_empty(),
        Value::Object(fields) => fields.values().any(is_set),
        Value::Bool(_) | Value::Number(_) | Value::Array(_) => true,
    }
}

/// About how many bytes of memory a value takes, which is more than its text has.
pub(crate) fn weight(value: &Value) -> usize {
    size_of::<Value>()
        + match value {
            Value::String(text) => text.len(),
            Value::Array(items) => items.iter().map(weight).sum(),
            Value::Object(fields) => fields.iter().map(|(key, value)| key.len() + weight(value)).sum(),
            Value::Null | Value::Bool(_) | Value::Number(_) => 0,
        }
}

/// The type of a value, as words of a sentence.
pub(crate) fn type_in_words(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "a boolean",
        Value::Number(_) => "a number",
        Value::String(_) => "a string",
        Value::Array(_) => "a list",
        Value::Object(_) => "an object",
    }
}
