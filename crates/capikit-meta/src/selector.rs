//! Label selectors.

use std::collections::BTreeMap;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::LabelSelector;

use crate::{FieldPath, names};

/// What is wrong with a selector, which is at `at`, and where.
pub fn problems(selector: &LabelSelector, at: &FieldPath) -> Vec<(FieldPath, String)> {
    let mut found = Vec::new();
    for (key, value) in selector.match_labels.iter().flatten() {
        let problem = names::label_key(key).map_err(|why| format!("the key {why}")).and(names::label_value(value));
        found.extend(problem.err().map(|why| (at.join("matchLabels").join(&**key), why)));
    }
    for (index, expression) in selector.match_expressions.iter().flatten().enumerate() {
        let (at, values) = (at.join("matchExpressions").join(index), expression.values.as_deref().unwrap_or_default());
        found.extend(names::label_key(&expression.key).err().map(|why| (at.join("key"), why)));
        found.extend(match (&*expression.operator, values.is_empty()) {
            ("In" | "NotIn", false) | ("Exists" | "DoesNotExist", true) => None,
            ("In" | "NotIn", true) => Some((at.join("values"), "In and NotIn need at least one value".into())),
            ("Exists" | "DoesNotExist", false) => {
                Some((at.join("values"), "Exists and DoesNotExist take no values".into()))
            }
            _ => Some((at.join("operator"), "must be In, NotIn, Exists or DoesNotExist".into())),
        });
        for (index, value) in values.iter().enumerate() {
            found.extend(names::label_value(value).err().map(|why| (at.join("values").join(index), why)));
        }
    }
    found
}

/// Whether a selector has neither labels nor expressions, and so picks everything.
pub fn is_empty(selector: &LabelSelector) -> bool {
    selector.match_labels.iter().flatten().next().is_none()
        && selector.match_expressions.iter().flatten().next().is_none()
}

/// Whether a well-formed selector picks an object with these labels.
pub fn matches(selector: &LabelSelector, labels: &BTreeMap<String, String>) -> bool {
    selector.match_labels.iter().flatten().all(|(key, value)| labels.get(key) == Some(value))
        && selector.match_expressions.iter().flatten().all(|expression| {
            let value = labels.get(&expression.key);
            let is_listed = value.is_some_and(|value| expression.values.iter().flatten().any(|listed| listed == value));
            match &*expression.operator {
                "In" => is_listed,
                "NotIn" => !is_listed,
                "Exists" => value.is_some(),
                _ => value.is_none(),
            }
        })
}
