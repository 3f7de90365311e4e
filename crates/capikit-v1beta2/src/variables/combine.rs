//! Merges several JSON Schemas for the same value into one.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json, map::Entry};

/// The keywords for one value. With none, it may be anything.
pub(super) type Level = Map<String, Value>;

pub(super) const INT_OR_STRING: &str = "x-kubernetes-int-or-string";

/// The keyword that allows all of these types, if there is one.
pub(super) fn common_type<'a>(types: impl Iterator<Item = &'a str>) -> Option<(String, Value)> {
    match Vec::from_iter(BTreeSet::from_iter(types))[..] {
        [only] if !only.is_empty() => Some(("type".into(), only.into())),
        ["integer", "number"] => Some(("type".into(), "number".into())),
        ["integer", "string"] => Some((INT_OR_STRING.into(), true.into())),
        _ => None,
    }
}

/// Adds what `other` demands. Where both have a keyword, that of `level` stands.
pub(super) fn narrow(level: &mut Level, other: Level) {
    for (keyword, theirs) in other {
        match level.entry(keyword) {
            Entry::Vacant(entry) => drop(entry.insert(theirs)),
            Entry::Occupied(entry) => match (entry.key().clone().as_str(), entry.into_mut(), theirs) {
                ("default" | "example" | "enum" | "anyOf", ..) => {}
                (_, Value::Object(ours), Value::Object(theirs)) => narrow(ours, theirs),
                (_, Value::Array(ours), Value::Array(theirs)) => unite(ours, &theirs),
                _ => {}
            },
        }
    }
}

/// A level that allows whatever one of the branches allows.
pub(super) fn alternatives(branches: Vec<Level>) -> Option<Level> {
    let demands: Option<Vec<_>> = branches.iter().map(demand).collect();
    let mut level = branches.into_iter().reduce(|first, second| either(&first, &second))?;
    if let Some(demands) = demands.filter(|demands| demands.len() > 1 && level.contains_key("properties")) {
        level.insert("anyOf".into(), demands.into());
    }
    Some(level)
}

/// What sets one variant of an enum apart, in the keywords that a branch may have: its required fields and its tag.
fn demand(variant: &Level) -> Option<Value> {
    let properties = variant.get("properties")?.as_object()?.iter().filter(|(name, _)| *name != "metadata");
    let tags = properties.filter_map(|(name, property)| match property["enum"].as_array()?.as_slice() {
        [tag] => Some((name.clone(), json!({"enum": [tag]}))),
        _ => None,
    });
    Some(json!({"required": variant.get("required")?, "properties": Level::from_iter(tags)}))
}

fn either(first: &Level, second: &Level) -> Level {
    let types = [first, second].map(|level| level.get("type").and_then(Value::as_str).unwrap_or_default());
    if first.get("type") != second.get("type") {
        return Level::from_iter(common_type(types.into_iter()));
    }
    let keywords = BTreeSet::from_iter(first.keys().chain(second.keys()));
    let shared = keywords.into_iter().filter_map(|keyword| {
        let value = match (keyword.as_str(), first.get(keyword), second.get(keyword)) {
            (_, a, b) if a == b => a?.clone(),
            ("properties", a, b) => either_properties(a, b).into(),
            ("items" | "additionalProperties", Some(Value::Object(a)), Some(Value::Object(b))) => either(a, b).into(),
            ("additionalProperties" | "x-kubernetes-preserve-unknown-fields", a, b) => a.or(b)?.clone(),
            ("required", Some(Value::Array(a)), Some(Value::Array(b))) => {
                a.iter().filter(|name| b.contains(name)).cloned().collect()
            }
            ("enum", Some(Value::Array(a)), Some(Value::Array(b))) => {
                let mut options = a.clone();
                unite(&mut options, b);
                options.into()
            }
            _ => return None,
        };
        Some((keyword.clone(), value))
    });
    shared.collect()
}

fn either_properties(first: Option<&Value>, second: Option<&Value>) -> Level {
    let sides = [first, second].map(|side| side.and_then(Value::as_object));
    let properties = sides.into_iter().flatten().flat_map(Level::keys).filter_map(|name| {
        let property = match sides.map(|side| side?.get(name)?.as_object()) {
            [Some(a), Some(b)] => either(a, b),
            [a, b] => {
                // A default would put this variant's field into the others too.
                let mut only = a.or(b)?.clone();
                only.remove("default");
                only
            }
        };
        Some((name.clone(), property.into()))
    });
    properties.collect()
}

fn unite(ours: &mut Vec<Value>, theirs: &[Value]) {
    for value in theirs {
        if !ours.contains(value) {
            ours.push(value.clone());
        }
    }
}
