//! Finding lines in a text whose line ends may be `\n`, `\r\n` or `\r`. Offsets are in bytes.

/// The characters that end a line in YAML.
pub const LINE_ENDS: [char; 2] = ['\n', '\r'];

/// The start of the line that an offset is in.
pub(crate) fn line_start(text: &str, offset: usize) -> usize {
    text.get(..offset).and_then(|before| before.rfind(LINE_ENDS)).map_or(0, |end| end + 1)
}

/// The end of the line that an offset is in, before its line break.
pub(crate) fn line_end(text: &str, offset: usize) -> usize {
    text.get(offset..).and_then(|rest| rest.find(LINE_ENDS)).map_or(text.len(), |end| offset + end)
}

/// The start of the line after the one that an offset is in, or else the end of the text.
pub(crate) fn next_line(text: &str, offset: usize) -> usize {
    let end = line_end(text, offset);
    text.len().min(end + if text[end..].starts_with("\r\n") { 2 } else { 1 })
}

/// Splits a text at its line breaks. Unlike [`str::lines`], this gives an empty line after a final break.
pub(crate) fn split(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let (line, after) = rest?.split_at(line_end(rest?, 0));
        rest = after.strip_prefix("\r\n").or(after.get(1..));
        Some(line)
    })
}

/// The number of spaces and tabs that a line starts with.
pub(crate) fn indentation(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t']).len()
}
