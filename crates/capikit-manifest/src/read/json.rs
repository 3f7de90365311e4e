//! JSON: any number of values, one after another.

use std::fmt;

use serde::{
    Deserializer,
    de::{MapAccess, Visitor},
};
use serde_json::value::RawValue;

use super::{
    Document, Problem,
    entries::Entries,
    limits::{Count, MAX_DEPTH},
};
use crate::{
    layout::{Form, Layout, Role, Slot, SlotId, Span},
    tree::{Node, Value},
};

pub(super) enum Fault {
    /// The text is not JSON.
    Syntax(Problem),
    /// It is, and would be refused as YAML too.
    Content(Problem),
}

pub(super) fn documents(text: &str) -> Result<Vec<Document>, Fault> {
    let (mut reader, mut start, mut count) = (Reader { text, layout: Some(Layout::default()) }, 0, Count::default());
    let values = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>();
    let documents = values.map(|value| {
        let json = value.map_err(|error| Fault::Syntax(problem(text, 0, &error)))?.get();
        survey(json, reader.span(json).start(), &mut count).map_err(Fault::Content)?;
        let root = reader.node(json, None, None, 0).map_err(Fault::Content)?;
        let end = text.len() - text[reader.span(json).end()..].trim_start().len();
        let layout = reader.layout.as_mut().map(Layout::take).unwrap_or_default();
        Ok(Document::new(root, layout, Span::new(std::mem::replace(&mut start, end), end)))
    });
    documents.collect()
}

/// Counts the values of valid JSON in one pass. Reading takes one for each level, and holds all of a level at once.
fn survey(json: &str, start: usize, count: &mut Count) -> Result<(), Problem> {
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

/// The tree of one value, without slots.
pub(crate) fn tree(json: &str) -> Result<Node, Problem> {
    Reader { text: json, layout: None }.node(json, None, None, 0)
}

struct Reader<'a> {
    text: &'a str,
    layout: Option<Layout>,
}

impl Reader<'_> {
    fn span(&self, part: &str) -> Span {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        Span::new(start, start + part.len())
    }

    fn string(&self, json: &str) -> Result<compact_str::CompactString, Problem> {
        match json.get(1..json.len() - 1) {
            Some(plain) if !plain.contains('\\') => Ok(plain.into()),
            _ => Ok(serde_json::from_str::<String>(json)
                .map_err(|error| problem(json, self.span(json).start(), &error))?
                .into()),
        }
    }

    /// Reads a slice of the text one level at a time: only so does serde_json tell offsets and exact numbers.
    fn node(&mut self, json: &str, parent: Option<SlotId>, key: Option<Span>, depth: usize) -> Result<Node, Problem> {
        let span = self.span(json);
        if depth > MAX_DEPTH {
            return Err(Problem::too_deep(span.start()));
        }
        let role = if key.is_some() { Role::Entry } else { parent.map_or(Role::Root, |_| Role::Item) };
        let form = match json.as_bytes() {
            [b'{' | b'[', ..] => Form::Flow,
            [b'"', ..] => Form::Quoted,
            _ => Form::Plain,
        };
        let head = key.unwrap_or(Span::new(span.start(), span.start()));
        let slot = self.layout.as_mut().map(|layout| layout.push(Slot { parent, role, head, form, value: span }));

        let failed = |error| problem(json, span.start(), &error);
        let value = match json.as_bytes() {
            [b'{', ..] => {
                let mut entries = Entries::default();
                for (key, value) in serde_json::Deserializer::from_str(json).deserialize_map(InOrder).map_err(failed)? {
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

fn problem(json: &str, offset: usize, error: &serde_json::Error) -> Problem {
    let lines_before: usize = json.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let message = error.to_string();
    let message = message.rsplit_once(" at line ").map_or(&*message, |(message, _)| message);
    Problem(offset + lines_before + error.column().saturating_sub(1), format!("not valid JSON: {message}"))
}

struct InOrder;

impl<'a> Visitor<'a> for InOrder {
    type Value = Vec<(&'a RawValue, &'a RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}
