//! Resolves YAML's aliases to copies of their anchors' values. A budget keeps aliases of aliases from multiplying a
//! small text into a huge tree.

use std::collections::HashMap;

use crate::{
    error::OffsetError,
    limits::MAX_DEPTH,
    map::Entry,
    tree::{Node, Value},
};

/// The bytes of memory that anchors and aliases may add to any text.
const BASE_BUDGET: usize = 16 << 20;
/// How many more bytes they may add for each byte of the text.
const BUDGET_PER_BYTE: usize = 10;
/// How many bytes they may add at most.
const MAX_BUDGET: usize = 512 << 20;

/// The anchored values of the current document, by the id that the parser gives each anchor.
pub(super) struct Anchors {
    nodes: HashMap<usize, Node>,
    /// The bytes that copies may still take, in all documents together.
    budget: usize,
}

impl Anchors {
    pub(super) fn for_text_of(bytes: usize) -> Self {
        Self { nodes: HashMap::new(), budget: MAX_BUDGET.min(BASE_BUDGET + BUDGET_PER_BYTE * bytes) }
    }

    /// Forgets all anchors, because an anchor is valid only within its document.
    pub(super) fn end_document(&mut self) {
        self.nodes.clear();
    }

    /// Records a node under its anchor. The parser gives a node without an anchor the id 0.
    pub(super) fn define(&mut self, id: usize, node: &Node, offset: usize, depth: usize) -> Result<(), OffsetError> {
        if id != 0 {
            spend(&mut self.budget, node, offset, depth)?;
            self.nodes.insert(id, node.clone());
        }
        Ok(())
    }

    /// The value for an alias at this offset and depth.
    pub(super) fn resolve(&mut self, id: usize, offset: usize, depth: usize) -> Result<Value, OffsetError> {
        let node =
            self.nodes.get(&id).ok_or_else(|| OffsetError::new(offset, "the alias is inside its own anchor".into()))?;
        spend(&mut self.budget, node, offset, depth).map(|()| node.value.clone())
    }
}

/// Takes the memory for a copy of a node from the budget, and checks that the copy does not nest too deeply.
fn spend(budget: &mut usize, node: &Node, offset: usize, depth: usize) -> Result<(), OffsetError> {
    if depth > MAX_DEPTH {
        return Err(OffsetError::too_deep(offset));
    }
    let text = match &node.value {
        Value::Number(text) | Value::String(text) => text.len(),
        _ => node.entries().iter().map(|entry| entry.key.len()).sum(),
    };
    let left = budget.checked_sub(size_of::<Entry<Node>>() + text);
    *budget = left.ok_or_else(|| OffsetError::new(offset, "aliases expand to far more than the file itself".into()))?;
    node.children().try_for_each(|child| spend(budget, child, offset, depth + 1))
}
