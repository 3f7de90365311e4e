//! From offsets in a text to lines and columns, as quickly in one long line as in many short ones.

use std::iter::once;

use crate::{Position, layout::LINE_ENDS};

/// How many bytes lie between two places at which the count of characters is kept.
const STRIDE: usize = 256;

/// Like a span, it holds offsets in 32 bits.
#[derive(Clone, Debug)]
pub(crate) struct Lines {
    starts: Vec<u32>,
    /// The characters before each stride.
    characters: Vec<u32>,
}

impl Lines {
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

    pub(crate) fn position(&self, offset: usize, text: &str) -> Position {
        let before = |offset: usize| {
            self.characters[offset / STRIDE] as usize + characters(&text.as_bytes()[offset - offset % STRIDE..offset])
        };
        let offset = text.floor_char_boundary(offset);
        let line = self.starts.partition_point(|&start| start as usize <= offset);
        Position { line, column: before(offset) - before(self.starts[line - 1] as usize) + 1 }
    }

    /// Where a line starts, counted from 1, and its text without the line end.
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
    use super::Lines;

    #[test]
    fn columns_count_characters_across_strides() {
        let text = format!("a\r\nb\r{}\n", "\u{20ac}x".repeat(300));
        let lines = Lines::of(&text);
        for (column, (offset, _)) in (1..).zip(text[5..].char_indices()) {
            assert_eq!(lines.position(offset + 5, &text).to_string(), format!("3:{column}"));
        }
        assert_eq!(lines.position(usize::MAX, &text).to_string(), "4:1");
        assert_eq!([0, 1, 2, 4].map(|number| lines.line(number, &text)), [None, Some((0, "a")), Some((3, "b")), None]);
    }
}
