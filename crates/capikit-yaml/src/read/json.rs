//! Reads JSON: any number of values, one after another. serde_json does the parsing, and this module adds the slots.

use std::fmt;

use serde::{
    Deserializer,
    de::{MapAccess, Visitor},
};
use serde_json::value::RawValue;

use super::entries::MapBuilder;
use crate::{
    document::Document,
    error::OffsetError,
    layout::{Layout, Notation, Slot, SlotId, SlotKind},
    limits::{MAX_DEPTH, ValueCount},
    span::Span,
    tree::{Node, Value},
};

/// Why a text gives no JSON documents.
pub(super) enum Failure {
    /// The text is not JSON, but may still be YAML.
    NotJson(OffsetError),
    /// The text is JSON that has a duplicate key or is beyond a limit, so it would be refused as YAML too.
    Refused(OffsetError),
}

pub(super) fn documents(text: &str) -> Result<Vec<Document>, Failure> {
    let (mut reader, mut start, mut count) =
        (Reader { text, layout: Some(Layout::default()) }, 0, ValueCount::default());
    let values = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>();
    let documents = values.map(|value| {
        let json = value.map_err(|error| Failure::NotJson(syntax_error(text, 0, &error)))?.get();
        check_limits(json, reader.span(json).start(), &mut count).map_err(Failure::Refused)?;
        let root = reader.node(json, None, None, 0).map_err(Failure::Refused)?;
        let end = text.len() - text[reader.span(json).end()..].trim_start().len();
        let layout = reader.layout.as_mut().map(Layout::take).unwrap_or_default();
        Ok(Document::new(root, layout, Span::new(std::mem::replace(&mut start, end), end)))
    });
    documents.collect()
}

/// Checks valid JSON against the limits in one pass. This comes before reading, which takes a pass for each level of
/// nesting and holds all values of a level in memory at once.
fn check_limits(json: &str, start: usize, count: &mut ValueCount) -> Result<(), OffsetError> {
    let (mut bytes, mut depth, mut awaits_member) = (json.bytes().enumerate(), 0, true);
    while let Some((offset, byte)) = bytes.next() {
        if byte.is_ascii_whitespace() {
            continue;
        }
        if awaits_member && !matches!(byte, b']' | b'}') {
            count.add(start + offset, depth)?;
        }
        awaits_member = matches!(byte, b'[' | b'{' | b',');
        match byte {
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth -= 1,
            b'"' => {
                while let Some((_, b'\\')) = bytes.find(|(_, byte)| matches!(byte, b'"' | b'\\')) {
                    bytes.next();
                }
            }
            _ => {}
        }
    }
    Ok(())
}

/// Reads one value into a tree without slots.
pub(super) fn tree(json: &str) -> Result<Node, OffsetError> {
    Reader { text: json, layout: None }.node(json, None, None, 0)
}

struct Reader<'a> {
    text: &'a str,
    /// `None` if no slots are wanted.
    layout: Option<Layout>,
}

impl Reader<'_> {
    /// The span of `part`, which must be a slice of the text.
    fn span(&self, part: &str) -> Span {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        Span::new(start, start + part.len())
    }

    fn string(&self, json: &str) -> Result<compact_str::CompactString, OffsetError> {
        match json.get(1..json.len() - 1) {
            Some(plain) if !plain.contains('\\') => Ok(plain.into()),
            _ => Ok(serde_json::from_str::<String>(json)
                .map_err(|error| syntax_error(json, self.span(json).start(), &error))?
                .into()),
        }
    }

    /// Reads the value in a slice of the text, one level at a time. Only in that way does serde_json tell offsets and
    /// exact numbers.
    fn node(
        &mut self,
        json: &str,
        parent: Option<SlotId>,
        key: Option<Span>,
        depth: usize,
    ) -> Result<Node, OffsetError> {
        let span = self.span(json);
        if depth > MAX_DEPTH {
            return Err(OffsetError::too_deep(span.start()));
        }
        let kind = if key.is_some() { SlotKind::Entry } else { parent.map_or(SlotKind::Root, |_| SlotKind::Item) };
        let notation = match json.as_bytes() {
            [b'{' | b'[', ..] => Notation::Flow,
            [b'"', ..] => Notation::Quoted,
            _ => Notation::Plain,
        };
        let head = key.unwrap_or(Span::new(span.start(), span.start()));
        let slot = self.layout.as_mut().map(|layout| layout.push(Slot { parent, kind, head, notation, value: span }));

        let failed = |error| syntax_error(json, span.start(), &error);
        let value = match json.as_bytes() {
            [b'{', ..] => {
                let mut entries = MapBuilder::default();
                for (key, value) in
                    serde_json::Deserializer::from_str(json).deserialize_map(RawEntries).map_err(failed)?
                {
                    let head = self.span(key.get());
                    entries.add(
                        self.string(key.get())?,
                        self.node(value.get(), slot, Some(head), depth + 1)?,
                        head.start(),
                    )?;
                }
                entries.finish()
            }
            [b'[', ..] => {
                let items: Vec<&RawValue> = serde_json::from_str(json).map_err(failed)?;
                let items = items.iter().map(|item| self.node(item.get(), slot, None, depth + 1));
                Value::List(items.collect::<Result<Box<[_]>, _>>()?.into())
            }
            [b'"', ..] => Value::String(self.string(json)?),
            b"null" => Value::Null,
            b"true" => Value::Bool(true),
            b"false" => Value::Bool(false),
            _ => Value::Number(json.into()),
        };
        Ok(Node { value, slot })
    }
}

/// Translates serde_json's error in `json`, which starts at `offset` in the text.
fn syntax_error(json: &str, offset: usize, error: &serde_json::Error) -> OffsetError {
    let lines_before: usize = json.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let message = error.to_string();
    let message = message.rsplit_once(" at line ").map_or(&*message, |(message, _)| message);
    OffsetError::new(offset + lines_before + error.column().saturating_sub(1), format!("not valid JSON: {message}"))
}

/// Reads an object as the raw text of its keys and values, in their order and with any duplicates.
struct RawEntries;

impl<'a> Visitor<'a> for RawEntries {
    type Value = Vec<(&'a RawValue, &'a RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}
