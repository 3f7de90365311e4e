//! Turns byte offsets into lines and columns, as quickly in one long line of JSON as in many short lines.

use std::iter::once;

use crate::lines::LINE_ENDS;

/// The index keeps a count of characters every this many bytes, so finding a column never counts more than that.
const STRIDE: usize = 256;

/// A line and a column in a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location {
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 1.
    pub column: usize,
}

/// The index of one text, which each method must be given again. Like a span, it holds offsets in 32 bits.
#[derive(Clone, Debug)]
pub(crate) struct LineIndex {
    /// The offset of each line.
    starts: Vec<u32>,
    /// The number of characters before each multiple of [`STRIDE`].
    characters: Vec<u32>,
}

impl LineIndex {
    pub(crate) fn of(text: &str) -> Self {
        let ends = text.match_indices(LINE_ENDS).filter(|&(at, _)| !text[at..].starts_with("\r\n"));
        let counts = text.as_bytes().chunks(STRIDE).scan(0, |count, stride| {
            *count += characters(stride) as u32;
            Some(*count)
        });
        Self {
            starts: once(0).chain(ends.map(|(at, _)| at as u32 + 1)).collect(),
            characters: once(0).chain(counts).collect(),
        }
    }

    pub(crate) fn location(&self, offset: usize, text: &str) -> Location {
        let before = |offset: usize| {
            self.characters[offset / STRIDE] as usize + characters(&text.as_bytes()[offset - offset % STRIDE..offset])
        };
        let offset = text.floor_char_boundary(offset);
        let line = self.starts.partition_point(|&start| start as usize <= offset);
        Location { line, column: before(offset) - before(self.starts[line - 1] as usize) + 1 }
    }

    /// The offset of the line with a number, counted from 1, and its text without the line break.
    pub(crate) fn line<'t>(&self, number: usize, text: &'t str) -> Option<(usize, &'t str)> {
        let start = *self.starts.get(number.checked_sub(1)?)? as usize;
        let end = self.starts.get(number).map_or(text.len(), |&next| next as usize);
        (start < end).then(|| (start, text[start..end].trim_end_matches(LINE_ENDS)))
    }
}

/// How many characters start in some bytes of UTF-8.
fn characters(bytes: &[u8]) -> usize {
    bytes.iter().filter(|byte| !matches!(byte, 0x80..=0xBF)).count()
}

#[cfg(test)]
mod tests {
    use super::{LineIndex, Location};

    #[test]
    fn columns_count_characters_across_strides() {
        let text = format!("a\r\nb\r{}\n", "\u{20ac}x".repeat(300));
        let lines = LineIndex::of(&text);
        for (column, (offset, _)) in (1..).zip(text[5..].char_indices()) {
            assert_eq!(lines.location(offset + 5, &text), Location { line: 3, column });
        }
        assert_eq!(lines.location(usize::MAX, &text), Location { line: 4, column: 1 });
        assert_eq!([0, 1, 2, 4].map(|number| lines.line(number, &text)), [None, Some((0, "a")), Some((3, "b")), None]);
    }
}
