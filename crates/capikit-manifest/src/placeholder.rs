//! clusterctl's `${PLACEHOLDERS}`. They are filled in before the text is read, so a template need not be YAML.

use std::{borrow::Cow, ops::Range};

use crate::layout::{self, LINE_ENDS, Span};

/// Anything longer or deeper is taken for text, which keeps the search for a closing brace linear.
const MAX_LENGTH: usize = 4096;
const MAX_BRACES: i32 = 16;
const FILLER: &str = "~";

/// The placeholders in a text, `$BARE` ones too. `$$` is an escaped dollar.
pub(crate) fn find(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut from = 0;
    std::iter::from_fn(move || {
        loop {
            let start = from + text[from..].find('$')?;
            let rest = &text[start..];
            let length = braced(rest).or_else(|| name(&rest[1..]).map(|length| length + 1));
            from = start + length.unwrap_or(if rest.starts_with("$$") { 2 } else { 1 });
            if length.is_some() {
                return Some(start..from);
            }
        }
    })
}

pub(crate) fn is_in(text: &str) -> bool {
    find(text).next().is_some()
}

/// How a message names a placeholder: without its default, which may be a secret.
pub(crate) fn label(text: &str) -> String {
    let first = find(text).next().map_or(text, |range| &text[range]).trim_start_matches(['$', '{', ' ', '#']);
    format!("${{{}}}", &first[..name(first).unwrap_or_default()])
}

fn name(text: &str) -> Option<usize> {
    let length = text.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'_').count();
    (length > 0 && !text.starts_with(|c: char| c.is_ascii_digit())).then_some(length)
}

/// The length of the `${NAME}` or `${NAME:=default}` that a text starts with.
fn braced(text: &str) -> Option<usize> {
    let inside = text.strip_prefix("${")?.trim_start_matches([' ', '#']);
    inside[name(inside)?..].trim_start_matches(' ').strip_prefix(|c| "}:=-+?#%/^,[".contains(c))?;
    let line = text.bytes().take(MAX_LENGTH).take_while(|byte| !b"\r\n".contains(byte));
    let depths = line.skip(1).scan(0, |depth, byte| {
        *depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        (*depth <= MAX_BRACES).then_some(*depth)
    });
    depths.zip(2..).find_map(|(depth, length)| (depth == 0).then_some(length))
}

/// A text that reads as YAML, with every byte where it was: placeholders are words, and those that stand for whole
/// lines are comments.
pub(crate) struct Masked<'a> {
    original: &'a str,
    pub(crate) text: Cow<'a, str>,
    masks: Vec<Span>,
}

impl<'a> Masked<'a> {
    pub(crate) fn none(original: &'a str) -> Self {
        Self { original, text: original.into(), masks: Vec::new() }
    }

    pub(crate) fn new(original: &'a str) -> Self {
        let mut masked = Self::none(original);
        if !original.contains('$') {
            return masked;
        }
        let mut lines = original.split_inclusive(LINE_ENDS);
        let (mut start, mut previous) = (0, None);
        while let Some(line) = lines.next() {
            if is_all_placeholders(line)
                && previous.is_none_or(|previous: Previous| previous.frees(line, lines.clone()))
            {
                masked.mask(start + layout::indentation(line), line.trim().len(), "#");
            } else {
                masked.mask_within(line, start);
                previous = if says_something(line) { Previous::of(line) } else { previous };
            }
            start += line.len();
        }
        masked
    }

    /// For a text that is part of one line.
    pub(crate) fn inline(original: &'a str) -> Self {
        let mut masked = Self::none(original);
        masked.mask_within(original, 0);
        masked
    }

    fn mask_within(&mut self, line: &str, offset: usize) {
        let mut end = 0;
        for (start, _) in line.match_indices("${") {
            // What a backslash means depends on the quotes around it, which only the parser knows.
            if start >= end
                && let Some(length) = braced(&line[start..]).filter(|&length| !line[start..][..length].contains('\\'))
            {
                self.mask(offset + start, length, "$");
                end = start + length;
            }
        }
    }

    fn mask(&mut self, start: usize, length: usize, first: &str) {
        self.text.to_mut().replace_range(start..start + length, &(first.to_owned() + &FILLER.repeat(length - 1)));
        self.masks.push(Span::new(start, start + length));
    }

    pub(crate) fn is_changed(&self) -> bool {
        !self.masks.is_empty()
    }

    fn within(&self, span: Span) -> impl Iterator<Item = Span> {
        let first = self.masks.partition_point(|mask| mask.start() < span.start());
        self.masks[first..].iter().copied().take_while(move |mask| mask.end() <= span.end())
    }

    /// The placeholder that was made the comment at this place.
    pub(crate) fn comment(&self, span: Span) -> Option<Span> {
        self.within(span).next().filter(|mask| mask.start() == span.start())
    }

    /// Whether the scalar at this place is quoted, and a mask hides the quote that would end it in plain YAML.
    pub(crate) fn hides_closing_quote(&self, span: Span) -> bool {
        let mut placeholders = self.within(span).map(|mask| mask.of(self.original));
        match span.of(self.original).chars().next() {
            Some('"') => placeholders.any(|placeholder| placeholder.contains('"')),
            Some('\'') => placeholders.any(|placeholder| placeholder.replace("''", "").contains('\'')),
            _ => false,
        }
    }

    /// The value of the scalar at this place, with its placeholders back in it.
    pub(crate) fn restore<'v>(&self, value: &'v str, span: Span) -> Cow<'v, str> {
        let (mut restored, mut rest) = (String::new(), value);
        for mask in self.within(span) {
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

fn says_something(line: &str) -> bool {
    !line.trim().is_empty() && !line.trim_start().starts_with('#')
}

fn is_all_placeholders(line: &str) -> bool {
    let text = line[layout::indentation(line)..].trim_end();
    text.starts_with('$')
        && find(text).try_fold(0, |end, next| (next.start == end).then_some(next.end)) == Some(text.len())
}

/// The last line of a document that says something.
#[derive(Clone, Copy)]
struct Previous {
    /// That of its key, or else of its start.
    column: usize,
    is_closed: bool,
    awaits_value: bool,
}

impl Previous {
    fn of(line: &str) -> Option<Self> {
        let line = line.split(" #").next().filter(|line| !line.starts_with("---"))?.trim_end();
        let content = line.trim_start_matches([' ', '-']);
        let is_entry = content.ends_with(':') || content.contains(": ");
        Some(Self {
            column: if is_entry { line.len() - content.len() } else { layout::indentation(line) },
            is_closed: content.ends_with(['"', '\'', ']']),
            awaits_value: content.is_empty() || content.ends_with(':'),
        })
    }

    /// Whether a line after it stands for lines of its own, as opposed to the value that this one waits for.
    fn frees<'a>(self, line: &str, mut later: impl Iterator<Item = &'a str>) -> bool {
        let own = layout::indentation(line);
        own <= self.column
            || self.is_closed
            || self.awaits_value
                && later.find(|next| says_something(next)).is_some_and(|next| layout::indentation(next) >= own)
    }
}

#[cfg(test)]
mod tests {
    use super::find;

    #[test]
    fn every_form_is_found_whole() {
        let text = r#"${A} ${ B } $C_1. ${D:=["x"]} ${E:=${F}-g} ${H%.*} $${NO} $$NO $$${I} ${ ${1} $1 ${J"#;
        let found: Vec<_> = find(text).map(|range| &text[range]).collect();
        assert_eq!(found, ["${A}", "${ B }", "$C_1", r#"${D:=["x"]}"#, "${E:=${F}-g}", "${H%.*}", "${I}"]);
    }
}
