//! A variable's schema as JSON Schema.

use std::collections::{BTreeSet, HashSet};

use capikit_v1beta2::cluster::{JSONSchemaProps, JSONSchemaType};
use serde_json::{Map, Value, json};

use super::{levels, value};

/// What a schema is to judge. The server reads two keywords differently for a `default`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Subject {
    Value,
    /// `x-kubernetes-int-or-string` demands nothing, and `format: int32` bounds an integer.
    Default,
}

/// The keywords that constrain a value, in the form that draft 4 demands, which is stricter than a class need be.
pub(super) fn of(schema: &JSONSchemaProps, subject: Subject) -> Value {
    let inner = |schema: &JSONSchemaProps| of(schema, subject);
    let branches = |branches: &[JSONSchemaProps]| branches.iter().map(inner).collect();
    let own_type = levels::type_of(schema).filter(|name| levels::is_known(name));
    let types = if subject == Subject::Value && levels::is_int_or_string(schema) {
        json!(["integer", "string"])
    } else {
        json!(own_type)
    };
    let mut seen = HashSet::new();
    let options = schema.r#enum.iter().filter_map(value::read).filter(|option| seen.insert(option.clone()));

    let mut all_of = Vec::from_iter(schema.all_of.iter().map(inner));
    if subject == Subject::Default
        && own_type == Some(&JSONSchemaType::Integer)
        && schema.format.as_deref() == Some("int32")
    {
        all_of.push(json!({"minimum": i32::MIN, "maximum": i32::MAX}));
    }

    let mut keywords = vec![
        ("type", types),
        ("enum", options.filter(|option| !option.is_null()).collect()),
        ("format", json!(schema.format)),
        ("pattern", json!(schema.pattern)),
        ("minimum", json!(schema.minimum)),
        ("maximum", json!(schema.maximum)),
        ("exclusiveMinimum", json!(schema.minimum.and(schema.exclusive_minimum))),
        ("exclusiveMaximum", json!(schema.maximum.and(schema.exclusive_maximum))),
        ("uniqueItems", json!(schema.unique_items)),
        ("items", schema.items.as_deref().map(inner).into()),
        ("required", json!(BTreeSet::from_iter(&schema.required))),
        ("properties", schema.properties.iter().map(|(name, property)| (name.clone(), inner(property))).collect()),
        ("additionalProperties", schema.additional_properties.as_deref().map(inner).into()),
        ("allOf", all_of.into()),
        ("anyOf", branches(&schema.any_of)),
        ("oneOf", branches(&schema.one_of)),
        ("not", schema.not.as_deref().map(inner).into()),
    ];
    keywords.extend(counts(("minLength", schema.min_length), ("maxLength", schema.max_length)));
    keywords.extend(counts(("minItems", schema.min_items), ("maxItems", schema.max_items)));
    keywords.extend(counts(("minProperties", schema.min_properties), ("maxProperties", schema.max_properties)));

    let is_set = |(_, value): &(_, Value)| !value.is_null() && value.as_array().is_none_or(|list| !list.is_empty());
    Map::from_iter(keywords.into_iter().filter(is_set).map(|(name, value)| (name.to_owned(), value))).into()
}

type Bound = (&'static str, Option<i64>);

/// JSON Schema has no negative counts. No value keeps to a negative maximum, nor to "at least 1 and at most 0".
fn counts((min_name, min): Bound, (max_name, max): Bound) -> [(&'static str, Value); 2] {
    let min = if max.is_some_and(i64::is_negative) { Some(1) } else { min };
    [(min_name, min), (max_name, max)].map(|(name, bound)| (name, json!(bound.map(|bound| bound.max(0)))))
}
