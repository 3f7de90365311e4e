//! A document as data that remembers where it stood in the text.

use capikit_meta::Segment;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Node {
    pub(crate) value: Value,
    /// The byte at which it starts.
    pub(crate) offset: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    Null,
    Bool(bool),
    /// In JSON's syntax, and never rounded.
    Number(String),
    String(String),
    List(Vec<Node>),
    Map(Vec<Entry>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entry {
    pub(crate) key: String,
    /// The byte at which the key starts.
    pub(crate) offset: usize,
    pub(crate) node: Node,
}

impl Node {
    fn entry(&self, key: &str) -> Option<&Entry> {
        let Value::Map(entries) = &self.value else { return None };
        entries.iter().find(|entry| entry.key == key)
    }

    pub(crate) fn get(&self, key: &str) -> Option<&Self> {
        self.entry(key).map(|entry| &entry.node)
    }

    pub(crate) fn get_mut(&mut self, key: &str) -> Option<&mut Self> {
        let Value::Map(entries) = &mut self.value else { return None };
        entries.iter_mut().find(|entry| entry.key == key).map(|entry| &mut entry.node)
    }

    pub(crate) fn string(&self, key: &str) -> Option<&str> {
        if let Value::String(text) = &self.get(key)?.value { Some(text) } else { None }
    }

    /// Where a path leads, or the nearest of its parents that is there.
    pub(crate) fn locate(&self, path: &[Segment]) -> usize {
        let (mut node, mut offset) = (self, self.offset);
        for segment in path {
            let next = match (segment, &node.value) {
                (Segment::Key(key), _) => node.entry(key).map(|entry| (&entry.node, entry.offset)),
                (Segment::Index(index), Value::List(items)) => items.get(*index).map(|item| (item, item.offset)),
                (Segment::Index(_), _) => None,
            };
            let Some(next) = next else { break };
            (node, offset) = next;
        }
        offset
    }

    pub(crate) fn to_value(&self) -> serde_json::Value {
        match &self.value {
            Value::Null => serde_json::Value::Null,
            Value::Bool(flag) => (*flag).into(),
            Value::Number(digits) => digits.parse().unwrap_or_default(),
            Value::String(text) => text.as_str().into(),
            Value::List(items) => items.iter().map(Self::to_value).collect(),
            Value::Map(entries) => entries.iter().map(|entry| (&*entry.key, entry.node.to_value())).collect(),
        }
    }

    /// The tree of `new`, with the key order and the digits of this one wherever the two agree.
    pub(crate) fn changed_to(&self, new: &serde_json::Value) -> Self {
        let absent = Self { value: Value::Null, offset: self.offset };
        let value = match (&self.value, new) {
            (Value::Number(_), _) if is_same_number(&self.to_value(), new) => self.value.clone(),
            (_, serde_json::Value::Null) => Value::Null,
            (_, serde_json::Value::Bool(flag)) => Value::Bool(*flag),
            (_, serde_json::Value::Number(number)) => Value::Number(number.to_string()),
            (_, serde_json::Value::String(text)) => Value::String(text.clone()),
            (own, serde_json::Value::Array(items)) => {
                let old = if let Value::List(old) = own { old.as_slice() } else { &[] };
                Value::List(
                    items
                        .iter()
                        .enumerate()
                        .map(|(index, item)| old.get(index).unwrap_or(&absent).changed_to(item))
                        .collect(),
                )
            }
            (own, serde_json::Value::Object(entries)) => {
                let old = if let Value::Map(old) = own { old.as_slice() } else { &[] };
                let kept = old.iter().filter_map(|entry| Some((&entry.key, &entry.node, entries.get(&entry.key)?)));
                let added =
                    entries.iter().filter(|(key, _)| self.get(key).is_none()).map(|(key, new)| (key, &absent, new));
                let entry = |(key, old, new): (&String, &Self, _)| Entry {
                    key: key.clone(),
                    offset: old.offset,
                    node: old.changed_to(new),
                };
                Value::Map(kept.chain(added).map(entry).collect())
            }
        };
        Self { value, offset: self.offset }
    }

    /// The items of a `List`, a `MachineList` and the like.
    pub(crate) fn list_items(&self) -> Option<&[Self]> {
        match (self.string("kind")?.ends_with("List"), &self.get("items")?.value) {
            (true, Value::List(items)) => Some(items),
            _ => None,
        }
    }
}

/// Whether two numbers are equal, or the first is a whole one that is written with a fraction.
fn is_same_number(old: &serde_json::Value, new: &serde_json::Value) -> bool {
    old == new || old.is_f64() && old.as_f64() == new.as_f64()
}
