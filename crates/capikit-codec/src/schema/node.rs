//! The schema of one value, and the basic ways to build and change it.

use garde::rules::AsStr;
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::hint::Hint;

pub(super) const PRESERVE_UNKNOWN_FIELDS: &str = "x-kubernetes-preserve-unknown-fields";
pub(super) const INT_OR_STRING: &str = "x-kubernetes-int-or-string";
pub(super) const VALIDATIONS: &str = "x-kubernetes-validations";

/// The schema of one value.
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Node(pub(super) Map<String, Value>);

impl Node {
    /// A value of one JSON type.
    pub fn of_type(name: &str) -> Self {
        Self::default().with("type", name)
    }

    /// Any JSON, which the server stores without pruning.
    pub fn free_form() -> Self {
        Self::default().with(PRESERVE_UNKNOWN_FIELDS, true)
    }

    pub(crate) fn int_or_string() -> Self {
        Self::default().with("anyOf", json!([{"type": "integer"}, {"type": "string"}])).with(INT_OR_STRING, true)
    }

    /// Sets any keyword.
    pub fn with(mut self, keyword: &str, value: impl Into<Value>) -> Self {
        self.0.insert(keyword.to_owned(), value.into());
        self
    }

    /// Sets a keyword to the JSON of any value. One that has no JSON form gives `null`, which the API server refuses.
    pub(super) fn with_json_of(self, keyword: &str, value: impl Serialize) -> Self {
        self.with(keyword, serde_json::to_value(value).unwrap_or_default())
    }

    /// Removes any keyword.
    pub fn without(mut self, keyword: &str) -> Self {
        self.0.remove(keyword);
        self
    }

    /// The value of a keyword.
    pub fn get(&self, keyword: &str) -> Option<&Value> {
        self.0.get(keyword)
    }

    pub(super) fn json_type(&self) -> Option<&str> {
        self.get("type")?.as_str()
    }

    /// Adds a value to the list under a keyword, unless the list has it.
    pub fn push(mut self, keyword: &str, value: impl Into<Value>) -> Self {
        let value = value.into();
        if let Value::Array(list) = self.0.entry(keyword).or_insert(json!([]))
            && !list.contains(&value)
        {
            list.push(value);
        }
        self
    }

    /// Adds a hint.
    pub fn hint(self, hint: Hint) -> Self {
        self.with_json_of(Hint::KEYWORD, hint)
    }

    /// Replaces the description: a field's own doc comment wins over that of its type.
    pub fn describe(self, description: &str) -> Self {
        self.with("description", description)
    }

    /// What a string must match.
    pub fn pattern(self, pattern: &impl AsStr) -> Self {
        self.with("pattern", pattern.as_str())
    }

    /// Adds a property.
    pub fn optional(mut self, key: &str, schema: Self) -> Self {
        self.0.entry("properties").or_insert(json!({}))[key] = schema.into();
        self
    }

    /// Adds a property that must be there.
    pub fn required(self, key: &str, schema: Self) -> Self {
        self.optional(key, schema).push("required", key)
    }

    /// The schema as a CRD has it: without hints, and with the required fields in controller-gen's order.
    pub fn published(self) -> Self {
        self.change_at_every_depth(&|schema| {
            schema.remove(Hint::KEYWORD);
            if let Some(Value::Array(keys)) = schema.get_mut("required") {
                keys.sort_by(|a, b| a.as_str().cmp(&b.as_str()));
            }
        })
    }

    /// The schema without descriptions.
    pub fn undescribed(self) -> Self {
        self.without_at_every_depth(&["description"])
    }

    pub(super) fn without_at_every_depth(self, keywords: &[&str]) -> Self {
        self.change_at_every_depth(&|schema| schema.retain(|keyword, _| !keywords.contains(&keyword.as_str())))
    }

    fn change_at_every_depth(mut self, change: &Change<'_>) -> Self {
        visit(&mut self.0, change);
        self
    }
}

type Change<'a> = dyn Fn(&mut Map<String, Value>) + 'a;

fn visit(schema: &mut Map<String, Value>, change: &Change<'_>) {
    change(schema);
    for (keyword, value) in schema {
        match (keyword.as_str(), value) {
            ("items" | "additionalProperties", Value::Object(child)) => visit(child, change),
            ("properties", Value::Object(children)) => {
                children.values_mut().filter_map(Value::as_object_mut).for_each(|child| visit(child, change));
            }
            _ => {}
        }
    }
}

impl From<Node> for Value {
    fn from(node: Node) -> Self {
        Self::Object(node.0)
    }
}

impl From<Node> for schemars::Schema {
    fn from(node: Node) -> Self {
        node.published().0.into()
    }
}
