//! The verbs for strings, and Go's quoting.

use data_encoding::{HEXLOWER, HEXUPPER};

use super::Style;
use crate::template::{literal::LETTER_ESCAPES, unicode};

/// A string before it is padded; `None` if the verb is not for strings.
pub(super) fn format(text: &[u8], verb: char, style: Style) -> Option<Vec<u8>> {
    let shown = truncate(text, style);
    Some(match verb {
        'v' if style.is_go_syntax => quote(shown).into(),
        'v' | 's' => shown.into(),
        'q' if style.is_alternate && fits_in_backquotes(shown) => [b"`", shown, b"`"].concat(),
        'q' => quote_with(shown, '"', style.shows_plus).into(),
        'x' | 'X' => {
            hexadecimal(style.precision.and_then(|bytes| text.get(..bytes)).unwrap_or(text), verb, style).into()
        }
        _ => return None,
    })
}

/// As many characters as the precision allows.
pub(super) fn truncate(text: &[u8], style: Style) -> &[u8] {
    let Some(precision) = style.precision else { return text };
    &text[..unicode::characters(text).take(precision).map(|(_, bytes)| bytes.len()).sum()]
}

fn hexadecimal(bytes: &[u8], verb: char, style: Style) -> String {
    let encoding = if verb == 'x' { &HEXLOWER } else { &HEXUPPER };
    let mut digits = String::new();
    for group in bytes.chunks(if style.is_spaced { 1 } else { usize::MAX }) {
        if !digits.is_empty() {
            digits.push(' ');
        }
        if style.is_alternate {
            digits.extend(['0', verb]);
        }
        encoding.encode_append(group, &mut digits);
    }
    digits
}

fn fits_in_backquotes(text: &[u8]) -> bool {
    let needs_escape = |c: char| c.is_ascii_control() && c != '\t' || c == '`' || c == '\u{feff}';
    str::from_utf8(text).is_ok_and(|text| !text.contains(needs_escape))
}

/// A string as a literal in double quotes.
pub(in crate::template) fn quote(text: &[u8]) -> String {
    quote_with(text, '"', false)
}

pub(super) fn quote_with(text: &[u8], quote: char, is_ascii_only: bool) -> String {
    let mut quoted = String::with_capacity(text.len() + 2);
    quoted.push(quote);
    for (character, bytes) in unicode::characters(text) {
        if let [byte] = bytes
            && unicode::is_broken(character, bytes)
        {
            quoted.push_str(&format!("\\x{byte:02x}"));
        } else if character == quote || character == '\\' {
            quoted.extend(['\\', character]);
        } else if matches!(character, ' '..='~') || !is_ascii_only && unicode::is_printable(character) {
            quoted.push(character);
        } else if let Some((letter, _)) = LETTER_ESCAPES.iter().find(|(_, meant)| *meant == character) {
            quoted.extend(['\\', *letter]);
        } else {
            quoted.push_str(&match u32::from(character) {
                code @ ..0x80 => format!("\\x{code:02x}"),
                code @ ..0x1_0000 => format!("\\u{code:04x}"),
                code => format!("\\U{code:08x}"),
            });
        }
    }
    quoted.push(quote);
    quoted
}
