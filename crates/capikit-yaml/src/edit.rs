//! Changing a tree. A node that survives a change keeps its slot, and so its comments.

use capikit_meta::Segment;

use crate::{
    map::{Entry, Map},
    tree::{Node, Value},
};

impl Node {
    /// Like [`Self::find`], for changing the node.
    pub fn find_mut(&mut self, path: &[Segment]) -> Option<&mut Self> {
        path.iter().try_fold(self, |node, segment| match segment {
            Segment::Index(index) if node.is_list() => node.items_mut().get_mut(*index),
            Segment::Index(_) => None,
            Segment::Key(key) => node.get_mut(key),
        })
    }

    /// The entries of this map. Any other value is replaced by an empty map first.
    pub fn entries_mut(&mut self) -> &mut Map<Self> {
        match self.value {
            Value::Map(ref mut entries) => entries,
            _ => {
                self.value = Value::Map(Map::default());
                self.entries_mut()
            }
        }
    }

    /// The items of this list. Any other value is replaced by an empty list first.
    pub fn items_mut(&mut self) -> &mut Vec<Self> {
        match self.value {
            Value::List(ref mut items) => items,
            _ => {
                self.value = Value::List(Vec::new());
                self.items_mut()
            }
        }
    }

    /// The node under a key. A missing key is added at the end of the map, with a `null`.
    pub fn entry(&mut self, key: &str) -> &mut Self {
        let entries = self.entries_mut();
        let index = entries.index_or_insert(key);
        entries.node_mut(index)
    }

    /// The node at a path. If it is missing, it is created as a `null` along with its parents. Any index past the end
    /// of a list appends one item.
    pub fn find_or_create(&mut self, path: &[Segment]) -> &mut Self {
        path.iter().fold(self, |node, segment| match segment {
            Segment::Key(key) => node.entry(key),
            Segment::Index(index) => {
                let items = node.items_mut();
                if *index < items.len() { &mut items[*index] } else { items.push_mut(Self::default()) }
            }
        })
    }

    /// Sets a key to a string. A value that the key had before leaves its slot to the string.
    pub fn set_string(&mut self, key: &str, text: &str) {
        self.entry(key).value = Value::String(text.into());
    }

    /// Takes the value under a key out of this map.
    pub fn remove(&mut self, key: &str) -> Option<Self> {
        let Value::Map(entries) = &mut self.value else { return None };
        let index = entries.index_of(key)?;
        Some(entries.edit(|entries| entries.remove(index)).node)
    }

    /// Makes a tree with the data of `new`. Wherever the two agree, it has the slots, the key order and the spelling of
    /// numbers of this tree.
    pub fn changed_to(&self, new: &serde_json::Value) -> Self {
        let value = match new {
            serde_json::Value::Null => Value::Null,
            serde_json::Value::Bool(flag) => Value::Bool(*flag),
            serde_json::Value::Number(_) if is_same_number(&self.to_value(), new) => self.value.clone(),
            serde_json::Value::Number(number) => Value::Number(number.to_string().into()),
            serde_json::Value::String(text) => Value::String(text.into()),
            serde_json::Value::Array(items) => {
                let item = |(index, new)| self.items().get::<usize>(index).unwrap_or(&Self::default()).changed_to(new);
                Value::List(items.iter().enumerate().map(item).collect())
            }
            serde_json::Value::Object(entries) => {
                let kept = self.entries().iter().filter_map(|Entry { key, node }| {
                    Some((key.as_str(), node.changed_to(entries.get(key.as_str())?)))
                });
                let added = entries.iter().filter(|(key, _)| self.get(key).is_none());
                Self::map(kept.chain(added.map(|(key, new)| (key.as_str(), new.into())))).value
            }
        };
        Self { value, slot: self.slot }
    }
}

/// Whether two numbers are equal, or the first is a whole one that is written with a fraction.
fn is_same_number(old: &serde_json::Value, new: &serde_json::Value) -> bool {
    old == new || old.is_f64() && old.as_f64() == new.as_f64()
}

impl From<&serde_json::Value> for Node {
    fn from(value: &serde_json::Value) -> Self {
        Self::default().changed_to(value)
    }
}
