//! The data of a document as a tree, and the ways to look into it. Changing a tree is in `edit`.

use std::collections::BTreeMap;

use capikit_meta::{FieldPath, Segment};
use compact_str::CompactString;
use serde::{Serialize, Serializer};

use crate::{
    layout::SlotId,
    map::{Entry, Map},
};

/// A value, and where it stood in the text. Two nodes are equal if their data is, whatever their slots and the order of
/// their keys.
#[derive(Clone, Debug, Default)]
pub struct Node {
    /// The data.
    pub value: Value,
    /// The slot that the node was read from; `None` for a new node. Keep the slot when you move or change a node,
    /// because the writer finds the node's comments by it.
    pub slot: Option<SlotId>,
}

/// The data of a [`Node`], which has one of JSON's types.
#[derive(Clone, Debug, Default)]
pub enum Value {
    /// `null`, or a key without a value.
    #[default]
    Null,
    /// A boolean, in any spelling of YAML 1.1.
    Bool(bool),
    /// A number as text in JSON's syntax, so that it is never rounded.
    Number(CompactString),
    /// A string, with its placeholders as they were written.
    String(CompactString),
    /// A YAML sequence or a JSON array.
    List(Vec<Node>),
    /// A YAML mapping or a JSON object.
    Map(Map<Node>),
}

impl Node {
    /// Makes a map, without a slot, that has these entries in this order.
    pub fn map<'a>(entries: impl IntoIterator<Item = (&'a str, Self)>) -> Self {
        Value::Map(entries.into_iter().map(|(key, node)| Entry { key: key.into(), node }).collect()).into()
    }

    /// Makes a list without a slot.
    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        Value::List(items.into_iter().collect()).into()
    }

    /// Whether the value is `null`.
    pub fn is_null(&self) -> bool {
        matches!(self.value, Value::Null)
    }

    /// Whether the value is a list.
    pub fn is_list(&self) -> bool {
        matches!(self.value, Value::List(_))
    }

    /// Whether the value is a map.
    pub fn is_map(&self) -> bool {
        matches!(self.value, Value::Map(_))
    }

    /// Whether the value is a list or a map.
    pub fn is_collection(&self) -> bool {
        self.is_list() || self.is_map()
    }

    /// Whether the value is a list or a map that is not empty.
    pub fn has_children(&self) -> bool {
        self.children().next().is_some()
    }

    /// Whether the value holds nothing but nulls, empty strings, and lists and maps of those.
    pub fn is_blank(&self) -> bool {
        match &self.value {
            Value::Bool(_) | Value::Number(_) => false,
            Value::String(text) => text.is_empty(),
            _ => self.children().all(Self::is_blank),
        }
    }

    /// The value, if it is a string.
    pub fn as_str(&self) -> Option<&str> {
        if let Value::String(text) = &self.value { Some(text) } else { None }
    }

    /// The items of a list; empty for any other value.
    pub fn items(&self) -> &[Self] {
        if let Value::List(items) = &self.value { items } else { &[] }
    }

    /// The entries of a map; empty for any other value.
    pub fn entries(&self) -> &[Entry<Self>] {
        if let Value::Map(entries) = &self.value { entries } else { &[] }
    }

    /// The items of a list, or the values of a map.
    pub fn children(&self) -> impl Iterator<Item = &Self> {
        self.items().iter().chain(self.entries().iter().map(|entry| &entry.node))
    }

    /// Like [`Self::children`], for changing the children.
    pub fn children_mut(&mut self) -> impl Iterator<Item = &mut Self> {
        let (items, entries): (&mut [_], _) = match &mut self.value {
            Value::List(items) => (items, None),
            Value::Map(entries) => (&mut [], Some(entries.nodes_mut())),
            _ => (&mut [], None),
        };
        items.iter_mut().chain(entries.into_iter().flatten())
    }

    /// Like [`Self::children`], with the index or the key of each child.
    pub fn children_with_segments(&self) -> impl Iterator<Item = (Segment, &Self)> {
        let items = self.items().iter().enumerate().map(|(index, item)| (index.into(), item));
        items.chain(self.entries().iter().map(|entry| (entry.key.as_str().into(), &entry.node)))
    }

    /// Calls `visit` on this node and all its descendants, parents first.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        self.children().for_each(|child| child.walk(visit));
    }

    /// Like [`Self::walk`], with the path of each node, where `path` is that of this one. The children of a node are
    /// skipped if `visit` returns `false` for it.
    pub fn walk_paths<'a>(&'a self, path: &FieldPath, visit: &mut impl FnMut(&FieldPath, &'a Self) -> bool) {
        if visit(path, self) {
            self.children_with_segments().for_each(|(step, child)| child.walk_paths(&path.join(step), visit));
        }
    }

    /// The value under a key, if this is a map that has the key.
    pub fn get(&self, key: &str) -> Option<&Self> {
        let Value::Map(entries) = &self.value else { return None };
        Some(&entries[entries.index_of(key)?].node)
    }

    /// Like [`Self::get`], for changing the value.
    pub fn get_mut(&mut self, key: &str) -> Option<&mut Self> {
        let Value::Map(entries) = &mut self.value else { return None };
        Some(entries.node_mut(entries.index_of(key)?))
    }

    /// The value under a key, if that value is a string.
    pub fn string(&self, key: &str) -> Option<&str> {
        self.get(key)?.as_str()
    }

    /// The items of the list under a key; empty if there is no such list.
    pub fn items_of(&self, key: &str) -> &[Self] {
        self.get(key).map_or(&[], Self::items)
    }

    fn child(&self, segment: &Segment) -> Option<&Self> {
        match segment {
            Segment::Key(key) => self.get(key),
            Segment::Index(index) => self.items().get(*index),
        }
    }

    /// The descendant at a path.
    pub fn find(&self, path: &[Segment]) -> Option<&Self> {
        path.iter().try_fold(self, Self::child)
    }

    /// The slot of the node at a path. If that node is missing or has no slot, this is the slot of its nearest ancestor
    /// that has one.
    pub fn nearest_slot(&self, path: &[Segment]) -> Option<SlotId> {
        let inner = path.split_first().and_then(|(first, rest)| self.child(first)?.nearest_slot(rest));
        inner.or(self.slot)
    }

    /// The data as a serde_json value. A number beyond the range of a float becomes `null`.
    pub fn to_value(&self) -> serde_json::Value {
        match &self.value {
            Value::Null => serde_json::Value::Null,
            Value::Bool(flag) => (*flag).into(),
            Value::Number(digits) => digits.parse().unwrap_or_default(),
            Value::String(text) => text.as_str().into(),
            Value::List(items) => items.iter().map(Self::to_value).collect(),
            Value::Map(entries) => entries.iter().map(|entry| (&*entry.key, entry.node.to_value())).collect(),
        }
    }
}

/// Writes what [`Node::to_value`] would, without that tree, which takes 10 to 20 times the memory of the text.
impl Serialize for Node {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.value {
            Value::Null | Value::Bool(_) | Value::Number(_) => self.to_value().serialize(serializer),
            Value::String(text) => serializer.serialize_str(text),
            Value::List(items) => serializer.collect_seq(items),
            Value::Map(entries) => {
                BTreeMap::from_iter(entries.iter().map(|entry| (&*entry.key, &entry.node))).serialize(serializer)
            }
        }
    }
}

impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        match (&self.value, &other.value) {
            (Value::Null, Value::Null) => true,
            (Value::Bool(own), Value::Bool(other)) => own == other,
            (Value::Number(own), Value::Number(other)) | (Value::String(own), Value::String(other)) => own == other,
            (Value::List(own), Value::List(other)) => own == other,
            (Value::Map(own), Value::Map(other)) if own.len() == other.len() => {
                // Keys mostly have the same order on both sides, so only the entries after the first difference are
                // sorted.
                let same_order = own.iter().zip(other.iter()).take_while(|(own, other)| own.key == other.key).count();
                let [own, other] = [own, other].map(|entries| {
                    let mut rest = Vec::from_iter(&entries[same_order..]);
                    rest.sort_unstable_by_key(|entry| &entry.key);
                    entries[..same_order].iter().chain(rest).map(|entry| (&entry.key, &entry.node))
                });
                own.eq(other)
            }
            _ => false,
        }
    }
}

impl From<Value> for Node {
    fn from(value: Value) -> Self {
        Self { value, slot: None }
    }
}

impl From<&str> for Node {
    fn from(text: &str) -> Self {
        Value::String(text.into()).into()
    }
}

#[cfg(test)]
mod tests {
    use super::{Map, Node, Value};

    #[test]
    fn the_index_of_a_map_makes_no_value_larger() {
        assert_eq!(size_of::<Value>(), size_of::<Map<Node>>());
    }

    #[test]
    fn a_node_is_serialized_like_its_value() {
        let numbers =
            ["7", "1e3", "1.50", "1e999"].map(|digits| Node { value: Value::Number(digits.into()), slot: None });
        let node = Node::map([("z", Node::list(numbers)), ("b", "text".into()), ("a", Node::default())]);
        assert_eq!(serde_json::to_string(&node).unwrap(), node.to_value().to_string());
    }
}
