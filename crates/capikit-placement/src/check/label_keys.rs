//! Checks `matchLabelKeys` and `mismatchLabelKeys` of a pod affinity term or a spread constraint.

use std::collections::{HashMap, HashSet};

use capikit_machinery::names;
use capikit_meta::FieldPath;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::LabelSelector;

use super::{
    lists::{each, list},
    report::{Report, Rule},
};

/// Checks the two lists of the term or constraint that is at `at`.
pub(super) fn check(
    matching: &[String],
    mismatching: &[String],
    selector: Option<&LabelSelector>,
    at: &FieldPath,
    report: &mut Report,
) {
    for (keys, at) in [(matching, at.join("matchLabelKeys")), (mismatching, at.join("mismatchLabelKeys"))] {
        if selector.is_some() {
            for (key, at) in each(keys, at) {
                report.require(Rule::LabelKeys, at, names::label_key(key));
            }
        } else if !keys.is_empty() {
            report.add(Rule::LabelKeys, at, "needs a labelSelector to add to, which may be `{}`");
        }
    }

    let mismatching: HashSet<_> = mismatching.iter().collect();
    let (tests, mut seen) = (selector.map(count_tests).unwrap_or_default(), HashSet::new());
    for (key, at) in each(matching, at.join("matchLabelKeys")) {
        if mismatching.contains(key) {
            report.add(Rule::LabelKeys, at.clone(), "is in mismatchLabelKeys too; keep one of the two");
        }
        // The server first adds a test for each of these labels that the pod has, and then refuses a second test.
        match (tests.get(key), seen.insert(key)) {
            (Some(2..), _) => report.add(Rule::LabelKeys, at, "is tested by the labelSelector too; remove it from one"),
            (Some(_), _) | (None, false) => {
                let message = "is already in the labelSelector or this list, so a pod that has the label is refused";
                report.add(Rule::LabelKeyRepeated, at, message);
            }
            (None, true) => {}
        }
    }
}

/// How often a selector tests each label.
fn count_tests(selector: &LabelSelector) -> HashMap<&String, usize> {
    let labels = selector.match_labels.iter().flat_map(|labels| labels.keys());
    let mut counts = HashMap::new();
    for key in labels.chain(list(&selector.match_expressions).iter().map(|test| &test.key)) {
        *counts.entry(key).or_default() += 1;
    }
    counts
}
