//! Anchors, and a budget that keeps their aliases from multiplying a small file into a huge tree.

use std::collections::HashMap;

use super::{Problem, limits::MAX_DEPTH};
use crate::tree::{Entry, Node, Value};

/// How many bytes aliases may add to any file, how many more for each byte of it, and how many at most.
const ALLOWANCE: usize = 16 << 20;
const FACTOR: usize = 10;
const CEILING: usize = 512 << 20;

pub(super) struct Anchors {
    nodes: HashMap<usize, Node>,
    budget: usize,
}

impl Anchors {
    pub(super) fn for_file_of(bytes: usize) -> Self {
        Self { nodes: HashMap::new(), budget: CEILING.min(ALLOWANCE + FACTOR * bytes) }
    }

    /// An anchor holds within one document.
    pub(super) fn forget(&mut self) {
        self.nodes.clear();
    }

    /// The parser gives a node without an anchor the id 0.
    pub(super) fn define(&mut self, id: usize, node: &Node, offset: usize, depth: usize) -> Result<(), Problem> {
        if id != 0 {
            spend(&mut self.budget, node, offset, depth)?;
            self.nodes.insert(id, node.clone());
        }
        Ok(())
    }

    pub(super) fn copy(&mut self, id: usize, offset: usize, depth: usize) -> Result<Value, Problem> {
        let node = self.nodes.get(&id).ok_or_else(|| Problem(offset, "the alias is inside its own anchor".into()))?;
        spend(&mut self.budget, node, offset, depth).map(|()| node.value.clone())
    }
}

/// Accounts for a copy of a node at this depth.
fn spend(budget: &mut usize, node: &Node, offset: usize, depth: usize) -> Result<(), Problem> {
    if depth > MAX_DEPTH {
        return Err(Problem::too_deep(offset));
    }
    let text = match &node.value {
        Value::Number(text) | Value::String(text) => text.len(),
        _ => node.entries().iter().map(|entry| entry.key.len()).sum(),
    };
    let left = budget.checked_sub(size_of::<Entry>() + text);
    *budget = left.ok_or_else(|| Problem(offset, "aliases expand to far more than the file itself".into()))?;
    node.children().try_for_each(|child| spend(budget, child, offset, depth + 1))
}
