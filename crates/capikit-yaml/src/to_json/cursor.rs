//! A place in a text that moves forward, and knows its line and column as YAML 1.1 counts them.

use super::invalid;
use crate::{error::OffsetError, kubectl::UNICODE_BREAKS, lines::LINE_ENDS};

pub(super) fn is_blank(character: char) -> bool {
    character == ' ' || character == '\t'
}

pub(super) fn is_break(character: char) -> bool {
    LINE_ENDS.contains(&character) || UNICODE_BREAKS.contains(&character)
}

/// Whether a text is empty or starts with white space, so that a token before it has ended.
pub(super) fn starts_with_gap(text: &str) -> bool {
    text.chars().next().is_none_or(|next| is_blank(next) || is_break(next))
}

#[derive(Clone, Copy, Default)]
pub(super) struct Cursor<'a> {
    pub(super) rest: &'a str,
    pub(super) offset: usize,
    pub(super) line: usize,
    pub(super) column: usize,
}

impl<'a> Cursor<'a> {
    pub(super) fn error(&self, cause: &str) -> OffsetError {
        invalid(self.offset, cause)
    }

    pub(super) fn peek(&self) -> Option<char> {
        self.rest.chars().next()
    }

    /// Reads some bytes of the current line.
    pub(super) fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        *self = Self { rest, offset: self.offset + length, column: self.column + taken.chars().count(), ..*self };
        taken
    }

    /// Reads the characters that are wanted, which must not be line breaks.
    pub(super) fn take_while(&mut self, is_wanted: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest.find(|next| !is_wanted(next)).unwrap_or(self.rest.len()))
    }

    pub(super) fn eat(&mut self, prefix: &str) -> bool {
        self.rest.starts_with(prefix) && !self.take(prefix.len()).is_empty()
    }

    pub(super) fn take_line(&mut self) -> &'a str {
        self.take_while(|next| !is_break(next))
    }

    pub(super) fn skip_comment(&mut self) {
        if self.eat("#") {
            self.take_line();
        }
    }

    /// Reads a line break, and gives the character that stands for it in a scalar.
    pub(super) fn take_break(&mut self) -> Option<char> {
        let next = self.peek().filter(|next| is_break(*next))?;
        self.take(if self.rest.starts_with("\r\n") { 2 } else { next.len_utf8() });
        (self.line, self.column) = (self.line + 1, 0);
        Some(if matches!(next, '\u{2028}' | '\u{2029}') { next } else { '\n' })
    }

    /// Whether it is at a `---` or a `...` that starts or ends a document.
    pub(super) fn is_at_document_marker(&self) -> bool {
        self.column == 0
            && ["---", "..."].iter().any(|marker| self.rest.strip_prefix(marker).is_some_and(starts_with_gap))
    }
}
