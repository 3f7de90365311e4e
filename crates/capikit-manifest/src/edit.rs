//! Changing a tree, so that what stays keeps its slot.

use capikit_meta::Segment;

use crate::tree::{Entry, Map, Node, Value};

impl Node {
    pub(crate) fn find_mut(&mut self, path: &[Segment]) -> Option<&mut Self> {
        path.iter().try_fold(self, |node, segment| match segment {
            Segment::Index(index) if node.is_list() => node.items_mut().get_mut(*index),
            Segment::Index(_) => None,
            Segment::Key(key) => node.get_mut(key),
        })
    }

    /// The entries of this map, which it becomes if it is something else.
    pub(crate) fn entries_mut(&mut self) -> &mut Map {
        match self.value {
            Value::Map(ref mut entries) => entries,
            _ => {
                self.value = Value::Map(Map::default());
                self.entries_mut()
            }
        }
    }

    /// The items of this list, which it becomes if it is something else.
    pub(crate) fn items_mut(&mut self) -> &mut Vec<Self> {
        match self.value {
            Value::List(ref mut items) => items,
            _ => {
                self.value = Value::List(Vec::new());
                self.items_mut()
            }
        }
    }

    /// The node under a key; a `null` at the end of the map if there was none.
    pub(crate) fn entry(&mut self, key: &str) -> &mut Self {
        let entries = self.entries_mut();
        let place = entries.make_place(key);
        entries.node_mut(place)
    }

    /// The node at a path, made along with its parents if need be. An index past the end adds one item.
    pub(crate) fn open(&mut self, path: &[Segment]) -> &mut Self {
        path.iter().fold(self, |node, segment| match segment {
            Segment::Key(key) => node.entry(key),
            Segment::Index(index) => {
                let items = node.items_mut();
                if *index < items.len() { &mut items[*index] } else { items.push_mut(Self::default()) }
            }
        })
    }

    pub(crate) fn set_string(&mut self, key: &str, text: &str) {
        self.entry(key).value = Value::String(text.into());
    }

    pub(crate) fn remove(&mut self, key: &str) -> Option<Self> {
        let Value::Map(entries) = &mut self.value else { return None };
        let place = entries.place(key)?;
        Some(entries.edit(|entries| entries.remove(place)).node)
    }

    /// The tree of `new`, with the key order and the digits of this one wherever the two agree.
    pub(crate) fn changed_to(&self, new: &serde_json::Value) -> Self {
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
