//! Says how to mend those syntax errors whose cause cannot be seen in an editor, or is not in the parser's message.

use crate::lines;

/// The most characters from the start of a key to its colon, unless the key is marked with `?`.
const MAX_KEY_LENGTH: usize = 1024;

/// The remedy for the error that the parser has found at an offset, if one is known.
pub(super) fn for_error_at(text: &str, offset: usize) -> Option<&'static str> {
    let line = text.get(lines::line_start(text, offset)..lines::line_end(text, offset))?;
    // The parser may point at the start of the scalar that has the character.
    let is_forbidden =
        |c: char| c.is_control() && !matches!(c, '\t' | '\u{85}') || matches!(c, '\u{fffe}' | '\u{ffff}');
    // It points at the start of a long key, and between brackets at its colon.
    let (before, after) =
        (text.get(lines::line_start(text, offset)..offset)?, text.get(offset..lines::line_end(text, offset))?);
    let key = match after.split_once(':') {
        Some(("", _)) => before.rsplit(['{', '[', ',', ':']).next(),
        other => other.map(|(key, _)| key),
    };
    // A line that is no entry is read as the start of a text, so the parser stops only at the next colon.
    let mut nearby = text.get(..lines::line_end(text, offset))?.lines().rev().filter(|line| !line.is_empty()).take(3);
    let has_no_break_space =
        |line: &str| line.contains(":\u{a0}") || line.trim_start_matches([' ', '-']).starts_with('\u{a0}');
    if line.contains(is_forbidden) {
        Some("remove the control character, or write it as an escape in double quotes")
    } else if key.is_some_and(|key| key.chars().count() > MAX_KEY_LENGTH) {
        Some("a key may have 1024 characters up to its colon, so shorten it, or put `? ` before it")
    } else if line[..lines::indentation(line)].contains('\t') {
        Some("indent with spaces, not tabs")
    } else if nearby.clone().any(has_no_break_space) {
        Some("a no-break space (U+00A0) stands in this line or just above it; use a plain space")
    } else if nearby.any(|line| line.trim_start().starts_with("//")) {
        Some("a line just above or at this place starts with `//`, which is no comment in JSON or YAML; remove it")
    } else {
        None
    }
}
