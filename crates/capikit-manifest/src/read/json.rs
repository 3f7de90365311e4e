//! JSON: any number of values, one after another.

use std::{collections::HashSet, fmt};

use serde::{
    Deserializer,
    de::{MapAccess, Visitor},
};
use serde_json::value::RawValue;

use super::{Document, MAX_DEPTH, Problem};
use crate::tree::{Entry, Node, Value};

pub(super) fn documents(text: &str) -> Result<Vec<Document>, Problem> {
    let values = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>();
    let roots = values.map(|value| node(text, value.map_err(|error| problem(text, 0, &error))?.get(), 0));
    roots.map(|root| Ok(Document { root: root?, yaml: None })).collect()
}

/// The tree of one value.
pub(crate) fn tree(json: &str) -> Result<Node, Problem> {
    node(json, json, 0)
}

/// Reads `json`, a slice of `text`, one level at a time: only so does serde_json tell offsets and exact numbers.
fn node(text: &str, json: &str, depth: usize) -> Result<Node, Problem> {
    let offset_of = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
    let offset = offset_of(json);
    if depth > MAX_DEPTH {
        return Err(Problem::too_deep(offset));
    }
    let failed = |error| problem(json, offset, &error);
    let value = match json.as_bytes() {
        [b'{', ..] => {
            let (mut entries, mut keys) = (Vec::new(), HashSet::new());
            for (key, value) in serde_json::Deserializer::from_str(json).deserialize_map(InOrder).map_err(failed)? {
                let offset = offset_of(key.get());
                let key: String =
                    serde_json::from_str(key.get()).map_err(|error| problem(key.get(), offset, &error))?;
                if !keys.insert(key.clone()) {
                    return Err(Problem::repeated_key(offset, &key));
                }
                entries.push(Entry { key, offset, node: node(text, value.get(), depth + 1)? });
            }
            Value::Map(entries)
        }
        [b'[', ..] => {
            let items: Vec<&RawValue> = serde_json::from_str(json).map_err(failed)?;
            Value::List(items.iter().map(|item| node(text, item.get(), depth + 1)).collect::<Result<_, _>>()?)
        }
        [b'"', ..] => Value::String(serde_json::from_str(json).map_err(failed)?),
        b"null" => Value::Null,
        b"true" => Value::Bool(true),
        b"false" => Value::Bool(false),
        _ => Value::Number(json.to_owned()),
    };
    Ok(Node { value, offset })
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
