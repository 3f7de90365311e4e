//! Building the OpenAPI schemas of CRDs.

use std::fmt::Display;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::pattern::Pattern;

/// The schema of one value.
///
/// Each method that takes `self` is also an option of `#[api(...)]`.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Node(Map<String, Value>);

/// A CEL expression, and what the server says when it is false.
///
/// ```
/// use capikit_meta::kit::*;
///
/// const EVEN: Rule = Rule::new("self % 2 == 0", "must be even");
///
/// /// A pair of racks.
/// #[api]
/// pub struct Racks {
///     /// How many servers they hold together.
///     #[api(rule(EVEN))]
///     pub servers: i32,
/// }
///
/// let schema = schemars::schema_for!(Racks).to_value();
/// assert_eq!(schema["properties"]["servers"]["x-kubernetes-validations"][0]["message"], "must be even");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Rule {
    expression: &'static str,
    message: &'static str,
}

impl Rule {
    /// The expression is over `self`, and the message is the refusal.
    pub const fn new(expression: &'static str, message: &'static str) -> Self {
        Self { expression, message }
    }
}

/// What the Rust type knows and a CRD cannot say. A generator of test objects needs it; published schemas lack it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Hint {
    /// A string in the syntax of a duration.
    Duration,
    /// A value like the struct that holds it.
    Nested,
    /// A list of such values.
    NestedList,
    /// A map of such values.
    NestedMap,
}

impl Hint {
    const KEYWORD: &str = "x-capikit-hint";

    /// The hint in a schema that [`Node::published`] has not gone over.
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

    pub(crate) fn format(self, format: &str) -> Self {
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
    pub fn pattern(self, pattern: &Pattern) -> Self {
        self.with("pattern", pattern.source())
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
    pub fn rule(self, Rule { expression: rule, message }: Rule) -> Self {
        self.push("x-kubernetes-validations", json!({"rule": rule, "message": message}))
    }

    /// An integer of no stated width.
    pub fn any_width(mut self) -> Self {
        self.0.remove("format");
        self
    }

    /// An enum whose values the server does not check.
    pub fn any_value(self) -> Self {
        self.without(&["enum"])
    }

    /// An enum that lacks a value of a later version.
    pub fn except(mut self, later: impl Display) -> Self {
        if let Some(Value::Array(values)) = self.0.get_mut("enum") {
            values.retain(|value| *value != later.to_string());
        }
        self
    }

    /// A type of the hub, in a version that still accepted empty blocks and lists.
    pub fn allow_empty(self) -> Self {
        self.without(&["minProperties", "minItems"])
    }

    /// A type of a later version, in one that had no limits yet.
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
