//! Turns typed objects into the JSON that a client would send, for the `admit_typed` of both validators.

use serde::Serialize;
use serde_json::Value;

use crate::validator::UnknownKindError;

/// Why a typed object could not be judged. It is not known to be valid.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum AdmitTypedError {
    /// The object's `Serialize` failed, or wrote something that JSON cannot hold.
    #[error("cannot write the object as JSON")]
    Serialize(#[from] serde_json::Error),
    /// The validator does not know the kind, or the object's `Serialize` writes no `apiVersion` and `kind`.
    #[error(transparent)]
    UnknownKind(#[from] UnknownKindError),
}

/// An object and the stored one that it replaces, as JSON.
pub(crate) fn to_request<K: Serialize>(object: &K, old: Option<&K>) -> serde_json::Result<(Value, Option<Value>)> {
    Ok((serde_json::to_value(object)?, old.map(serde_json::to_value).transpose()?))
}
