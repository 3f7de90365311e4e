//! The comments of a document, each assigned to the slot that it is about.
//!
//! Blank lines, and placeholders that stand for whole lines, count as comments here: they hold no value either, and
//! must keep their place. The writer takes each comment out as it writes it, so none is written twice.
//!
//! ```text
//! # above
//! key: # inner
//!   value # beside
//!   # below
//! ```

use std::mem;

use crate::lines;

/// A line that holds no value: a comment, a blank line, or a placeholder that stands for whole lines.
#[derive(Clone, Copy, Debug)]
pub(super) struct CommentLine<'a> {
    pub(super) text: &'a str,
    /// The line's indentation relative to its slot. `None` if `text` includes the indentation, and the line never moves
    /// sideways.
    pub(super) indent: Option<isize>,
}

impl<'a> CommentLine<'a> {
    /// The comment at the end of a text, as a line that is indented like its slot.
    pub(super) fn comment(text: &'a str) -> Option<Self> {
        Some(Self { text: &text[text.find('#')?..], indent: Some(0) })
    }

    /// Takes a whole line that stands between two values, for a slot in `column`.
    pub(super) fn of(line: &'a str, column: usize) -> Option<Self> {
        let (indent, text) = (lines::indentation(line), line.trim_start());
        match text.as_bytes().first() {
            Some(b'#') if indent > 0 || column == 0 => {
                Some(Self { text, indent: Some(indent.cast_signed() - column.cast_signed()) })
            }
            Some(b'#' | b'$') | None => Some(Self { text: line, indent: None }),
            Some(_) => Self::comment(text),
        }
    }

    pub(super) fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }
}

/// The comments of one slot.
#[derive(Clone, Debug, Default)]
pub(super) struct SlotComments<'a> {
    /// The comments of earlier slots that are no longer in use. They are written before `above`.
    pub(super) orphaned: Vec<CommentLine<'a>>,
    /// The lines before the slot's key or dash.
    pub(super) above: Vec<CommentLine<'a>>,
    /// The comments between the key and the value. A copy of the old text of both includes them.
    pub(super) inner: Vec<CommentLine<'a>>,
    /// The rest of the slot's line, with the spaces before the `#`.
    pub(super) beside: &'a str,
    /// The lines after the value that belong to it rather than to the next slot.
    pub(super) below: Vec<CommentLine<'a>>,
}

impl<'a> SlotComments<'a> {
    /// Takes all lines that are written before the slot.
    pub(super) fn take_leading(&mut self) -> Vec<CommentLine<'a>> {
        [mem::take(&mut self.orphaned), mem::take(&mut self.above)].concat()
    }

    /// Takes the lines to write before a new parent that this slot is the first member of. The comment directly above
    /// the slot, up to a blank line, is about the slot itself and stays.
    pub(super) fn take_for_new_parent(&mut self) -> Vec<CommentLine<'a>> {
        let own = self.above.iter().rposition(CommentLine::is_blank).map_or(0, |blank| blank + 1);
        self.orphaned.drain(..).chain(self.above.drain(..own)).collect()
    }

    /// Takes all comments, each as a line of its own.
    pub(super) fn take_all(&mut self) -> Vec<CommentLine<'a>> {
        let Self { orphaned, above, inner, beside, below } = mem::take(self);
        [orphaned, above, inner, Vec::from_iter(CommentLine::comment(beside)), below].concat()
    }
}

/// The comments of a whole document.
#[derive(Default)]
pub(super) struct Comments<'a> {
    /// The comments of each slot, by the slot's index.
    pub(super) slots: Vec<SlotComments<'a>>,
    /// The text before the first value.
    pub(super) prologue: &'a str,
    /// The lines after the last value.
    pub(super) epilogue: Vec<CommentLine<'a>>,
}
