//! The size of a schema, split into descriptions and structure.

use serde::Serialize;

/// A number of bytes, and what they hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Cost {
    /// All bytes.
    pub bytes: usize,
    /// The bytes of the descriptions in schemas, their keys included.
    pub descriptions: usize,
    /// The bytes that would remain without descriptions.
    pub structure: usize,
}

impl Cost {
    pub(super) fn new(bytes: usize, descriptions: usize) -> Self {
        Self { bytes, descriptions, structure: bytes.saturating_sub(descriptions) }
    }
}
