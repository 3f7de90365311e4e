//! What a file may hold. The manual's page on limits has the reasons.

use capikit_machinery::limits::MAX_OBJECT_BYTES;

use super::Problem;
use crate::tree::{Node, Value};

/// How deep lists and maps may nest. It is serde_json's limit, and far above that of any real object.
pub(super) const MAX_DEPTH: usize = 127;

pub(crate) const MAX_FILE_BYTES: usize = 256 << 20;

/// A value may take two bytes of text and a hundred of memory, so a limit on bytes alone would not do.
pub(super) const MAX_VALUES: usize = 10_000_000;

/// The parser holds them while it looks for the value after a key or a dash.
pub(super) const MAX_COMMENTS_IN_A_ROW: usize = 1_000_000;

impl Problem {
    pub(super) fn too_deep(offset: usize) -> Self {
        Self(offset, format!("lists and maps nest more than {MAX_DEPTH} deep"))
    }

    pub(crate) fn too_large() -> Self {
        Self(0, format!("the file has more than {} MiB; split it", MAX_FILE_BYTES >> 20))
    }

    pub(crate) fn too_large_an_object(offset: usize) -> Self {
        Self(offset, format!("this object has more than {} MiB, which no cluster stores", MAX_OBJECT_BYTES >> 20))
    }
}

/// How many values a file has had so far.
#[derive(Default)]
pub(super) struct Count(usize);

impl Count {
    /// Accounts for the value at an offset.
    pub(super) fn add(&mut self, offset: usize, depth: usize) -> Result<(), Problem> {
        self.0 += 1;
        if depth > MAX_DEPTH {
            Err(Problem::too_deep(offset))
        } else if self.0 > MAX_VALUES {
            Err(Problem(offset, format!("the file has more than {} million values; split it", MAX_VALUES / 1_000_000)))
        } else {
            Ok(())
        }
    }
}

impl Node {
    pub(crate) fn is_too_large(&self) -> bool {
        self.bytes() > MAX_OBJECT_BYTES
    }

    /// About its length as JSON on one line.
    fn bytes(&self) -> usize {
        let own = match &self.value {
            Value::Null | Value::Bool(_) => "null,".len(),
            Value::Number(digits) => digits.len() + ",".len(),
            Value::String(text) => text.len() + "\"\",".len(),
            _ => self.entries().iter().map(|entry| entry.key.len() + "\"\":".len()).sum::<usize>() + "{}".len(),
        };
        own + self.children().map(Self::bytes).sum::<usize>()
    }
}
