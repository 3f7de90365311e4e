//! YAML, with anchors and merge keys resolved.

use std::collections::{HashMap, HashSet};

use granit_parser::{Event, Parser, ScalarStyle, StrInput, Tag};

use super::{Document, MAX_DEPTH, Problem};
use crate::{
    scalar,
    tree::{Entry, Node, Value},
};

/// How many bytes aliases may add to any file, and how many more for each byte of it.
const ALIAS_ALLOWANCE: usize = 16 << 20;
const ALIAS_FACTOR: usize = 10;

pub(super) fn documents(text: &str) -> Result<Vec<Document>, Problem> {
    let alias_budget = ALIAS_ALLOWANCE + ALIAS_FACTOR * text.len();
    let mut reader = Reader { parser: Parser::new_from_str(text), anchors: HashMap::new(), alias_budget };
    let mut documents: Vec<Document> = Vec::new();
    loop {
        match reader.next()? {
            (Event::DocumentStart { .. }, offset) => {
                // A document takes the whole line that it starts on; the first also takes all before it.
                let line_start = text.get(..offset).and_then(|before| before.rfind('\n')).map_or(0, |end| end + 1);
                let previous = documents.last_mut().and_then(|previous| previous.yaml.as_mut());
                let start = previous.map_or(0, |previous| {
                    previous.end = line_start.max(previous.start);
                    previous.end
                });
                let first = reader.next()?;
                documents.push(Document { root: reader.node(first, 0)?, yaml: Some(start..text.len()) });
                reader.anchors.clear();
            }
            (Event::StreamEnd { .. }, _) => return Ok(documents),
            _ => {}
        }
    }
}

struct Reader<'a> {
    parser: Parser<'a, StrInput<'a>>,
    anchors: HashMap<usize, Node>,
    alias_budget: usize,
}

impl<'a> Reader<'a> {
    /// The next event that is no comment, and its offset.
    fn next(&mut self) -> Result<(Event<'a>, usize), Problem> {
        loop {
            return match self.parser.next_event() {
                Some(Ok((Event::Comment { .. }, _))) => continue,
                Some(Ok((event, span))) => Ok((event, span.start.byte_offset().unwrap_or_default())),
                Some(Err(error)) => {
                    let offset = error.marker().byte_offset().unwrap_or_default();
                    Err(Problem(offset, format!("not valid YAML: {}", error.info())))
                }
                None => Err(Problem(usize::MAX, "not valid YAML: the text ends early".into())),
            };
        }
    }

    fn node(&mut self, (event, offset): (Event<'a>, usize), depth: usize) -> Result<Node, Problem> {
        if depth > MAX_DEPTH {
            return Err(Problem::too_deep(offset));
        }
        let (value, anchor) = match event {
            Event::Scalar { value, style, anchor_id, tag, .. } => {
                (scalar(&value, &style, tag.as_deref()).map_err(|message| Problem(offset, message))?, anchor_id)
            }
            Event::SequenceStart { anchor_id, .. } => (self.list(depth)?, anchor_id),
            Event::MappingStart { anchor_id, .. } => (self.map(depth)?, anchor_id),
            Event::Alias { anchor_id, .. } => return self.alias(anchor_id, offset, depth),
            _ => return Err(Problem(offset, "not valid YAML: expected a value".into())),
        };
        let node = Node { value, offset };
        if anchor != 0 {
            self.spend(&node, offset, depth)?;
            self.anchors.insert(anchor, node.clone());
        }
        Ok(node)
    }

    fn alias(&mut self, anchor: usize, offset: usize, depth: usize) -> Result<Node, Problem> {
        let node = self
            .anchors
            .get(&anchor)
            .ok_or_else(|| Problem(offset, "the alias is inside its own anchor".into()))?
            .clone();
        self.spend(&node, offset, depth).map(|()| node)
    }

    /// Accounts for a copy of a node at this depth.
    fn spend(&mut self, node: &Node, offset: usize, depth: usize) -> Result<(), Problem> {
        if depth > MAX_DEPTH {
            return Err(Problem::too_deep(offset));
        }
        let text = match &node.value {
            Value::Number(text) | Value::String(text) => text.len(),
            Value::List(items) => items.iter().try_for_each(|item| self.spend(item, offset, depth + 1)).map(|()| 0)?,
            Value::Map(entries) => {
                entries.iter().try_for_each(|entry| self.spend(&entry.node, offset, depth + 1))?;
                entries.iter().map(|entry| entry.key.len()).sum()
            }
            Value::Null | Value::Bool(_) => 0,
        };
        let left = self.alias_budget.checked_sub(size_of::<Entry>() + text);
        self.alias_budget =
            left.ok_or_else(|| Problem(offset, "aliases expand to far more than the file itself".into()))?;
        Ok(())
    }

    fn list(&mut self, depth: usize) -> Result<Value, Problem> {
        let mut items = Vec::new();
        loop {
            match self.next()? {
                (Event::SequenceEnd { .. }, _) => return Ok(Value::List(items)),
                item => items.push(self.node(item, depth + 1)?),
            }
        }
    }

    fn map(&mut self, depth: usize) -> Result<Value, Problem> {
        let (mut entries, mut own_keys) = (Entries::default(), HashSet::new());
        loop {
            let key = self.next()?;
            let offset = key.1;
            let is_merge = match &key.0 {
                Event::MappingEnd { .. } => return Ok(Value::Map(entries.list)),
                Event::Scalar { value, style: ScalarStyle::Plain { .. }, .. } => value == "<<",
                _ => false,
            };
            let key = match self.node(key, depth + 1)?.value {
                Value::String(key) | Value::Number(key) => key,
                Value::Bool(key) => key.to_string(),
                _ => {
                    return Err(Problem(
                        offset,
                        "a key must be a string; is this a template that was not rendered?".into(),
                    ));
                }
            };
            let value = self.next()?;
            let node = self.node(value, depth + 1)?;
            if is_merge {
                entries.merge(node)?;
            } else if own_keys.insert(key.clone()) {
                entries.set(Entry { key, offset, node });
            } else {
                return Err(Problem::repeated_key(offset, &key));
            }
        }
    }
}

/// The entries of a map that is being read. As in Go, whatever sets a key last wins, even a merge.
#[derive(Default)]
struct Entries {
    list: Vec<Entry>,
    places: HashMap<String, usize>,
}

impl Entries {
    fn set(&mut self, entry: Entry) {
        match *self.places.entry(entry.key.clone()).or_insert(self.list.len()) {
            place if place < self.list.len() => self.list[place] = entry,
            _ => self.list.push(entry),
        }
    }

    fn merge(&mut self, source: Node) -> Result<(), Problem> {
        match source.value {
            Value::Map(entries) => entries.into_iter().for_each(|entry| self.set(entry)),
            // Of several maps, the first wins.
            Value::List(maps) => maps.into_iter().rev().try_for_each(|map| self.merge(map))?,
            _ => return Err(Problem(source.offset, "`<<` takes a map or a list of maps".into())),
        }
        Ok(())
    }
}

fn scalar(text: &str, style: &ScalarStyle, tag: Option<&Tag>) -> Result<Value, String> {
    let is_typed = match tag.map(Tag::core_suffix) {
        None => matches!(style, ScalarStyle::Plain { .. }),
        Some(Some("int" | "float" | "bool" | "null")) => true,
        Some(Some("str")) => false,
        Some(_) => return Err("this tag means nothing to Kubernetes; remove it, or resolve it first".into()),
    };
    match is_typed.then(|| scalar::resolve(text)).flatten() {
        Some(value) => value.map_err(|()| format!("JSON has no number {text}; quote it to make it a string")),
        None => Ok(Value::String(text.to_owned())),
    }
}
