//! Makes one schema of several: for a flattened struct, and for the variants of an enum.
//!
//! A CRD must declare each field once, outside `oneOf` and `anyOf`. Those may only say which fields go together.

use serde_json::{Map, Value, json};

use super::node::{Node, PRESERVE_UNKNOWN_FIELDS, VALIDATIONS};

/// How many variants a value may fit.
#[derive(Clone, Copy, Debug)]
pub enum Choice {
    /// Exactly one.
    OneOf,
    /// One or more, as with an untagged enum.
    AnyOf,
}

impl Choice {
    pub(super) fn keyword(self) -> &'static str {
        match self {
            Self::OneOf => "oneOf",
            Self::AnyOf => "anyOf",
        }
    }
}

impl Node {
    /// Adds the fields of another object to this one's. A map adds fields of any name.
    pub fn flatten(self, other: Self) -> Self {
        let node = other.list("required").cloned().fold(self, |node, key| node.push("required", key));
        let choices = ["oneOf", "anyOf"].into_iter().filter_map(|keyword| Some(json!({keyword: other.get(keyword)?})));
        choices.fold(node, |node, choice| node.push("allOf", choice)).with_fields_of(&other)
    }

    /// A value that fits one of the variants. If a CRD cannot state their mix of types, the value is free-form.
    pub fn union(choice: Choice, variants: &[Self]) -> Self {
        let all_are =
            |names: &[&str]| variants.iter().all(|node| node.json_type().is_some_and(|ty| names.contains(&ty)));
        match variants {
            [only] => only.clone(),
            _ if all_are(&["object"]) => variants.iter().fold(Self::of_type("object"), |node, variant| {
                node.with_fields_of(variant).push(choice.keyword(), variant.as_branch())
            }),
            _ if !all_are(&["integer"]) && !all_are(&["string"]) && all_are(&["integer", "string"]) => {
                Self::int_or_string()
            }
            _ => variants.iter().cloned().reduce(Self::either).unwrap_or_else(Self::free_form),
        }
    }

    fn list(&self, keyword: &str) -> impl Iterator<Item = &Value> {
        self.get(keyword).and_then(Value::as_array).into_iter().flatten()
    }

    fn properties(&self) -> impl Iterator<Item = (&str, Self)> {
        let properties = self.get("properties").and_then(Value::as_object).into_iter().flatten();
        properties.filter_map(|(key, schema)| Some((&**key, Self(schema.as_object()?.clone()))))
    }

    /// Adds the properties and the CEL rules of another object.
    fn with_fields_of(mut self, other: &Self) -> Self {
        for (key, schema) in other.properties() {
            let own = self.get("properties").and_then(|own| own.get(key)?.as_object().cloned()).map(Self);
            self = self.optional(key, own.into_iter().fold(schema, |schema, own| own.either(schema)));
        }
        if other.get("additionalProperties").or(other.get(PRESERVE_UNKNOWN_FIELDS)).is_some() {
            self = self.with(PRESERVE_UNKNOWN_FIELDS, true);
        }
        other.list(VALIDATIONS).cloned().fold(self, |node, rule| node.push(VALIDATIONS, rule))
    }

    /// A schema that accepts the values of both. It keeps the keywords on which they agree.
    fn either(mut self, other: Self) -> Self {
        if self.clone().undescribed() == other.clone().undescribed() {
            return self;
        }
        let is_scalar = |ty| ["boolean", "integer", "number", "string"].contains(&ty);
        if self.json_type() != other.json_type() || !self.json_type().is_some_and(is_scalar) {
            return Self::free_form();
        }
        let both_list_values = self.get("enum").and(other.get("enum")).is_some();
        self.0.retain(|keyword, value| other.get(keyword) == Some(value) || keyword == "enum" && both_list_values);
        other.list("enum").filter(|_| both_list_values).cloned().fold(self, |node, value| node.push("enum", value))
    }

    /// What tells this variant from the others: its fields, which of them it requires, and the value of its tag.
    fn as_branch(&self) -> Self {
        let fields = self.properties().map(|(key, schema)| {
            let tag = schema.get("enum").filter(|_| schema.list("enum").count() == 1);
            (key.to_owned(), tag.map_or(json!({}), |values| json!({"enum": values})))
        });
        let branch = Self::default().with("properties", Map::from_iter(fields));
        self.list("required").cloned().fold(branch, |branch, key| branch.push("required", key))
    }
}
