//! A document as data that remembers where it stood in the text.

mod map;

use capikit_meta::{FieldPath, Segment};
use compact_str::CompactString;

pub(crate) use self::map::Map;
use crate::layout::SlotId;

/// Nodes are equal if their data is, in whatever order and place it is written.
#[derive(Clone, Debug, Default)]
pub(crate) struct Node {
    pub(crate) value: Value,
    /// The text that it came from. It stays with a node that moves or changes, and brings the comments along.
    pub(crate) slot: Option<SlotId>,
}

#[derive(Clone, Debug, Default)]
pub(crate) enum Value {
    #[default]
    Null,
    Bool(bool),
    /// In JSON's syntax, and never rounded.
    Number(CompactString),
    String(CompactString),
    List(Vec<Node>),
    Map(Map),
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) key: CompactString,
    pub(crate) node: Node,
}

impl Node {
    pub(crate) fn map<'a>(entries: impl IntoIterator<Item = (&'a str, Self)>) -> Self {
        Value::Map(entries.into_iter().map(|(key, node)| Entry { key: key.into(), node }).collect()).into()
    }

    pub(crate) fn list(items: impl IntoIterator<Item = Self>) -> Self {
        Value::List(items.into_iter().collect()).into()
    }

    pub(crate) fn is_null(&self) -> bool {
        matches!(self.value, Value::Null)
    }

    pub(crate) fn is_list(&self) -> bool {
        matches!(self.value, Value::List(_))
    }

    pub(crate) fn is_map(&self) -> bool {
        matches!(self.value, Value::Map(_))
    }

    pub(crate) fn is_collection(&self) -> bool {
        self.is_list() || self.is_map()
    }

    /// Whether it is a list or a map with something in it.
    pub(crate) fn has_children(&self) -> bool {
        self.children().next().is_some()
    }

    /// Whether it holds no more than nulls, empty strings, and lists and maps of such.
    pub(crate) fn is_blank(&self) -> bool {
        match &self.value {
            Value::Bool(_) | Value::Number(_) => false,
            Value::String(text) => text.is_empty(),
            _ => self.children().all(Self::is_blank),
        }
    }

    pub(crate) fn as_str(&self) -> Option<&str> {
        if let Value::String(text) = &self.value { Some(text) } else { None }
    }

    pub(crate) fn items(&self) -> &[Self] {
        if let Value::List(items) = &self.value { items } else { &[] }
    }

    pub(crate) fn entries(&self) -> &[Entry] {
        if let Value::Map(entries) = &self.value { entries } else { &[] }
    }

    pub(crate) fn children(&self) -> impl Iterator<Item = &Self> {
        self.items().iter().chain(self.entries().iter().map(|entry| &entry.node))
    }

    pub(crate) fn children_mut(&mut self) -> impl Iterator<Item = &mut Self> {
        let (items, entries): (&mut [_], _) = match &mut self.value {
            Value::List(items) => (items, None),
            Value::Map(entries) => (&mut [], Some(entries.nodes_mut())),
            _ => (&mut [], None),
        };
        items.iter_mut().chain(entries.into_iter().flatten())
    }

    /// The children, each with the step that leads to it.
    pub(crate) fn steps(&self) -> impl Iterator<Item = (Segment, &Self)> {
        let items = self.items().iter().enumerate().map(|(index, item)| (index.into(), item));
        items.chain(self.entries().iter().map(|entry| (entry.key.as_str().into(), &entry.node)))
    }

    /// Calls `visit` on this node and all inside it, parents first.
    pub(crate) fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        self.children().for_each(|child| child.walk(visit));
    }

    /// The same with the path of each, from the one given for this node. It goes inside where `visit` says so.
    pub(crate) fn walk_paths<'a>(&'a self, path: &FieldPath, visit: &mut impl FnMut(&FieldPath, &'a Self) -> bool) {
        if visit(path, self) {
            self.steps().for_each(|(step, child)| child.walk_paths(&path.join(step), visit));
        }
    }

    pub(crate) fn get(&self, key: &str) -> Option<&Self> {
        let Value::Map(entries) = &self.value else { return None };
        Some(&entries[entries.place(key)?].node)
    }

    pub(crate) fn get_mut(&mut self, key: &str) -> Option<&mut Self> {
        let Value::Map(entries) = &mut self.value else { return None };
        Some(entries.node_mut(entries.place(key)?))
    }

    pub(crate) fn string(&self, key: &str) -> Option<&str> {
        self.get(key)?.as_str()
    }

    /// The items of the list under a key; none if there is no such list.
    pub(crate) fn items_of(&self, key: &str) -> &[Self] {
        self.get(key).map_or(&[], Self::items)
    }

    pub(crate) fn child(&self, segment: &Segment) -> Option<&Self> {
        match segment {
            Segment::Key(key) => self.get(key),
            Segment::Index(index) => self.items().get(*index),
        }
    }

    pub(crate) fn find(&self, path: &[Segment]) -> Option<&Self> {
        path.iter().try_fold(self, Self::child)
    }

    /// The slot that a path leads to, or that of the nearest parent which has one.
    pub(crate) fn locate(&self, path: &[Segment]) -> Option<SlotId> {
        let inner = path.split_first().and_then(|(first, rest)| self.child(first)?.locate(rest));
        inner.or(self.slot)
    }

    /// The items of a `List`, a `MachineList` and the like. The oldest files have `items` alone.
    pub(crate) fn list_items(&self) -> Option<&[Self]> {
        let items = self.get("items").filter(|items| items.is_list())?.items();
        let is_bare = || self.entries().len() == 1 && items.iter().any(|item| item.get("apiVersion").is_some());
        self.string("kind").map_or_else(is_bare, |kind| kind.ends_with("List")).then_some(items)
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
}

impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        match (&self.value, &other.value) {
            (Value::Null, Value::Null) => true,
            (Value::Bool(own), Value::Bool(other)) => own == other,
            (Value::Number(own), Value::Number(other)) | (Value::String(own), Value::String(other)) => own == other,
            (Value::List(own), Value::List(other)) => own == other,
            (Value::Map(own), Value::Map(other)) if own.len() == other.len() => {
                let in_step = own.iter().zip(other.iter()).take_while(|(own, other)| own.key == other.key).count();
                let [own, other] = [own, other].map(|entries| {
                    let mut rest = Vec::from_iter(&entries[in_step..]);
                    rest.sort_unstable_by_key(|entry| &entry.key);
                    entries[..in_step].iter().chain(rest).map(|entry| (&entry.key, &entry.node))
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

impl From<&serde_json::Value> for Node {
    fn from(value: &serde_json::Value) -> Self {
        Self::default().changed_to(value)
    }
}
