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
    if line.contains(is_forbidden) {
        Some("remove the control character, or write it as an escape in double quotes")
    } else if key.is_some_and(|key| key.chars().count() > MAX_KEY_LENGTH) {
        Some("a key may have 1024 characters up to its colon, so shorten it, or put `? ` before it")
    } else if line[..lines::indentation(line)].contains('\t') {
        Some("indent with spaces, not tabs")
    } else {
        None
    }
}
