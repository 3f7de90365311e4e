//! Adds the keywords for garde's rules to the schema of a field.

use std::marker::PhantomData;

use garde::rules::{AsStr, range::Bounds};
use serde::Serialize;

use super::node::Node;
use crate::checker::Container;

/// The schema of a value of the type `T`. The type gives each limit its number type, and tells what `inner` means.
#[derive(Debug)]
#[must_use]
pub struct TypedNode<T>(Node, PhantomData<T>);

impl<T> TypedNode<T> {
    /// Attaches the type.
    pub fn new(node: Node) -> Self {
        Self(node, PhantomData)
    }

    /// Drops the type.
    pub fn into_node(self) -> Node {
        self.0
    }

    /// Limits the characters of a string, the items of a list or the entries of a map.
    pub fn length(self, min: Option<usize>, max: Option<usize>) -> Self {
        let keywords = match self.0.json_type() {
            Some("array") => ["minItems", "maxItems"],
            Some("object") => ["minProperties", "maxProperties"],
            _ => ["minLength", "maxLength"],
        };
        self.limit(keywords, [min, max])
    }

    /// Limits a number.
    pub(crate) fn range(self, min: Option<T::Size>, max: Option<T::Size>) -> Self
    where
        T: Bounds<Size: Serialize>,
    {
        self.limit(["minimum", "maximum"], [min, max])
    }

    fn limit(self, keywords: [&str; 2], limits: [Option<impl Serialize>; 2]) -> Self {
        let given = keywords.into_iter().zip(limits).filter_map(|(keyword, limit)| Some((keyword, limit?)));
        Self::new(given.fold(self.0, |node, (keyword, limit)| node.with_json_of(keyword, limit)))
    }

    /// What a string must match.
    pub fn pattern(self, pattern: &impl AsStr) -> Self {
        Self::new(self.0.pattern(pattern))
    }

    /// Changes the schema of what the value holds.
    pub fn inner(self, change: impl FnOnce(TypedNode<T::Item>) -> TypedNode<T::Item>) -> Self
    where
        T: Container,
    {
        let change = |node| change(TypedNode::new(node)).0;
        Self::new(if T::HAS_ITEM_SCHEMA { self.0.items(change) } else { change(self.0) })
    }
}
