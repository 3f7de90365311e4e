//! Turns the JSON Schema that schemars gives a type into a schema that a CRD can have.
//!
//! kube-core has a rewriter for this, but it panics on an internally tagged enum. Here, whatever a CRD cannot state
//! becomes free-form, so that the API server at least keeps it.

use schemars::{JsonSchema, generate::SchemaSettings};
use serde_json::Value;

use super::{
    combine::Choice,
    node::{INT_OR_STRING, Node, PRESERVE_UNKNOWN_FIELDS},
};

/// The keywords that mean the same in a CRD.
const SHARED_KEYWORDS: [&str; 14] = [
    "default",
    "description",
    "format",
    "maxItems",
    "maxLength",
    "maxProperties",
    "maximum",
    "minItems",
    "minLength",
    "minProperties",
    "minimum",
    "multipleOf",
    "pattern",
    "required",
];

impl Node {
    /// The schema of a type that implements schemars' trait.
    pub fn of_foreign<T: JsonSchema>() -> Self {
        let generator =
            SchemaSettings::draft2020_12().with(|settings| settings.inline_subschemas = true).into_generator();
        convert(generator.into_root_schema_for::<T>().as_value())
    }
}

/// Converts a schema, leaving `null` out of it. The API server drops a field that is `null`, and serde reads a missing
/// one as `None`.
fn convert(schema: &Value) -> Node {
    let mut node = with_variants(with_children(of_type(schema), schema), schema);
    for (keyword, value) in schema.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null()) {
        node = match (&**keyword, value) {
            ("const", _) => node.allowed([value]),
            ("enum", Value::Array(values)) => node.allowed(values.iter().filter(|value| !value.is_null())),
            ("exclusiveMinimum", _) => node.with("minimum", value.clone()).exclusive_minimum(),
            ("exclusiveMaximum", _) => node.with("maximum", value.clone()).exclusive_maximum(),
            ("required", Value::Array(keys)) => keys.iter().fold(node, |node, key| node.push(keyword, key.clone())),
            (name, _) if SHARED_KEYWORDS.contains(&name) || name.starts_with("x-kubernetes-") => {
                node.with(name, value.clone())
            }
            _ => node,
        };
    }
    // This covers a `$ref` too, which is left only where a type holds itself.
    let has_type = node.json_type().is_some() || node.get(INT_OR_STRING).is_some();
    if has_type { node } else { node.with(PRESERVE_UNKNOWN_FIELDS, true) }
}

/// Converts the schema of a list's items or a map's values, where the API server would refuse a `null`.
fn convert_item(schema: &Value) -> Node {
    let is_nullable = types(schema).any(|name| name == "null") || list(&schema["anyOf"]).iter().any(is_null);
    if is_nullable { convert(schema).nullable() } else { convert(schema) }
}

fn of_type(schema: &Value) -> Node {
    let variants = Vec::from_iter(types(schema).filter(|name| *name != "null").map(Node::of_type));
    if variants.is_empty() { Node::default() } else { Node::union(Choice::AnyOf, &variants) }
}

fn with_children(mut node: Node, schema: &Value) -> Node {
    let properties = schema["properties"].as_object();
    for (key, property) in properties.into_iter().flatten() {
        node = node.optional(key, convert(property));
    }
    // A map with numbers for keys has a pattern for them.
    let by_pattern = schema["patternProperties"].as_object().and_then(|patterns| patterns.values().next());
    let other_values = [by_pattern, schema.get("additionalProperties"), schema.get("unevaluatedProperties")];
    match other_values.into_iter().flatten().find(|values| **values != false) {
        Some(values @ Value::Object(_)) if properties.is_none() => {
            node.with("additionalProperties", convert_item(values))
        }
        Some(_) => node.with(PRESERVE_UNKNOWN_FIELDS, true),
        // A tuple has no `items`, and so gets free-form ones.
        None if node.json_type() == Some("array") => node.with("items", convert_item(&schema["items"])),
        None => node,
    }
}

fn with_variants(node: Node, schema: &Value) -> Node {
    let unions = [Choice::OneOf, Choice::AnyOf].into_iter().filter_map(|choice| {
        let variants = list(schema.get(choice.keyword())?).iter().filter(|variant| !is_null(variant));
        Some(Node::union(choice, &Vec::from_iter(variants.map(convert))))
    });
    // A struct has variants beside its fields if it flattens an enum.
    let parts = unions.chain(list(&schema["allOf"]).iter().map(convert));
    parts.fold(node, |node, part| if node.json_type() == Some("object") { node.flatten(part) } else { part })
}

fn types(schema: &Value) -> impl Iterator<Item = &str> {
    list(&schema["type"]).iter().chain([&schema["type"]]).filter_map(Value::as_str)
}

fn is_null(schema: &Value) -> bool {
    schema["type"] == "null"
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
