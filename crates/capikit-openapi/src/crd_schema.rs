//! Checks what the API server demands of a CRD's schema beyond its being structural: the rules for the top level, for
//! embedded resources, for list types and for defaults.

use capikit_meta::FieldPath;
use capikit_structural::{Cursor, ListType, MapType, Schema, Type, read_literal, unknown_fields};

use crate::{
    keywords::KeywordChecker,
    levels::{Level, Nesting, levels},
    problem::{Problem, SchemaFault},
    structure::structural_problems,
};

/// A demand on one level: whether it is broken, the keyword that it is about, and the message.
type Demand = (bool, &'static str, &'static str);

/// Why the API server would refuse a CRD with this `openAPIV3Schema`, apart from its CEL rules.
pub fn crd_schema_problems(schema: &Schema) -> Vec<Problem<SchemaFault>> {
    let levels = levels(schema);
    let mut problems = broken(&FieldPath::default(), root_demands(schema));
    for level in &levels {
        problems.extend(structural_problems(level));
        problems.extend(broken(&level.path, object_demands(level)));
        problems.extend(broken(&level.path, list_demands(level.schema)));
    }
    if problems.is_empty() {
        let checker = KeywordChecker::new(schema.clone());
        // The server does not look at the defaults below `additionalProperties`.
        let declared = levels.iter().filter(|level| level.nesting == Nesting::Declared);
        problems.extend(declared.filter_map(|level| default_problem(&checker, level)));
    }
    problems
}

fn broken(level: &FieldPath, demands: impl IntoIterator<Item = Demand>) -> Vec<Problem<SchemaFault>> {
    let broken = demands.into_iter().filter(|(is_broken, ..)| *is_broken);
    broken
        .map(|(_, keyword, message)| Problem::error(SchemaFault::NotStructural, level.join(keyword), message))
        .collect()
}

fn has_other_keys(schema: &Schema) -> bool {
    schema.additional_properties.is_some() || schema.allows_other_keys.is_some()
}

fn root_demands(root: &Schema) -> [Demand; 4] {
    let mut metadata_fields =
        root.properties.get("metadata").into_iter().flat_map(|metadata| metadata.properties.keys());
    [
        (root.r#type.is_some_and(|own| own != Type::Object), "type", "must be object at the top level"),
        (root.nullable, "nullable", "cannot be true at the top level"),
        (has_other_keys(root), "additionalProperties", "cannot be used at the top level"),
        (
            metadata_fields.any(|name| name != "name" && name != "generateName"),
            "properties",
            "can describe only name and generateName of the metadata",
        ),
    ]
}

fn object_demands(Level { schema, path, nesting }: &Level<'_>) -> [Demand; 7] {
    let is_embedded = schema.embedded_resource;
    let is_resource = is_embedded || path.segments().is_empty();
    let mistyped = |name: &str, wanted| schema.properties.get(name).is_some_and(|field| !field.is(wanted));
    [
        (is_embedded && !schema.is(Type::Object), "type", "must be object for an embedded resource"),
        (is_embedded && has_other_keys(schema), "additionalProperties", "cannot be used in an embedded resource"),
        (
            is_embedded && schema.properties.is_empty() && !schema.preserve_unknown_fields,
            "properties",
            "is required for an embedded resource that does not preserve unknown fields",
        ),
        (
            is_resource
                && (mistyped("apiVersion", Type::String)
                    || mistyped("kind", Type::String)
                    || mistyped("metadata", Type::Object)),
            "properties",
            "must have apiVersion and kind as strings, and metadata as an object",
        ),
        (
            schema.allows_other_keys == Some(false) && !schema.properties.is_empty(),
            "additionalProperties",
            "cannot be false beside properties",
        ),
        (schema.map_type.is_some() && !schema.is(Type::Object), "x-kubernetes-map-type", "is only for objects"),
        (
            schema.nullable && *nesting == Nesting::Branch,
            "nullable",
            "cannot be used inside allOf, anyOf, oneOf or not",
        ),
    ]
}

fn list_demands(schema: &Schema) -> [Demand; 6] {
    let [is_set, is_map] = [ListType::Set, ListType::Map].map(|list_type| schema.list_type == Some(list_type));
    let items = schema.items.as_deref();
    let is_atomic = |item: &Schema| match item.r#type {
        Some(Type::Object) => item.map_type == Some(MapType::Atomic),
        _ => item.list_type.is_none_or(|list_type| list_type == ListType::Atomic),
    };
    let is_key = |name: &String| {
        let Some((item, field)) = items.and_then(|item| Some((item, item.properties.get(name)?))) else { return false };
        let is_scalar = !field.is(Type::Object) && !field.is(Type::Array);
        is_scalar && !field.nullable && (field.default.is_some() || item.required.contains(name))
    };
    [
        (schema.unique_items, "uniqueItems", "cannot be used in a CRD; use the list type set"),
        (schema.list_type.is_some() && !schema.is(Type::Array), "x-kubernetes-list-type", "is only for arrays"),
        (
            is_map == schema.list_map_keys.is_empty(),
            "x-kubernetes-list-map-keys",
            "goes with the list type map, which needs it",
        ),
        (
            !schema.list_map_keys.iter().all(is_key),
            "x-kubernetes-list-map-keys",
            "must name scalar fields of the items that are required or have a default, and are not nullable",
        ),
        (is_set && !items.is_none_or(is_atomic), "items", "must be atomic in a list of the type set"),
        (
            (is_set || is_map) && items.is_some_and(|item| item.nullable),
            "items",
            "cannot be nullable in a set or a map",
        ),
    ]
}

/// The first fault of a level's default.
fn default_problem(checker: &KeywordChecker, Level { schema, path, .. }: &Level<'_>) -> Option<Problem<SchemaFault>> {
    let default = read_literal(schema.default.as_ref()?)?;
    // The fields of an object's metadata are known without being declared.
    let is_in_metadata = path.segments().contains(&"metadata".into());
    let (field, message) = match unknown_fields(Cursor::as_published(schema), &default).into_iter().next() {
        Some((field, _)) if !is_in_metadata => (field, "is not in the schema".to_owned()),
        _ => {
            let problem = checker.check_level(schema, &default).into_iter().find(Problem::is_error)?;
            (problem.path, problem.message)
        }
    };
    Some(Problem::error(SchemaFault::NotStructural, field, message).below(&path.join("default")))
}
