//! Embedded resources: the whole objects inside an object, which its schema marks with `x-kubernetes-embedded-resource`.

use capikit_machinery::names;
use capikit_meta::FieldPath;
use capikit_openapi::Problem;
use capikit_structural::{Schema, values_with_schemas};
use serde_json::{Value, json};

use super::{
    metadata::{self, Place},
    rules,
};
use crate::rule_id::RuleId;

/// Whether a schema has an embedded resource at any depth. Few do, and the objects of the others need no search.
pub(super) fn occur_in(schema: &Schema) -> bool {
    let members = schema.items.iter().chain(&schema.additional_properties);
    schema.properties.values().chain(members).any(|inner| inner.embedded_resource || occur_in(inner))
}

/// The path of each embedded resource in an object.
fn paths(schema: &Schema, object: &Value) -> Vec<FieldPath> {
    let mut paths = Vec::new();
    values_with_schemas(schema, object, &mut |path, schema, value| {
        if schema.embedded_resource && value.is_object() && !path.is_empty() {
            paths.push(path.iter().collect());
        }
    });
    paths
}

/// Rewrites the metadata of each embedded resource as Go does by reading and writing it: what is empty goes.
pub(super) fn tidy_metadata(schema: &Schema, object: &mut Value) {
    for path in paths(schema, object) {
        let Some(metadata) = object.pointer_mut(&path.join("metadata").to_json_pointer()) else { continue };
        if metadata.is_null() {
            *metadata = json!({});
        }
        let Some(fields) = metadata.as_object_mut() else { continue };
        fields.retain(|key, value| !value.is_null() && zero_value(key).as_ref() != Some(value));
        for (_, map) in fields.iter_mut().filter(|(key, _)| ["labels", "annotations"].contains(&key.as_str())) {
            let values = map.as_object_mut().into_iter().flat_map(|map| map.values_mut());
            values.filter(|value| value.is_null()).for_each(|value| *value = json!(""));
        }
    }
}

/// The value for which Go leaves out a field of the metadata.
fn zero_value(field: &str) -> Option<Value> {
    match field {
        "name" | "generateName" | "namespace" | "resourceVersion" | "selfLink" | "uid" => Some(json!("")),
        "labels" | "annotations" => Some(json!({})),
        "finalizers" | "managedFields" | "ownerReferences" => Some(json!([])),
        "generation" => Some(json!(0)),
        _ => None,
    }
}

/// What is wrong with the `apiVersion`, `kind` and `metadata` of the embedded resources. None of it is ratcheted.
pub(super) fn problems(schema: &Schema, object: &Value) -> Vec<Problem<RuleId>> {
    let mut problems = Vec::new();
    for path in paths(schema, object) {
        let Some(resource) = path.find(object) else { continue };
        for (key, is_valid, wanted) in [
            ("apiVersion", is_api_version as fn(&str) -> bool, "a version with an optional group, like `apps/v1`"),
            ("kind", is_kind, "at most 63 letters, digits and `-`, starting with a letter"),
        ] {
            match resource.get(key) {
                None => problems.push(Problem::error(rules::SCHEMA_REQUIRED, path.join(key), "is required")),
                Some(Value::String(text)) if is_valid(text) => {}
                Some(_) => {
                    let message = format!("must be {wanted}");
                    problems.push(Problem::error(rules::SCHEMA_EMBEDDED_RESOURCE, path.join(key), message));
                }
            }
        }
        problems.extend(metadata::problems(resource, Place::Embedded).into_iter().map(|problem| problem.below(&path)));
    }
    problems
}

fn is_api_version(text: &str) -> bool {
    !text.is_empty() && text.matches('/').count() <= 1
}

fn is_kind(text: &str) -> bool {
    let lower = text.to_lowercase();
    lower.starts_with(|first: char| first.is_ascii_lowercase()) && names::dns_label(&lower).is_ok()
}
