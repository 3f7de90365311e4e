//! Where go-yaml, which kubectl uses, accepts a scalar and reads it differently from our parser, these functions give
//! go-yaml's reading. The module `kubectl` reports such places.

use granit_parser::{Event, Parser};

use crate::{
    kubectl::UNICODE_BREAKS,
    scalar,
    span::Span,
    tree::{Node, Value},
};

const BLANKS: [char; 2] = [' ', '\t'];

/// The string in a quoted scalar that has a NEL, LS or PS; `None` for any other. NEL is folded like a line feed. The
/// other two stay, and the blanks around them go.
pub(super) fn fold_unicode_breaks(quoted: &str) -> Option<String> {
    if quoted.is_ascii() || !quoted.contains(UNICODE_BREAKS) {
        return None;
    }
    let mut folded = String::new();
    for line in quoted.split_inclusive(UNICODE_BREAKS) {
        let content = line.strip_suffix(UNICODE_BREAKS).unwrap_or(line);
        folded.extend([content.trim_matches(BLANKS), &line[content.len()..].replace('\u{85}', "\n ")]);
    }
    let mut parser = Parser::new_from_str(&folded);
    std::iter::from_fn(|| parser.next_event()?.ok()).find_map(|(event, _)| match event {
        Event::Scalar { value, .. } => Some(value.to_string()),
        _ => None,
    })
}

/// An unquoted scalar without the NEL, LS or PS at its end.
pub(super) fn trim_unicode_breaks(plain: &str) -> &str {
    let trimmed = plain.trim_end_matches(|c| UNICODE_BREAKS.contains(&c) || BLANKS.contains(&c));
    // `null` as a key and `.inf` anywhere are errors, which this must not bring about.
    let is_risky = trimmed.len() < plain.len() && matches!(scalar::resolve(trimmed), Some(Ok(Value::Null) | Err(_)));
    if is_risky { plain } else { trimmed }
}

/// The colon, with the blanks before it, that belongs to the unquoted key at a span between brackets. go-yaml ends a
/// key only at a colon that has a space after it, so `{a:}` has the key `a:`.
pub(super) fn colon_in_key(text: &str, key: Span) -> Option<&str> {
    let after = text.get(key.end()..)?;
    let rest = after.trim_start_matches(BLANKS).strip_prefix(':')?;
    rest.starts_with([',', ']', '}']).then(|| &after[..after.len() - rest.len()])
}

/// What go-yaml makes of an item between brackets, given the text from its start on: `[a:]` holds a string, and
/// `[?a]` a map.
pub(super) fn item_in_brackets(item: &Node, written: &str) -> Option<Value> {
    match &item.value {
        Value::Map(entries) if !written.starts_with(['{', '?', '*', '"', '\'']) => {
            let entry = entries.first().filter(|entry| entry.key.ends_with(':') && entry.node.is_null())?;
            Some(Value::String(entry.key.clone()))
        }
        Value::String(text) if written.starts_with('?') => {
            let key = text.strip_prefix('?').filter(|key| scalar::resolve(key).is_none())?;
            Some(Node::map([(key, Node::default())]).value)
        }
        _ => None,
    }
}
