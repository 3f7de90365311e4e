//! Property tests on objects generated from our own schemas.

use std::collections::BTreeSet;

use capikit_scheme::{
    Scheme,
    testing::{Generator, SEEDS, check_scheme},
};
use serde_json::Value;

#[test]
fn every_kind_survives_every_spoke() {
    check_scheme(&Scheme::cluster_api()).unwrap();
}

/// The paths of a schema's fields, or of those among them that a value sets.
fn fields(schema: &Value, value: Option<&Value>, path: &str, found: &mut BTreeSet<String>) {
    found.insert(path.to_owned());
    for (key, child) in schema["properties"].as_object().into_iter().flatten() {
        if value.is_none_or(|value| value.get(key).is_some()) {
            fields(child, value.map(|value| &value[key]), &format!("{path}.{key}"), found);
        }
    }
    if let Some(each) = schema.get("items").or(schema.get("additionalProperties")) {
        let members: Vec<_> = match value {
            Some(Value::Array(items)) => items.iter().map(Some).collect(),
            Some(Value::Object(entries)) => entries.values().map(Some).collect(),
            _ => vec![None],
        };
        members.into_iter().for_each(|member| fields(each, member, &format!("{path}[]"), found));
    }
}

#[test]
fn those_seeds_reach_every_field() {
    for version in Scheme::cluster_api().kinds().iter().flat_map(|kind| kind.versions()) {
        let (generator, mut all, mut reached) = (Generator::new(version), BTreeSet::new(), BTreeSet::new());
        fields(version.schema(), None, "", &mut all);
        SEEDS.for_each(|seed| fields(version.schema(), Some(&generator.seeded(seed)), "", &mut reached));

        let (definition, missed) = (version.definition(), Vec::from_iter(all.difference(&reached)));
        assert!(missed.is_empty(), "{} {} never has {missed:?}", definition.api_version, definition.kind);
    }
}
