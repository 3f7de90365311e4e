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

    /// The items of a `List`, a `MachineList` and the like.
    pub(crate) fn list_items(&self) -> Option<&[Self]> {
        match (self.string("kind")?.ends_with("List"), &self.get("items")?.value) {
            (true, Value::List(items)) => Some(items),
            _ => None,
        }
    }
}
