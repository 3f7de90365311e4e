//! The errors of looking up a kind in a scheme, and of converting an object.

use std::fmt;

use capikit_meta::{FieldPath, ReadError, convert};

/// Why a scheme cannot do what it was asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The scheme has no such kind at any version.
    #[error("{kind} of {api_version} is not a kind that can be converted here")]
    #[non_exhaustive]
    UnknownKind {
        /// The object's `apiVersion`.
        api_version: String,
        /// The object's `kind`.
        kind: String,
    },
    /// The kind does not exist at the object's version, or at the one asked for.
    #[error("{kind} has no version {version}; it has {}", available.join(", "))]
    #[non_exhaustive]
    UnknownVersion {
        /// The kind.
        kind: &'static str,
        /// The version that it lacks.
        version: String,
        /// The versions that it has, oldest first.
        available: Vec<&'static str>,
    },
    /// The object itself is at fault.
    #[error(transparent)]
    Object(#[from] convert::Error),
}

impl Error {
    /// The field of the input that is at fault.
    pub fn path(&self) -> FieldPath {
        match self {
            Self::UnknownKind { .. } => FieldPath::from_iter(["kind"]),
            Self::UnknownVersion { .. } => FieldPath::from_iter(["apiVersion"]),
            Self::Object(error) => error.path(),
        }
    }
}

impl From<ReadError> for Error {
    fn from(error: ReadError) -> Self {
        Self::Object(error.into())
    }
}

/// The result of work on one object whose kind and version are known, so that only the object can be at fault.
pub(crate) type ObjectResult<T> = Result<T, convert::Error>;

/// The error for JSON that cannot be written. Our types have only string keys, so this stands in for a panic.
pub(crate) fn unwritable(error: impl fmt::Display) -> convert::Error {
    ReadError::new(FieldPath::default(), format!("cannot be written: {error}")).into()
}
