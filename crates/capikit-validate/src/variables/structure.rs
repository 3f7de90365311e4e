//! What a variable's schema must be like before any value can be held against it.

use capikit_v1beta2::cluster::JSONSchemaType;

use super::{
    Fault,
    levels::{Level, Place, is_int_or_string, is_known, keeps_unknown_fields, type_of},
};
use crate::openapi::re2;

const STRUCTURAL: &str = "variable_schema_structural";
const TYPES: &str = "object, array, string, number, integer or boolean";

/// The faults of one level, without those of the levels inside it.
pub(super) fn faults(level: &Level<'_>) -> Vec<Fault> {
    let mut faults = match level.place {
        Place::Declared | Place::MapValue => shape(level),
        Place::Branch => branch(level),
        Place::IntOrString => Vec::new(),
    };
    if let Some(Err(why)) = level.schema.pattern.as_deref().map(re2::check) {
        let message = format!("is not a regular expression in Go's syntax (RE2): {why}");
        faults.push(Fault::error("variable_schema_pattern", level.path.join("pattern"), message));
    }
    faults
}

fn shape(Level { schema, path, .. }: &Level<'_>) -> Vec<Fault> {
    let mut faults = Vec::new();
    let mut fault = |rule, keyword, message: &str| faults.push(Fault::error(rule, path.join(keyword), message));
    match type_of(schema) {
        Some(JSONSchemaType::Array) if schema.items.is_none() => {
            fault(STRUCTURAL, "items", "is required for an array; give the schema of its items");
        }
        Some(name) if !is_known(name) => fault("variable_schema_type", "type", &format!("must be {TYPES}")),
        None if !is_int_or_string(schema) && !keeps_unknown_fields(schema) => {
            let message =
                format!("is required: give {TYPES}, or set x-kubernetes-preserve-unknown-fields for any value");
            fault("variable_schema_type", "type", &message);
        }
        _ => {}
    }
    if is_int_or_string(schema) && keeps_unknown_fields(schema) {
        let message = "cannot be true beside x-kubernetes-int-or-string; remove one";
        fault(STRUCTURAL, "x-kubernetes-preserve-unknown-fields", message);
    }
    if schema.additional_properties.is_some() && !schema.properties.is_empty() {
        let message = "cannot be used beside properties; an object has either named fields or free keys";
        fault("variable_schema_properties_exclusive", "additionalProperties", message);
    }
    faults
}

/// A branch may narrow the values, but not shape them.
fn branch(Level { schema, path, .. }: &Level<'_>) -> Vec<Fault> {
    let shaping = [
        (type_of(schema).is_some(), path.join("type")),
        (schema.default.is_some(), path.join("default")),
        (schema.additional_properties.is_some(), path.join("additionalProperties")),
        (is_int_or_string(schema), path.join("x-kubernetes-int-or-string")),
        (keeps_unknown_fields(schema), path.join("x-kubernetes-preserve-unknown-fields")),
        (!schema.x_kubernetes_validations.is_empty(), path.join("x-kubernetes-validations")),
        (schema.properties.contains_key("metadata"), path.join("properties").join("metadata")),
    ];
    let message = "cannot be used inside allOf, anyOf, oneOf or not; move it to the schema around them";
    shaping.into_iter().filter(|(is_set, _)| *is_set).map(|(_, path)| Fault::error(STRUCTURAL, path, message)).collect()
}
