//! Ranges of bytes in a text.

use std::ops::Range;

/// A range of bytes in a text. The limit on a text's size lets it be half as large as a `Range<usize>`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span(u32, u32);

impl Span {
    /// Makes the span from `start` up to `end`. It is empty if `end` comes first.
    pub fn new(start: usize, end: usize) -> Self {
        Self(start as u32, end.max(start) as u32)
    }

    /// The offset of the first byte.
    pub fn start(self) -> usize {
        self.0 as usize
    }

    /// The offset after the last byte.
    pub fn end(self) -> usize {
        self.1 as usize
    }

    pub(crate) fn range(self) -> Range<usize> {
        self.start()..self.end()
    }

    /// The part of `text` that the span covers; empty if the span does not fit the text.
    pub fn of(self, text: &str) -> &str {
        text.get(self.range()).unwrap_or_default()
    }
}
