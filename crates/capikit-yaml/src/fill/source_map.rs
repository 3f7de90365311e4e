//! Leads from a place in a filled-in text back to the place in its template.

use crate::{
    line_index::{LineIndex, Location},
    span::Span,
};

/// A template, and which parts of it were replaced.
#[derive(Clone, Debug)]
pub struct SourceMap {
    template: String,
    lines: LineIndex,
    /// In the order of the text.
    replacements: Vec<Replacement>,
}

/// A placeholder or an escape, and the text that took its place.
#[derive(Clone, Copy, Debug)]
pub struct Replacement {
    /// Its span in the template.
    pub written: Span,
    /// Its span in the filled-in text.
    pub filled: Span,
}

impl SourceMap {
    pub(super) fn new(template: &str, replacements: Vec<Replacement>) -> Self {
        Self { template: template.to_owned(), lines: LineIndex::of(template), replacements }
    }

    /// The text before anything was filled in.
    pub fn template(&self) -> &str {
        &self.template
    }

    /// The offset in the template for one in the filled-in text. All of a value leads to the start of its placeholder.
    pub fn origin(&self, offset: usize) -> usize {
        match self.replacements_up_to(offset).last() {
            Some(last) if offset < last.filled.end() => last.written.start(),
            Some(last) => last.written.end() + (offset - last.filled.end()),
            None => offset,
        }
    }

    /// The placeholders whose values start at or before an offset in the filled-in text, the nearest first.
    pub fn placeholders_up_to(&self, offset: usize) -> impl Iterator<Item = Replacement> {
        self.replacements_up_to(offset).iter().rev().copied().filter(|found| self.is_placeholder(found))
    }

    /// The placeholder whose value an offset in the filled-in text lies in.
    pub fn placeholder_at(&self, offset: usize) -> Option<Replacement> {
        let last = self.replacements_up_to(offset).last().copied();
        last.filter(|last| offset < last.filled.end() && self.is_placeholder(last))
    }

    fn is_placeholder(&self, replacement: &Replacement) -> bool {
        replacement.written.of(&self.template).starts_with("${")
    }

    fn replacements_up_to(&self, offset: usize) -> &[Replacement] {
        &self.replacements[..self.replacements.partition_point(|replacement| replacement.filled.start() <= offset)]
    }

    /// The line and the column in the template for an offset in the filled-in text.
    pub fn location(&self, offset: usize) -> Location {
        self.lines.location(self.origin(offset), &self.template)
    }

    /// The template's line for an offset in the filled-in text, as the part before that place and the rest.
    pub fn split_line_at(&self, offset: usize) -> (&str, &str) {
        let (start, line) = self.lines.line(self.location(offset).line, &self.template).unwrap_or_default();
        line.split_at(line.floor_char_boundary(self.origin(offset) - start))
    }
}
