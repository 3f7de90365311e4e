//! Tells which characters must be escaped before text from the input is shown.

/// Whether a character is a control character, which can steer a terminal, or one of Unicode's bidirectional controls,
/// which can make text display in another order than it has.
#[must_use]
pub fn is_control_or_bidi(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
