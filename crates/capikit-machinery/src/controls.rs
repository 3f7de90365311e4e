//! Escapes the characters that must not reach a terminal when text from the input is shown.

use std::fmt;

/// Whether a character is a control character, which can steer a terminal, or one of Unicode's bidirectional controls,
/// which can make text display in another order than it has.
#[must_use]
pub fn is_control_or_bidi(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Formats JSON as a line that is safe to show on a terminal. JSON allows DEL, the C1 controls and the bidirectional
/// controls unescaped in a string, but terminals act on them, so they are escaped here.
#[must_use]
pub fn json_line(json: impl fmt::Display) -> String {
    let json = json.to_string();
    if json.is_ascii() && !json.contains('\r') && !json.contains('\u{7f}') {
        return json + "\n";
    }
    let mut line = String::new();
    for c in json.chars() {
        match c {
            '\u{7f}'.. if is_control_or_bidi(c) => line += &format!("\\u{:04x}", u32::from(c)),
            // A raw carriage return can only be whitespace between tokens. It is dropped, because on a terminal the
            // text after it would overwrite the line.
            '\r' => {}
            _ => line.push(c),
        }
    }
    line + "\n"
}

/// The text with control characters and bidirectional controls spelled out, such as `\n` and `\u{202e}`.
#[must_use]
pub fn escaped(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    text.chars().for_each(|c| if is_control_or_bidi(c) { escaped.extend(c.escape_default()) } else { escaped.push(c) });
    escaped
}
