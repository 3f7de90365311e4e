//! Writes strings so that every reader of YAML reads them back unchanged, and decides which can do without quotes.

use std::fmt::Write;

use capikit_machinery::controls::is_control_or_bidi;

use crate::{mask::Masked, placeholder, scalar};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Quotes {
    None,
    Single,
    Double,
}

impl Quotes {
    /// The quotes around a scalar's text, if it has any.
    pub(super) fn of(text: &str) -> Option<Self> {
        match text.as_bytes().first()? {
            b'\'' => Some(Self::Single),
            b'"' => Some(Self::Double),
            _ => None,
        }
    }
}

/// Appends a string in the given quotes, or in double quotes if it needs escapes that single quotes lack.
pub(super) fn one_line(string: &str, quotes: Quotes, text: &mut String) {
    match quotes {
        Quotes::None => text.push_str(string),
        Quotes::Single if !string.contains(needs_escape) => text.extend(["'", &string.replace('\'', "''"), "'"]),
        _ => double_quoted(string, text),
    }
}

/// Whether a string is still the same string without quotes, even after clusterctl has filled in placeholders.
pub(super) fn fits_plain(string: &str, is_in_brackets: bool) -> bool {
    !placeholder::is_in(string) && is_plain(string, is_in_brackets)
}

/// Whether the text around a string's placeholders can do without quotes. The placeholders themselves do not matter,
/// because clusterctl replaces them before YAML is read.
pub(super) fn fits_plain_as_template(string: &str, is_in_brackets: bool) -> bool {
    !string.contains(needs_escape) && is_plain(&Masked::inline(string).text, is_in_brackets)
}

/// Whether YAML reads a string back unchanged when it has no quotes.
fn is_plain(string: &str, is_in_brackets: bool) -> bool {
    string.starts_with(|c: char| c.is_alphanumeric() || "/_$(".contains(c))
        && !string.ends_with(|c: char| c == ':' || c.is_whitespace())
        && !string.contains(": ")
        && !string.contains(" #")
        && (!is_in_brackets || !string.contains([',', '[', ']', '{', '}', '?', ':']))
        && !string.contains(needs_escape)
        && scalar::resolve(string).is_none()
        // Other readers of YAML 1.1 take these for times, dates or numbers.
        && !(string.starts_with(|c: char| c.is_ascii_digit()) && looks_numeric(string))
}

fn looks_numeric(string: &str) -> bool {
    string.contains([':', '-', '_']) || string.parse::<f64>().is_ok() || string.starts_with("0x")
}

/// Whether YAML 1.1 forbids a character or takes it for a line break, or it could steer a terminal or disguise text.
fn needs_escape(c: char) -> bool {
    is_control_or_bidi(c) || matches!(c, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// Appends a string in double quotes, with only such escapes as JSON and YAML read alike.
pub(super) fn double_quoted(string: &str, text: &mut String) {
    text.push('"');
    let mut rest = string;
    while let Some((at, c)) = rest.char_indices().find(|&(_, c)| c == '"' || c == '\\' || needs_escape(c)) {
        text.push_str(&rest[..at]);
        let _ = match c {
            '"' | '\\' => write!(text, "\\{c}"),
            '\n' => write!(text, "\\n"),
            '\t' => write!(text, "\\t"),
            _ => write!(text, "\\u{:04x}", u32::from(c)),
        };
        rest = &rest[at + c.len_utf8()..];
    }
    text.extend([rest, "\""]);
}

/// Whether a string has several lines, and can stand under a plain `|` or `|-`.
pub(super) fn fits_a_block(string: &str) -> bool {
    string.contains('\n')
        && !string.starts_with(char::is_whitespace)
        && !string.ends_with("\n\n")
        && string.split('\n').all(|line| line.is_empty() || !line.trim().is_empty())
        && !string.contains(|c| needs_escape(c) && c != '\n' && c != '\t')
}

/// Appends a string as a block scalar, without the break after its last line.
pub(super) fn block_scalar(string: &str, indent: usize, text: &mut String) {
    text.push_str(if string.ends_with('\n') { "|" } else { "|-" });
    for line in string.lines() {
        let _ = write!(text, "\n{:indent$}{line}", "", indent = if line.is_empty() { 0 } else { indent });
    }
}
