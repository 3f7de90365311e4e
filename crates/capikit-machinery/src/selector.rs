//! Checks the syntax of label selectors, and matches them against labels.
//!
//! Matching is done by kube-core. The checks are our own, because kube-core accepts malformed keys and values, and
//! names no field when it refuses a selector.

use std::collections::BTreeMap;

use capikit_meta::FieldPath;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::LabelSelector;
use kube_core::{Selector, SelectorExt};

use crate::names;

/// Everything that the API server would refuse in a selector, each with its path. The selector itself is at `at`.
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

/// Whether a selector picks an object with these labels.
///
/// A selector with an unknown operator, or with `In` or `NotIn` and no list of values, picks nothing. Other faults go
/// unnoticed here, and are found by [`problems`].
pub fn matches(selector: &LabelSelector, labels: &BTreeMap<String, String>) -> bool {
    matcher(selector.clone())(labels)
}

/// Like [`matches()`], for one selector and many objects: the selector is prepared only once.
pub fn matcher(selector: LabelSelector) -> impl Fn(&BTreeMap<String, String>) -> bool {
    let selector = Selector::try_from(selector).ok();
    move |labels| selector.as_ref().is_some_and(|selector| selector.matches(labels))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::matches;

    #[test]
    fn each_operator_tests_its_label_and_a_malformed_one_picks_nothing() {
        let objects = [json!({"zone": "a"}), json!({"zone": "b"}), json!({})];
        for (operator, values, picked) in [
            ("In", json!(["a"]), [true, false, false]),
            ("NotIn", json!(["a"]), [false, true, true]),
            ("Exists", json!(null), [true, true, false]),
            ("DoesNotExist", json!(null), [false, false, true]),
            ("NotIn", json!(null), [false; 3]),
            ("Near", json!(null), [false; 3]),
        ] {
            let selector = json!({"matchExpressions": [{"key": "zone", "operator": operator, "values": values}]});
            let selector = serde_json::from_value(selector).unwrap();
            let found = objects.clone().map(|labels| matches(&selector, &serde_json::from_value(labels).unwrap()));
            assert_eq!(found, picked, "{operator} {values}");
        }
    }
}
