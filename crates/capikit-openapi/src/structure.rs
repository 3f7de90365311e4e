//! Checks that a schema is structural, as Kubernetes demands before it holds any value against it.

use capikit_go::regexp;
use capikit_structural::Type;

use crate::{
    levels::{Level, Nesting},
    problem::{Problem, SchemaFault},
};

const TYPES: &str = "object, array, string, number, integer or boolean";

/// The problems of one level of a schema, without those of the levels inside it.
pub fn structural_problems(level: &Level<'_>) -> Vec<Problem<SchemaFault>> {
    let mut problems = match level.nesting {
        Nesting::Declared | Nesting::MapValue => type_problems(level),
        Nesting::Branch => branch_problems(level),
        Nesting::IntOrStringBranch => Vec::new(),
    };
    if let Some(Err(why)) = level.schema.pattern.as_deref().map(regexp::check) {
        let message = format!("is not a regular expression in Go's syntax (RE2): {why}");
        problems.push(Problem::error(SchemaFault::Pattern, level.path.join("pattern"), message));
    }
    problems
}

/// Outside of branches, a level must say what type its value has, and say it only once.
fn type_problems(Level { schema, path, .. }: &Level<'_>) -> Vec<Problem<SchemaFault>> {
    let mut problems = Vec::new();
    let mut report = |fault, keyword, message: &str| problems.push(Problem::error(fault, path.join(keyword), message));
    match schema.r#type {
        Some(Type::Array) if schema.items.is_none() => {
            report(SchemaFault::NotStructural, "items", "is required for an array; give the schema of its items");
        }
        Some(Type::Unknown) => report(SchemaFault::Type, "type", &format!("must be {TYPES}")),
        None if !schema.int_or_string && !schema.preserve_unknown_fields => {
            let message =
                format!("is required: give {TYPES}, or set x-kubernetes-preserve-unknown-fields for any value");
            report(SchemaFault::Type, "type", &message);
        }
        _ => {}
    }
    if schema.int_or_string && schema.preserve_unknown_fields {
        let message = "cannot be true beside x-kubernetes-int-or-string; remove one";
        report(SchemaFault::NotStructural, "x-kubernetes-preserve-unknown-fields", message);
    }
    if schema.additional_properties.is_some() && !schema.properties.is_empty() {
        let message = "cannot be used beside properties; an object has either named fields or free keys";
        report(SchemaFault::PropertiesAndMap, "additionalProperties", message);
    }
    problems
}

/// A branch of `allOf` and its like may narrow down the values, but not decide their type, pruning or defaults.
fn branch_problems(Level { schema, path, .. }: &Level<'_>) -> Vec<Problem<SchemaFault>> {
    let forbidden = [
        (schema.r#type.is_some(), path.join("type")),
        (schema.default.is_some(), path.join("default")),
        (schema.additional_properties.is_some(), path.join("additionalProperties")),
        (schema.int_or_string, path.join("x-kubernetes-int-or-string")),
        (schema.preserve_unknown_fields, path.join("x-kubernetes-preserve-unknown-fields")),
        (!schema.validations.is_empty(), path.join("x-kubernetes-validations")),
        (schema.properties.contains_key("metadata"), path.join("properties").join("metadata")),
    ];
    let message = "cannot be used inside allOf, anyOf, oneOf or not; move it to the schema around them";
    let used = forbidden.into_iter().filter(|(is_set, _)| *is_set);
    used.map(|(_, path)| Problem::error(SchemaFault::NotStructural, path, message)).collect()
}
