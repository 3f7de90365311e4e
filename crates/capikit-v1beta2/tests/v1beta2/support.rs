//! What several test modules need.

use serde::de::DeserializeOwned;
use serde_json::Value;

/// Reads a JSON value as a `T`.
pub(crate) fn typed<T: DeserializeOwned>(object: Value) -> T {
    capikit_meta::from_json(&object.to_string()).unwrap()
}
