//! The verdicts of a real management cluster. `CASES=machineset/` runs only the ids that contain that text.

use std::collections::HashSet;

use capikit_meta::Segment;
use capikit_testdata::recorded_cases;
use capikit_validate::{Objects, Validator};
use serde_json::{Value, json};

/// Upstream's paths are often a level off, so a common parent is enough.
pub(crate) fn is_near(ours: &[Segment], theirs: &str) -> bool {
    let theirs: Vec<_> = theirs.split('.').collect();
    let depth = (theirs.len() - 1).clamp(1, 3);
    let keys = ours.iter().filter_map(|segment| if let Segment::Key(key) = segment { Some(&**key) } else { None });
    keys.take(depth).eq(theirs[..depth].iter().copied())
}

/// Drops the empty blocks and lists that the recordings leave out. Free-form values keep theirs.
fn pruned(value: &Value) -> Value {
    match value {
        Value::Object(entries) => {
            let is_free = |key: &str| ["value", "default", "example", "enum"].contains(&key);
            let entries =
                entries.iter().map(|(key, value)| (key, if is_free(key) { value.clone() } else { pruned(value) }));
            let says_something = |(key, value): &(&String, Value)| {
                let is_zero = [json!({}), json!([]), json!(""), json!("0"), json!(false), json!(0)].contains(value);
                !value.is_null() && *key != "status" && (is_free(key) || !is_zero)
            };
            Value::Object(entries.filter(says_something).map(|(key, value)| (key.clone(), value)).collect())
        }
        Value::Array(items) => items.iter().map(pruned).collect(),
        scalar => scalar.clone(),
    }
}

fn check(validator: &Validator, listed: &HashSet<String>, case: &Value) -> Result<(), String> {
    let existing = Objects::from_iter(case["existing"].as_array().into_iter().flatten().cloned());
    let admission = validator.admit(&case["object"], case.get("old"), &existing).unwrap();
    let errors: Vec<_> = admission.findings.iter().filter(|finding| finding.is_error()).collect();
    let said = Vec::from_iter(errors.iter().map(ToString::to_string));

    if let Some(unlisted) = admission.findings.iter().find(|finding| !listed.contains(&finding.rule)) {
        return Err(format!("{} is in no list of rules", unlisted.rule));
    }
    if admission.is_allowed() != case["allowed"] {
        return Err(format!("the cluster refused {}, and we say {said:?}", case["fields"]));
    }
    let mut near = case["near"].as_array().into_iter().flatten().filter_map(Value::as_str).peekable();
    if near.peek().is_some() && !near.any(|theirs| errors.iter().any(|ours| is_near(ours.path.segments(), theirs))) {
        return Err(format!("the cluster refused {}, and we say {said:?}", case["near"]));
    }
    match (case.get("defaulted").map(pruned), admission.defaulted.as_ref().map(pruned)) {
        (Some(expected), ours) if ours.as_ref() != Some(&expected) => {
            Err(format!("defaults to {}, not {expected}", json!(ours)))
        }
        _ => Ok(()),
    }
}

/// The cases whose id contains the filter. There must be one, or a misspelt filter would pass without checking anything.
pub(crate) fn matching<'a>(cases: &'a [Value], filter: &str) -> Vec<(&'a str, &'a Value)> {
    let with_ids = cases.iter().map(|case| (case["id"].as_str().unwrap(), case));
    let chosen: Vec<_> = with_ids.filter(|(id, _)| id.contains(filter)).collect();
    assert!(!chosen.is_empty(), "CASES={filter} matches no case");
    chosen
}

#[test]
#[should_panic(expected = "CASES=typo matches no case")]
fn a_filter_that_matches_no_case_fails() {
    matching(&[json!({"id": "machineset/a"})], "typo");
}

#[test]
fn verdicts_and_defaults_agree_with_a_management_cluster() {
    assert_agreement("admission", 1859);
}

#[test]
fn variables_and_their_cel_rules_agree_with_a_management_cluster() {
    assert_agreement("variables", 2543);
}

fn assert_agreement(recording: &str, count: usize) {
    let cases = recorded_cases(recording);
    assert_eq!(cases.len(), count);

    let filter = std::env::var("CASES").unwrap_or_default();
    let validator = Validator::cluster_api();
    let listed = validator.rules().into_iter().map(|rule| rule.id).collect();

    let mut failures = Vec::new();
    for (id, case) in matching(&cases, &filter) {
        failures.extend(check(&validator, &listed, case).err().map(|why| format!("{id}: {why}")));
    }
    assert!(failures.is_empty(), "{} failed:\n{}", failures.len(), failures.join("\n"));
}
