//! What several test modules need.

use capikit_meta::Finding;
use capikit_validate::{Objects, Validator};
use serde_json::Value;

/// The findings on a create, or on an update if there is an `old` object.
pub(crate) fn findings(object: &Value, old: Option<&Value>, existing: &[Value]) -> Vec<Finding> {
    Validator::cluster_api().admit(object, old, &Objects::from_iter(existing.iter().cloned())).unwrap().findings
}

/// Each finding as its severity, rule and field: `error machine/taints spec.taints[0].key`.
pub(crate) fn summary(object: &Value, old: Option<&Value>, existing: &[Value]) -> Vec<String> {
    summarize(&findings(object, old, existing))
}

/// The same for findings that are at hand.
pub(crate) fn summarize(findings: &[Finding]) -> Vec<String> {
    findings.iter().map(|found| format!("{} {} {}", found.severity, found.rule, found.path)).collect()
}
