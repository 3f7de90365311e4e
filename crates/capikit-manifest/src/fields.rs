//! Small helpers for reading the fields of an object whose schema is not known.

use capikit_meta::FieldPath;
use serde_json::Value;

/// The value if it is a string that is not empty. Kubernetes takes an empty string for unset.
pub(crate) fn non_empty_str(value: &Value) -> Option<&str> {
    value.as_str().filter(|text| !text.is_empty())
}

/// The items of a list with their indexes; none for any other value.
pub(crate) fn indexed_items(value: &Value) -> impl Iterator<Item = (usize, &Value)> {
    value.as_array().into_iter().flatten().enumerate()
}

/// The path of a field under `metadata`.
pub(crate) fn metadata_path(field: &str) -> FieldPath {
    FieldPath::from_iter(["metadata", field])
}
