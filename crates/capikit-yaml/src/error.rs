//! Why a text cannot be read, and where.

use crate::line_index::{LineIndex, Location};

/// Bytes that are neither YAML nor JSON, or are beyond a limit.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}:{}: {message}", location.line, location.column)]
pub struct Error {
    /// Where reading stopped.
    pub location: Location,
    /// What is wrong there.
    pub message: String,
}

/// An [`Error`] as the readers report it: at a byte offset, because they do not count lines.
#[derive(Debug)]
pub(crate) struct OffsetError {
    pub(crate) offset: usize,
    message: String,
}

impl OffsetError {
    pub(crate) fn new(offset: usize, message: String) -> Self {
        Self { offset, message }
    }

    /// Finds the line and the column of the error in the text that was being read.
    pub(crate) fn locate(self, text: &str) -> Error {
        Error { location: LineIndex::of(text).location(self.offset, text), message: self.message }
    }
}
