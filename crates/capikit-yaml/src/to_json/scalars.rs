//! Reads the text of a scalar: plain, in quotes, or in a block under `|` or `>`.
//!
//! `least_column` is the first column that is inside the enclosing list or map in block style, and 0 if there is none.

use super::{
    Result,
    cursor::{Cursor, is_blank, is_break, starts_with_gap},
};

pub(super) const TAB: &str = "a tab is used as indentation; use spaces";

/// Appends line breaks as a scalar that folds them has them: one line feed is a space, and of several the first goes.
fn push_folded(text: &mut String, breaks: &str) {
    text.push_str(if breaks == "\n" { " " } else { breaks.strip_prefix('\n').unwrap_or(breaks) });
}

/// The white space between two words.
#[derive(Default)]
struct Gap<'a> {
    /// The blanks before any line break.
    blanks: &'a str,
    breaks: String,
}

impl<'a> Gap<'a> {
    fn read(cursor: &mut Cursor<'a>, least_column: usize) -> Result<Self> {
        let mut gap = Self { blanks: cursor.take_while(is_blank), breaks: String::new() };
        while let Some(line_break) = cursor.take_break() {
            gap.breaks.push(line_break);
            cursor.take_while(|next| next == ' ');
            if cursor.column < least_column && cursor.peek() == Some('\t') {
                return Err(cursor.error(TAB));
            }
            cursor.take_while(is_blank);
        }
        Ok(gap)
    }

    fn append_to(&self, text: &mut String) {
        if self.breaks.is_empty() { text.push_str(self.blanks) } else { push_folded(text, &self.breaks) }
    }
}

/// Reads a plain scalar and the white space after it, and tells whether that has a line break.
pub(super) fn plain(cursor: &mut Cursor<'_>, least_column: usize, is_in_brackets: bool) -> Result<(String, bool)> {
    let ends_word = |rest: &str| {
        starts_with_gap(rest.strip_prefix(':').unwrap_or(rest))
            || is_in_brackets && rest.starts_with([',', '?', '[', ']', '{', '}'])
    };
    let (mut text, mut gap) = (String::new(), Gap::default());
    while !cursor.is_at_document_marker() && cursor.peek() != Some('#') && !ends_word(cursor.rest) {
        let rest = cursor.rest;
        let end = rest.char_indices().map(|(at, _)| at).find(|at| ends_word(&rest[*at..]));
        gap.append_to(&mut text);
        text.push_str(cursor.take(end.unwrap_or(rest.len())));
        gap = Gap::read(cursor, least_column)?;
        if !is_in_brackets && cursor.column < least_column {
            break;
        }
    }
    Ok((text, !gap.breaks.is_empty()))
}

pub(super) fn quoted(cursor: &mut Cursor<'_>) -> Result<String> {
    let (start, quote) = (*cursor, cursor.take(1));
    let is_double = quote == "\"";
    let mut text = String::new();
    while !cursor.rest.is_empty() && !cursor.is_at_document_marker() {
        let is_special =
            |next| is_blank(next) || is_break(next) || quote.starts_with(next) || is_double && next == '\\';
        text.push_str(cursor.take_while(|next| !is_special(next)));
        if !is_double && cursor.eat("''") {
            text.push('\'');
        } else if cursor.eat(quote) {
            return Ok(text);
        } else if !cursor.eat("\\") {
            Gap::read(cursor, 0)?.append_to(&mut text);
        } else if cursor.take_break().is_some() {
            text.push_str(&Gap::read(cursor, 0)?.breaks);
        } else {
            text.push(escaped(cursor).ok_or_else(|| cursor.error("a string has an unknown escape"))?);
        }
    }
    Err(start.error("a quote is never closed"))
}

/// Reads what follows a backslash.
fn escaped(cursor: &mut Cursor<'_>) -> Option<char> {
    let letter = cursor.peek()?;
    cursor.take(letter.len_utf8());
    let digit_count = match letter {
        'x' => 2,
        'u' => 4,
        'U' => 8,
        ' ' | '\t' | '"' | '\'' | '\\' => return Some(letter),
        _ => {
            return "\0\x07\x08\t\n\x0b\x0c\r\x1b\u{85}\u{a0}\u{2028}\u{2029}"
                .chars()
                .nth("0abtnvfreN_LP".find(letter)?);
        }
    };
    cursor.rest.get(..digit_count).filter(|digits| digits.bytes().all(|byte| byte.is_ascii_hexdigit()))?;
    char::from_u32(u32::from_str_radix(cursor.take(digit_count), 16).ok()?)
}

pub(super) fn block(cursor: &mut Cursor<'_>, least_column: usize) -> Result<String> {
    let folds = cursor.take(1) == ">";
    let (chomping, stated_indentation) = block_header(cursor)?;
    let stated_column = stated_indentation.map(|indentation| least_column.saturating_sub(1) + indentation);
    let (mut text, mut breaks) = (String::new(), String::new());
    let deepest = skip_indentation(cursor, stated_column.unwrap_or(usize::MAX), &mut breaks)?;
    let column = stated_column.unwrap_or(deepest.max(least_column).max(1));

    // Only the break between two lines that are not indented further is folded.
    let mut follows_plain_line = false;
    while cursor.column == column && !cursor.rest.is_empty() {
        let is_plain_line = !cursor.rest.starts_with(is_blank);
        if folds && follows_plain_line && is_plain_line {
            push_folded(&mut text, &breaks);
        } else {
            text.push_str(&breaks);
        }
        follows_plain_line = is_plain_line;
        text.push_str(cursor.take_line());
        breaks = String::from_iter(cursor.take_break());
        skip_indentation(cursor, column, &mut breaks)?;
    }
    let kept_breaks = match chomping {
        Some('+') => usize::MAX,
        Some(_) => 0,
        None => usize::from(!text.is_empty()),
    };
    text.extend(breaks.chars().take(kept_breaks));
    Ok(text)
}

/// Reads the rest of the line after `|` or `>`, and gives the `+` or `-` and the indentation that it states.
fn block_header(cursor: &mut Cursor<'_>) -> Result<(Option<char>, Option<usize>)> {
    let signs = cursor.take_while(|next| matches!(next, '+' | '-' | '1'..='9'));
    let (chomping, indentation) =
        (signs.chars().find(|sign| !sign.is_ascii_digit()), signs.chars().find_map(|sign| sign.to_digit(10)));
    cursor.take_while(is_blank);
    cursor.skip_comment();
    let has_more_signs = signs.len() > usize::from(chomping.is_some()) + usize::from(indentation.is_some());
    if has_more_signs || !cursor.rest.is_empty() && cursor.take_break().is_none() {
        return Err(cursor.error("the text after `|` or `>` must start on a new line"));
    }
    Ok((chomping, indentation.map(|indentation| indentation as usize)))
}

/// Skips empty lines, and spaces up to a column. Gives the deepest column that it has reached.
fn skip_indentation(cursor: &mut Cursor<'_>, column: usize, breaks: &mut String) -> Result<usize> {
    let mut deepest = 0;
    loop {
        while cursor.column < column && cursor.eat(" ") {}
        deepest = deepest.max(cursor.column);
        if cursor.column < column && cursor.peek() == Some('\t') {
            return Err(cursor.error(TAB));
        }
        let Some(line_break) = cursor.take_break() else { return Ok(deepest) };
        breaks.push(line_break);
    }
}
