//! Finds the characters that only kubectl takes for line breaks.

use super::{Cause, Differences};
use crate::{layout::Notation, lines::LINE_ENDS, read, stream::Stream, syntax::Syntax};

/// NEL, LS and PS. They end a line in YAML 1.1, and are ordinary characters in YAML 1.2.
pub(crate) const UNICODE_BREAKS: [char; 3] = [NEXT_LINE, '\u{2028}', '\u{2029}'];
const NEXT_LINE: char = '\u{85}';

/// Checks `text`, which is the masked text of `stream`, from the offset `start` on.
pub(super) fn check(text: &str, start: usize, stream: &Stream, found: &mut Differences) {
    if text.is_ascii() {
        return;
    }
    let mut unquoted_breaks = Vec::new();
    for (offset, character) in text.char_indices().skip_while(|&(offset, _)| offset < start) {
        if UNICODE_BREAKS.contains(&character) {
            let (before, after) = (&text[..offset], &text[offset + character.len_utf8()..]);
            let is_blank = |c: char| c == ' ' || c == '\t' || LINE_ENDS.contains(&c);
            match place_of(offset, text, stream) {
                Place::QuotedKey => found.add(offset, Cause::BreakInLine(character)),
                // In quotes LS and PS stay as they are, and only the space around them is lost.
                Place::Quoted
                    if character == NEXT_LINE || before.ends_with(is_blank) || after.starts_with(is_blank) =>
                {
                    found.add(offset, Cause::Break(character));
                }
                Place::Quoted => {}
                Place::Unquoted => unquoted_breaks.push((offset, character, true)),
                Place::Between => unquoted_breaks.push((offset, character, false)),
            }
        }
    }
    check_unquoted_breaks(text, &unquoted_breaks, found);
}

/// What a character is part of.
enum Place {
    QuotedKey,
    Quoted,
    /// A key or a value without quotes.
    Unquoted,
    /// A comment.
    Between,
}

fn place_of(offset: usize, text: &str, stream: &Stream) -> Place {
    let slot = stream.document_at(offset).and_then(|document| document.layout.get(document.layout.scalar_at(offset)));
    match slot {
        Some(slot) if offset < slot.head.end() && slot.head.of(text).starts_with(['"', '\'']) => Place::QuotedKey,
        Some(slot) if offset >= slot.head.end() && slot.notation == Notation::Quoted => Place::Quoted,
        Some(_) => Place::Unquoted,
        None => Place::Between,
    }
}

/// Judges the breaks outside quotes, each given with its offset and whether it is in a scalar. What such a break does
/// depends on all the text around it, so the text is parsed with line feeds in their place.
fn check_unquoted_breaks(text: &str, breaks: &[(usize, char, bool)], found: &mut Differences) {
    if breaks.is_empty() {
        return;
    }
    let (mut broken, mut copied) = (String::new(), 0);
    for &(offset, character, _) in breaks {
        broken.extend([&text[copied..offset], "\n"]);
        copied = offset + character.len_utf8();
    }
    broken.push_str(&text[copied..]);

    let [with_breaks, without] = [&broken, text].map(|text| {
        let documents = read::documents_as(text, Syntax::Yaml, read::RepeatedKeys::LastWins)?;
        Some(Vec::from_iter(documents.into_iter().map(|document| document.root)))
    });
    let changes_data = with_breaks != without;
    for &(offset, character, is_in_scalar) in breaks {
        let rest = text[offset + character.len_utf8()..].trim_start_matches([' ', '\t']);
        let ends_line = rest.is_empty() || rest.starts_with(LINE_ENDS);
        if with_breaks.is_none() && (!ends_line || breaks.len() == 1) {
            found.add(offset, Cause::BreakInLine(character));
        } else if is_in_scalar || changes_data && !ends_line {
            found.add(offset, Cause::Break(character));
        }
    }
}
