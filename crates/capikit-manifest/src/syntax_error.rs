//! The error for a file that cannot be parsed.

use crate::position::Position;

/// Text that cannot be read: a manifest that is neither YAML nor JSON, a placeholder, or a line of an env file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{position}: {message}")]
#[non_exhaustive]
pub struct SyntaxError {
    /// Where reading stopped.
    pub position: Position,
    /// What is wrong there.
    pub message: String,
}

impl SyntaxError {
    /// An `impl From` would make the error of an internal crate part of the public API.
    pub(crate) fn new(error: capikit_yaml::Error) -> Self {
        Self { position: Position::new(error.location), message: error.message }
    }
}
