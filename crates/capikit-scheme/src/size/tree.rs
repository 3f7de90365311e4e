//! The schemas of a CRD, measured and compared in one pass.

use std::collections::{BTreeMap, HashMap};

use serde_json::Value;

use super::{cost::Cost, json, place::Place};

/// Every schema of every version. A parent comes before its children.
#[derive(Default)]
pub(super) struct Tree<'a> {
    pub(super) nodes: Vec<Node<'a>>,
    /// A number for each distinct shape, which is higher than those of its parts.
    shapes: HashMap<Shape<'a>, usize>,
}

#[derive(Default)]
pub(super) struct Node<'a> {
    pub(super) version: &'a str,
    pub(super) parent: Option<usize>,
    /// The name of the field, or `*` for the items of a list or a map.
    key: &'a str,
    pub(super) cost: Cost,
    /// The share of its own description in the cost.
    pub(super) described: usize,
    pub(super) shape: usize,
}

/// The keywords and properties of a schema, with children by number, so that nothing is compared twice. Its own
/// description is left out: that belongs to the field, and not to the type.
type Shape<'a> = BTreeMap<(&'a str, Option<&'a str>), Part<'a>>;

#[derive(PartialEq, Eq, Hash)]
enum Part<'a> {
    Literal(&'a Value),
    Child { shape: usize, description: Option<&'a Value> },
}

impl<'a> Tree<'a> {
    /// Adds the schema of a version.
    pub(super) fn add(&mut self, version: &'a str, schema: &'a Value) -> Cost {
        self.visit(Node { version, ..Node::default() }, schema).cost
    }

    fn visit(&mut self, node: Node<'a>, schema: &'a Value) -> &Node<'a> {
        let (index, version) = (self.nodes.len(), node.version);
        self.nodes.push(node);

        let (mut shape, mut entries, mut described, mut inside) = (Shape::new(), Vec::new(), 0, 0);
        for (keyword, value) in schema.as_object().into_iter().flatten() {
            let mut child = |key: Option<&'a str>, schema: &'a Value| {
                let child = Node { version, parent: Some(index), key: key.unwrap_or("*"), ..Node::default() };
                let child = self.visit(child, schema);
                let part = Part::Child { shape: child.shape, description: schema.get("description") };
                shape.insert((keyword, key), part);
                inside += child.cost.descriptions;
                child.cost.bytes
            };
            let bytes = match (keyword.as_str(), value) {
                ("properties", Value::Object(fields)) => {
                    json::enclosed(fields.iter().map(|(key, field)| json::entry(key, child(Some(key), field))))
                }
                ("items" | "additionalProperties", Value::Object(_)) => child(None, value),
                ("description", _) => {
                    let has_comma = schema.as_object().is_some_and(|keywords| keywords.len() > 1);
                    described = json::entry(keyword, json::len(value)) + usize::from(has_comma);
                    json::len(value)
                }
                _ => {
                    shape.insert((keyword, None), Part::Literal(value));
                    json::len(value)
                }
            };
            entries.push(json::entry(keyword, bytes));
        }
        let bytes = if schema.is_object() { json::enclosed(entries.into_iter()) } else { json::len(schema) };

        let (next, node) = (self.shapes.len(), &mut self.nodes[index]);
        node.shape = *self.shapes.entry(shape).or_insert(next);
        (node.cost, node.described) = (Cost::new(bytes, described + inside), described);
        node
    }

    pub(super) fn place(&self, node: &Node<'a>) -> Place {
        let upwards = std::iter::successors(Some(node), |node| self.nodes.get(node.parent?));
        let keys: Vec<_> = upwards.filter(|node| node.parent.is_some()).map(|node| node.key).collect();
        Place { version: node.version.into(), path: keys.into_iter().rev().collect() }
    }
}
