//! Makes a clusterctl template readable as YAML, by masking its placeholders.
//!
//! A template need not be YAML before its placeholders are filled in: a default may hold `: ` or quotes, and a
//! placeholder may stand for whole lines. So the parser gets a copy in which each placeholder is a plain word, or a
//! comment if it stands for whole lines:
//!
//! ```text
//! args: ${ARGS:=[a: b]}    becomes    args: $~~~~~~~~~~~~~~
//! ${MORE_FIELDS}                      #~~~~~~~~~~~~~
//! ```
//!
//! A mask is exactly as long as its placeholder, so the parser's offsets hold for the original text too.

use std::borrow::Cow;

use crate::{
    lines::{self, LINE_ENDS},
    placeholder::{braced_length, find},
    span::Span,
};

const FILLER: &str = "~";

/// A text with its placeholders masked.
pub(crate) struct Masked<'a> {
    original: &'a str,
    /// What the parser reads.
    pub(crate) text: Cow<'a, str>,
    /// The masked placeholders, in the order of the text.
    masks: Vec<Span>,
}

impl<'a> Masked<'a> {
    /// Leaves a text as it is, to read it as plain YAML.
    pub(crate) fn unmasked(original: &'a str) -> Self {
        Self { original, text: original.into(), masks: Vec::new() }
    }

    /// Masks the placeholders of a whole text.
    pub(crate) fn new(original: &'a str) -> Self {
        let mut masked = Self::unmasked(original);
        if !original.contains('$') {
            return masked;
        }
        let mut rest = original.split_inclusive(LINE_ENDS);
        let (mut start, mut previous) = (0, None);
        while let Some(line) = rest.next() {
            if is_all_placeholders(line)
                && previous.is_none_or(|previous: PreviousLine| previous.is_followed_by_whole_lines(line, rest.clone()))
            {
                masked.mask(start + lines::indentation(line), line.trim().len(), "#");
            } else {
                masked.mask_words(line, start);
                previous = if has_content(line) { PreviousLine::of(line) } else { previous };
            }
            start += line.len();
        }
        masked
    }

    /// Masks the placeholders of a string that is only part of a line, so that none of them stands for whole lines.
    pub(crate) fn inline(original: &'a str) -> Self {
        let mut masked = Self::unmasked(original);
        masked.mask_words(original, 0);
        masked
    }

    /// Masks the `${...}` placeholders of the line at an offset as words.
    fn mask_words(&mut self, line: &str, offset: usize) {
        let mut end = 0;
        for (start, _) in line.match_indices("${") {
            // What a backslash means depends on the quotes around it, which only the parser knows.
            if start >= end
                && let Some(length) =
                    braced_length(&line[start..]).filter(|&length| !line[start..][..length].contains('\\'))
            {
                self.mask(offset + start, length, "$");
                end = start + length;
            }
        }
    }

    /// Overwrites a placeholder with `first`, which makes it a word or a comment, and then with filler.
    fn mask(&mut self, start: usize, length: usize, first: &str) {
        self.text.to_mut().replace_range(start..start + length, &(first.to_owned() + &FILLER.repeat(length - 1)));
        self.masks.push(Span::new(start, start + length));
    }

    pub(crate) fn is_changed(&self) -> bool {
        !self.masks.is_empty()
    }

    /// The masks that lie inside a span.
    fn masks_in(&self, span: Span) -> impl Iterator<Item = Span> {
        let first = self.masks.partition_point(|mask| mask.start() < span.start());
        self.masks[first..].iter().copied().take_while(move |mask| mask.end() <= span.end())
    }

    /// The placeholder behind the comment that the parser found at a span; `None` for a real comment.
    pub(crate) fn placeholder_line_at(&self, span: Span) -> Option<Span> {
        self.masks_in(span).next().filter(|mask| mask.start() == span.start())
    }

    /// Whether the scalar at a span is quoted, and a mask hides the quote that would end it in plain YAML.
    pub(crate) fn hides_closing_quote(&self, span: Span) -> bool {
        let mut placeholders = self.masks_in(span).map(|mask| mask.of(self.original));
        match span.of(self.original).chars().next() {
            Some('"') => placeholders.any(|placeholder| placeholder.contains('"')),
            Some('\'') => placeholders.any(|placeholder| placeholder.replace("''", "").contains('\'')),
            _ => false,
        }
    }

    /// Puts the placeholders back into `value`, which the parser read from the scalar at a span.
    pub(crate) fn restore<'v>(&self, value: &'v str, span: Span) -> Cow<'v, str> {
        let (mut restored, mut rest) = (String::new(), value);
        for mask in self.masks_in(span) {
            let Some((before, after)) = rest.split_once(mask.of(&self.text)) else { continue };
            let placeholder = mask.of(self.original);
            let is_single_quoted = span.of(self.original).starts_with('\'');
            restored
                .extend([before, &if is_single_quoted { placeholder.replace("''", "'") } else { placeholder.into() }]);
            rest = after;
        }
        if restored.is_empty() { value.into() } else { (restored + rest).into() }
    }
}

/// Whether a line is neither blank nor a comment.
fn has_content(line: &str) -> bool {
    !line.trim().is_empty() && !line.trim_start().starts_with('#')
}

fn is_all_placeholders(line: &str) -> bool {
    let text = line[lines::indentation(line)..].trim_end();
    text.starts_with('$')
        && find(text).try_fold(0, |end, next| (next.start == end).then_some(next.end)) == Some(text.len())
}

/// The last line with content before a line of placeholders. It decides whether those are a value, or stand for whole
/// lines.
#[derive(Clone, Copy)]
struct PreviousLine {
    /// The column of the line's key, or else its indentation.
    column: usize,
    /// Whether the line ends with a quote or a bracket, so that its value cannot go on below.
    is_closed: bool,
    /// Whether the line ends with a colon or a dash, so that its value is still to come.
    awaits_value: bool,
}

impl PreviousLine {
    /// `None` for `---`, because a new document has no previous line.
    fn of(line: &str) -> Option<Self> {
        let line = line.split(" #").next().filter(|line| !line.starts_with("---"))?.trim_end();
        let content = line.trim_start_matches([' ', '-']);
        let is_entry = content.ends_with(':') || content.contains(": ");
        Some(Self {
            column: if is_entry { line.len() - content.len() } else { lines::indentation(line) },
            is_closed: content.ends_with(['"', '\'', ']']),
            awaits_value: content.is_empty() || content.ends_with(':'),
        })
    }

    /// Whether `line`, which has only placeholders, stands for lines of its own. Otherwise it is the value of the
    /// previous line, or continues that value.
    fn is_followed_by_whole_lines<'a>(self, line: &str, mut later: impl Iterator<Item = &'a str>) -> bool {
        let own = lines::indentation(line);
        own <= self.column
            || self.is_closed
            || self.awaits_value
                && later.find(|next| has_content(next)).is_some_and(|next| lines::indentation(next) >= own)
    }
}
