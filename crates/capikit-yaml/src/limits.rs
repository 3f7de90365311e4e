//! The limits on a text, which bound the time, the memory and the stack that reading it takes. docs/limits.md lists
//! them for users.

use crate::error::{Error, OffsetError};

/// How deep lists and maps may nest. It is serde_json's limit, and far above that of any real object.
pub(crate) const MAX_DEPTH: usize = 127;

/// The most bytes that a [`Stream`](crate::Stream) may have.
pub const MAX_BYTES: usize = 256 << 20;

/// A value may take two bytes of text and a hundred of memory, so a limit on bytes alone would not do.
pub(crate) const MAX_VALUES: usize = 10_000_000;

/// The parser keeps comments in memory while it looks for the value after a key or a dash.
pub(crate) const MAX_COMMENTS_IN_A_ROW: usize = 1_000_000;

impl Error {
    /// The error for more than [`MAX_BYTES`], for a caller that knows the size without reading the bytes.
    pub fn too_large() -> Self {
        OffsetError::new(0, format!("the file has more than {} MiB; split it", MAX_BYTES >> 20)).locate("")
    }
}

impl OffsetError {
    pub(crate) fn too_deep(offset: usize) -> Self {
        Self::new(offset, format!("lists and maps nest more than {MAX_DEPTH} deep"))
    }
}

/// The number of values that have been read from a text so far.
#[derive(Default)]
pub(crate) struct ValueCount(usize);

impl ValueCount {
    /// Counts the value at an offset, and refuses it if it is nested too deeply or is one too many.
    pub(crate) fn add(&mut self, offset: usize, depth: usize) -> Result<(), OffsetError> {
        self.0 += 1;
        if depth > MAX_DEPTH {
            Err(OffsetError::too_deep(offset))
        } else if self.0 > MAX_VALUES {
            Err(OffsetError::new(
                offset,
                format!("the file has more than {} million values; split it", MAX_VALUES / 1_000_000),
            ))
        } else {
            Ok(())
        }
    }
}
