//! The methods of a schema node that are options of `#[api(...)]`. capikit-macros has the list of their names.

use std::fmt::Display;

use serde::Serialize;
use serde_json::Value;

use super::node::{Node, VALIDATIONS};

const LIST_TYPE: &str = "x-kubernetes-list-type";
const MAP_TYPE: &str = "x-kubernetes-map-type";

/// One entry of `x-kubernetes-validations`.
#[derive(Clone, Debug)]
pub struct ValidationRule(pub Value);

impl Node {
    /// Sets the `format`, such as `int32` or `date-time`.
    pub fn format(self, format: &str) -> Self {
        self.with("format", format)
    }

    /// Removes the `format` of an integer, so that the schema does not state its width.
    pub fn any_width(self) -> Self {
        self.without("format")
    }

    /// The server accepts only these values.
    pub fn allowed(self, values: impl IntoIterator<Item: Serialize>) -> Self {
        self.with_json_of("enum", Vec::from_iter(values))
    }

    /// The server refuses the minimum itself.
    pub fn exclusive_minimum(self) -> Self {
        self.with("exclusiveMinimum", true)
    }

    /// The server refuses the maximum itself.
    pub fn exclusive_maximum(self) -> Self {
        self.with("exclusiveMaximum", true)
    }

    /// The number must be a multiple of this one.
    pub fn multiple_of(self, factor: impl Into<Value>) -> Self {
        self.with("multipleOf", factor)
    }

    /// `{}` is refused.
    pub fn non_empty(self) -> Self {
        self.min_properties(1)
    }

    /// At least this many fields must be set.
    pub fn min_properties(self, min: usize) -> Self {
        self.with("minProperties", min)
    }

    /// At most this many fields may be set.
    pub fn max_properties(self, max: usize) -> Self {
        self.with("maxProperties", max)
    }

    /// The server stores a `null` here, where it would otherwise drop it.
    pub fn nullable(self) -> Self {
        self.with("nullable", true)
    }

    /// The value is a whole Kubernetes object, whose `apiVersion`, `kind` and `metadata` the server checks.
    pub fn embedded_resource(self) -> Self {
        self.with("type", "object").with("x-kubernetes-embedded-resource", true)
    }

    /// What the server fills in for a missing value.
    pub fn default_value(self, value: impl Serialize) -> Self {
        self.with_json_of("default", value)
    }

    /// A value for documentation to show.
    pub fn example(self, value: impl Serialize) -> Self {
        self.with_json_of("example", value)
    }

    /// A CEL expression that must hold.
    pub fn rule(self, rule: impl Into<ValidationRule>) -> Self {
        self.push(VALIDATIONS, rule.into().0)
    }

    /// Changes the schema of a list's items or of a map's values. Any other value counts as its own only item.
    pub fn items(mut self, change: impl FnOnce(Self) -> Self) -> Self {
        for keyword in ["items", "additionalProperties"] {
            if let Some(Value::Object(items)) = self.0.get_mut(keyword) {
                *items = change(Self(std::mem::take(items))).0;
                return self;
            }
        }
        change(self)
    }

    /// Server-side apply merges the list's items by these keys, and no two items may share them.
    pub fn keyed_by(self, keys: &[&str]) -> Self {
        self.with(LIST_TYPE, "map").with("x-kubernetes-list-map-keys", keys)
    }

    /// Server-side apply merges the list's items by their values, and no two items may be equal.
    pub fn set(self) -> Self {
        self.with(LIST_TYPE, "set")
    }

    /// Server-side apply replaces the list or object whole.
    pub fn atomic(self) -> Self {
        let keyword = if self.json_type() == Some("array") { LIST_TYPE } else { MAP_TYPE };
        self.with(keyword, "atomic")
    }

    /// Server-side apply merges the object field by field.
    pub fn granular(self) -> Self {
        self.with(MAP_TYPE, "granular")
    }

    /// Removes `enum` at every depth, so that the server accepts any string.
    pub fn any_value(self) -> Self {
        self.without_at_every_depth(&["enum"])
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
        self.without_at_every_depth(&["minProperties", "minItems"])
    }

    /// Removes all limits at every depth, for a later type that a version without limits reuses.
    pub fn unbounded(self) -> Self {
        let limits = ["maxItems", "maxProperties", "minLength", "maxLength", "minimum", "maximum", "pattern"];
        self.allow_empty().without_at_every_depth(&limits)
    }
}
