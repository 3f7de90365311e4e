//! Builds the OpenAPI schema of a type as a CRD states it. A [`Node`] collects keywords, and ends as JSON.

use std::fmt::Display;

use garde::rules::AsStr;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

/// The schema of one value.
///
/// Each method that takes `self` is also an option of `#[api(...)]`.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Node(Map<String, Value>);

/// One entry of `x-kubernetes-validations`.
#[derive(Clone, Copy, Debug)]
pub struct ValidationRule {
    /// The CEL expression, over `self`.
    pub rule: &'static str,
    /// What the API server says when the expression is false.
    pub message: &'static str,
}

/// A fact about a Rust type that a CRD's schema cannot state.
///
/// Code that walks objects or generates them needs these facts. They are removed from published schemas.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Hint {
    /// A string in the syntax of a duration.
    Duration,
    /// A value of the same type as the struct that holds it.
    Nested,
    /// A list of such values.
    NestedList,
    /// A map of such values.
    NestedMap,
}

impl Hint {
    const KEYWORD: &str = "x-capikit-hint";

    /// The hint of a schema, if it has one. [`Node::published`] removes hints.
    pub fn of(schema: &Value) -> Option<Self> {
        Self::deserialize(schema.get(Self::KEYWORD)?).ok()
    }
}

impl Node {
    /// A value of one JSON type.
    pub fn of_type(name: &str) -> Self {
        Self::default().with("type", name)
    }

    /// Any JSON, which the server stores without pruning.
    pub fn free_form() -> Self {
        Self::default().with("x-kubernetes-preserve-unknown-fields", true)
    }

    pub(crate) fn int_or_string() -> Self {
        Self::default()
            .with("anyOf", json!([{"type": "integer"}, {"type": "string"}]))
            .with("x-kubernetes-int-or-string", true)
    }

    /// Sets any keyword.
    pub fn with(mut self, keyword: &str, value: impl Into<Value>) -> Self {
        self.0.insert(keyword.to_owned(), value.into());
        self
    }

    /// Adds a hint.
    pub fn hint(self, hint: Hint) -> Self {
        self.with(Hint::KEYWORD, json!(hint))
    }

    /// The schema without hints.
    pub fn published(self) -> Self {
        self.without(&[Hint::KEYWORD])
    }

    /// The schema without descriptions.
    pub fn undescribed(self) -> Self {
        self.without(&["description"])
    }

    fn push(mut self, keyword: &str, value: Value) -> Self {
        if let Value::Array(list) = self.0.entry(keyword).or_insert(json!([])) {
            list.push(value);
        }
        self
    }

    /// Replaces the description: a field's own doc comment wins over that of its type.
    pub fn describe(self, description: &str) -> Self {
        self.with("description", description)
    }

    /// Sets the `format`, such as `int32` or `date-time`.
    pub fn format(self, format: &str) -> Self {
        self.with("format", format)
    }

    /// Adds a property.
    pub fn optional(mut self, key: &str, schema: Self) -> Self {
        self.0.entry("properties").or_insert(json!({}))[key] = schema.into();
        self
    }

    /// Adds a property that must be there.
    pub fn required(self, key: &str, schema: Self) -> Self {
        self.optional(key, schema).push("required", key.into())
    }

    fn limit(self, [string, array, number]: [&str; 3], limit: i64) -> Self {
        match self.0.get("type").and_then(Value::as_str) {
            Some("string") => self.with(string, limit),
            Some("array") => self.with(array, limit),
            _ => self.with(number, limit),
        }
    }

    /// The lower limit of a length or a number.
    pub fn at_least(self, min: i64) -> Self {
        self.limit(["minLength", "minItems", "minimum"], min)
    }

    /// The upper limit of a length or a number.
    pub fn at_most(self, max: i64) -> Self {
        self.limit(["maxLength", "maxItems", "maximum"], max)
    }

    /// What a string must match.
    pub fn pattern(self, pattern: &impl AsStr) -> Self {
        self.with("pattern", pattern.as_str())
    }

    /// Changes the schema of a list's items.
    pub fn each(mut self, change: impl FnOnce(Self) -> Self) -> Self {
        match self.0.remove("items") {
            Some(Value::Object(items)) => self.with("items", change(Self(items))),
            _ => self,
        }
    }

    /// Server-side apply merges the list's items by these keys, and no two items may share them.
    pub fn keyed_by(self, keys: &[&str]) -> Self {
        self.with("x-kubernetes-list-type", "map").with("x-kubernetes-list-map-keys", keys)
    }

    /// Server-side apply replaces the object whole.
    pub fn atomic(self) -> Self {
        self.with("x-kubernetes-map-type", "atomic")
    }

    /// `{}` is refused.
    pub fn non_empty(self) -> Self {
        self.with("minProperties", 1)
    }

    /// What the server fills in for a missing value.
    pub fn default_value(self, value: impl Into<Value>) -> Self {
        self.with("default", value)
    }

    /// A CEL expression that must hold.
    pub fn rule(self, rule: impl Into<ValidationRule>) -> Self {
        let ValidationRule { rule, message } = rule.into();
        self.push("x-kubernetes-validations", json!({"rule": rule, "message": message}))
    }

    /// Removes the `format` of an integer, so that the schema does not state its width.
    pub fn any_width(mut self) -> Self {
        self.0.remove("format");
        self
    }

    /// Removes `enum` at every depth, so that the server accepts any string.
    pub fn any_value(self) -> Self {
        self.without(&["enum"])
    }

    /// Removes one value from an `enum`, because only a later version has that value.
    pub fn except(mut self, later: impl Display) -> Self {
        if let Some(Value::Array(values)) = self.0.get_mut("enum") {
            values.retain(|value| *value != later.to_string());
        }
        self
    }

    /// Accepts empty objects and lists at every depth, for a hub type that an older version reuses.
    pub fn allow_empty(self) -> Self {
        self.without(&["minProperties", "minItems"])
    }

    /// Removes all limits at every depth, for a later type that a version without limits reuses.
    pub fn unbounded(self) -> Self {
        self.allow_empty().without(&["maxItems", "minLength", "maxLength", "minimum", "maximum", "pattern"])
    }

    fn without(mut self, keywords: &[&str]) -> Self {
        remove_at_every_depth(&mut self.0, keywords);
        self
    }
}

fn remove_at_every_depth(schema: &mut Map<String, Value>, keywords: &[&str]) {
    schema.retain(|keyword, _| !keywords.contains(&keyword.as_str()));
    for (keyword, value) in schema {
        match (keyword.as_str(), value) {
            ("items" | "additionalProperties", Value::Object(child)) => remove_at_every_depth(child, keywords),
            ("properties", Value::Object(children)) => {
                children
                    .values_mut()
                    .filter_map(Value::as_object_mut)
                    .for_each(|child| remove_at_every_depth(child, keywords));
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
