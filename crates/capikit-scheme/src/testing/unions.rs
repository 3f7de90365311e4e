//! Removes `allOf`, `oneOf` and `anyOf` from one level of a schema, so that a value can be drawn from what is left.

use std::collections::BTreeSet;

use serde_json::Value;

/// The schema with its `allOf` merged in, or else with one branch of its union. `None` if it has neither.
///
/// `choose` gets the number of branches, and returns the index of one. The result may need resolving again.
pub(super) fn resolve(schema: &Value, choose: impl FnOnce(usize) -> usize) -> Option<Value> {
    // The `anyOf` that spells out "integer or string" is no union of a Rust type.
    let is_spelled_out = |keyword| keyword == "anyOf" && schema["x-kubernetes-int-or-string"] == true;
    let mut keywords = ["allOf", "oneOf", "anyOf"].into_iter().filter(|&keyword| !is_spelled_out(keyword));
    let (keyword, branches) = keywords.find_map(|keyword| Some((keyword, schema[keyword].as_array()?)))?;

    let mut resolved = schema.clone();
    resolved.as_object_mut()?.remove(keyword);
    if keyword == "allOf" {
        branches.iter().for_each(|branch| merge(&mut resolved, branch));
    } else if let Some(chosen) = branches.get(choose(branches.len())) {
        let own: BTreeSet<_> = named_properties(chosen).chain(required(schema)).collect();
        let claimed: BTreeSet<_> = branches.iter().flat_map(named_properties).collect();
        // kube writes an untagged enum as `anyOf`, and does not say to which variant an optional property belongs.
        let is_shared = |key: &str| keyword == "oneOf" && !claimed.contains(key);
        if let Some(properties) = resolved.get_mut("properties").and_then(Value::as_object_mut) {
            properties.retain(|key, _| own.contains(key.as_str()) || is_shared(key));
        }
        merge(&mut resolved, chosen);
    }
    Some(resolved)
}

/// The names of the properties that a schema requires.
pub(super) fn required(schema: &Value) -> impl Iterator<Item = &str> {
    schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str)
}

fn named_properties(branch: &Value) -> impl Iterator<Item = &str> {
    let described = branch["properties"].as_object().into_iter().flatten().map(|(key, _)| key.as_str());
    described.chain(required(branch))
}

/// Adds the keywords of a branch to a schema. Where both have the same limit or `enum`, that of the branch stands.
fn merge(schema: &mut Value, branch: &Value) {
    let (Some(keywords), Some(added)) = (schema.as_object_mut(), branch.as_object()) else { return };
    for (keyword, value) in added {
        match (keyword.as_str(), keywords.get_mut(keyword), value) {
            ("required", Some(Value::Array(names)), Value::Array(more)) => names.extend_from_slice(more),
            ("items", Some(items), _) => merge(items, value),
            ("properties", Some(Value::Object(properties)), Value::Object(more)) => {
                for (key, property) in more {
                    merge(properties.entry(key).or_insert_with(|| Value::Object(Default::default())), property);
                }
            }
            _ => drop(keywords.insert(keyword.clone(), value.clone())),
        }
    }
}
