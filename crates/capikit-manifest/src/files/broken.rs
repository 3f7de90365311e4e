//! The error for a file that should be a manifest and does not parse.

use super::{helm, input::Input};
use crate::syntax_error::SyntaxError;

/// A file that is neither YAML nor JSON. It displays as one line that starts with the place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{input}:{}: error: {}", error.position, error.message)]
#[non_exhaustive]
pub struct Broken {
    /// The file.
    pub input: Input,
    /// Where reading stopped, and why.
    pub error: SyntaxError,
}

impl Broken {
    /// Adds a hint to the error if the file looks like a Helm template.
    pub(crate) fn new(input: Input, bytes: &[u8], mut error: SyntaxError) -> Self {
        if helm::is_template(&helm::ascii_only(bytes), &error) {
            error.message.push_str(" (this looks like a Helm template, which must be rendered first)");
        }
        Self { input, error }
    }
}
