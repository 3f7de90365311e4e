//! Strings, written so that every reader of YAML reads them back.

use std::fmt::Write;

use crate::{placeholder::Masked, scalar};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Quotes {
    /// None, if the string allows it.
    Plain,
    /// The same between brackets, where commas and brackets end a string.
    PlainInFlow,
    Single,
    Double,
}

impl Quotes {
    /// Those of a scalar's text, if it has any.
    pub(super) fn of(text: &str) -> Option<Self> {
        match text.as_bytes().first()? {
            b'\'' => Some(Self::Single),
            b'"' => Some(Self::Double),
            _ => None,
        }
    }
}

pub(super) fn one_line(string: &str, quotes: Quotes, text: &mut String) {
    match quotes {
        Quotes::Plain | Quotes::PlainInFlow if is_plain(string, quotes) => text.push_str(string),
        Quotes::Single if !string.contains(needs_escape) => text.extend(["'", &string.replace('\'', "''"), "'"]),
        _ => double_quoted(string, text),
    }
}

fn is_plain(string: &str, quotes: Quotes) -> bool {
    // Quotes around a placeholder would make a string of whatever it stands for.
    let masked = Masked::inline(string).text;
    masked.starts_with(|c: char| c.is_alphanumeric() || "/_$(".contains(c))
        && !masked.ends_with(|c: char| c == ':' || c.is_whitespace())
        && !masked.contains(": ")
        && !masked.contains(" #")
        && (quotes == Quotes::Plain || !masked.contains([',', '[', ']', '{', '}', '?', ':']))
        && !string.contains(needs_escape)
        && scalar::resolve(string).is_none()
        // Other readers of YAML 1.1 take these for times, dates or numbers.
        && !(string.starts_with(|c: char| c.is_ascii_digit()) && looks_numeric(string))
}

fn looks_numeric(string: &str) -> bool {
    string.contains([':', '-', '_']) || string.parse::<f64>().is_ok() || string.starts_with("0x")
}

/// Characters that YAML 1.1 forbids or takes for line ends, and those that could steer a terminal.
fn needs_escape(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// JSON and YAML read this form alike.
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

pub(super) fn fits_a_block(string: &str) -> bool {
    string.contains('\n')
        && !string.starts_with(char::is_whitespace)
        && !string.ends_with("\n\n")
        && string.split('\n').all(|line| line.is_empty() || !line.trim().is_empty())
        && !string.contains(|c| needs_escape(c) && c != '\n' && c != '\t')
}

/// A block scalar, without the end of its last line.
pub(super) fn block(string: &str, indent: usize, text: &mut String) {
    text.push_str(if string.ends_with('\n') { "|" } else { "|-" });
    for line in string.lines() {
        let _ = write!(text, "\n{:indent$}{line}", "", indent = if line.is_empty() { 0 } else { indent });
    }
}
