//! Reads the tokens that name something: anchors, aliases, tags and directives.

use super::{
    Result,
    cursor::{Cursor, is_blank, starts_with_gap},
};

/// A line that starts with `%`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Directive<'a> {
    Version(&'a str),
    Tag { handle: &'a str, prefix: &'a str },
}

pub(super) fn is_in_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '-' || character == '_'
}

pub(super) fn anchor_name<'a>(cursor: &mut Cursor<'a>) -> Result<&'a str> {
    cursor.take(1);
    let name = cursor.take_while(is_in_name);
    if name.is_empty()
        || !starts_with_gap(cursor.rest) && !cursor.rest.starts_with(['?', ':', ',', ']', '}', '%', '@', '`'])
    {
        return Err(cursor.error("`*` or `&` starts the name of an anchor; quote a value that starts so"));
    }
    Ok(name)
}

pub(super) fn tag<'a>(cursor: &mut Cursor<'a>) -> Result<&'a str> {
    let start = *cursor;
    let is_verbatim = cursor.eat("!<");
    let uri = cursor.take_while(|next| is_in_name(next) || ";/?:@&=+$,.!~*'()[]%".contains(next));
    let has_bad_escape =
        uri.split('%').skip(1).any(|after| after.bytes().take_while(u8::is_ascii_hexdigit).count() < 2);
    if matches!(uri, "" | "!!") || has_bad_escape || is_verbatim && !cursor.eat(">") || !starts_with_gap(cursor.rest) {
        return Err(start.error("`!` starts a tag; quote a value that starts so"));
    }
    Ok(&start.rest[..cursor.offset - start.offset])
}

/// Reads the rest of the line after a `%`.
pub(super) fn directive<'a>(cursor: &mut Cursor<'a>) -> Result<Directive<'a>> {
    let start = *cursor;
    let words = cursor.take_line().split(is_blank).enumerate().filter(|(index, word)| *index == 0 || !word.is_empty());
    match Vec::from_iter(words.map(|(_, word)| word).take_while(|word| !word.starts_with('#')))[..] {
        ["YAML", version] => Ok(Directive::Version(version)),
        ["TAG", handle, prefix] => Ok(Directive::Tag { handle, prefix }),
        _ => Err(start.error("a value that starts with '%' needs quotes")),
    }
}
