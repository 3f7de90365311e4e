//! What several test modules need.

use std::sync::Arc;

use capikit_meta::Finding;
use capikit_validate::{Lookup, Objects, Outline, Related, Validator};
use serde_json::Value;

/// The findings on a create, or on an update if there is an `old` object. The server's sparing lookup gives the same.
pub(crate) fn findings(object: &Value, old: Option<&Value>, existing: &[Value]) -> Vec<Finding> {
    let validator = Validator::cluster_api();
    let outlined = |outline: Outline| {
        // The server reads these at v1beta2, and their fields have moved since the older versions.
        let is_moved =
            |object: &Value| object["kind"] == "Cluster" && object["apiVersion"] != "cluster.x-k8s.io/v1beta2";
        Objects::from_iter(existing.iter().cloned().map(|one| if is_moved(&one) { one } else { outline.of(one) }))
    };
    let whole = Objects::from_iter(existing.iter().cloned());
    let found = validator.admit(object, old, &whole).unwrap().findings;
    let sparing = Sparing { whole, lists: outlined(Outline::InLists), warnings: outlined(Outline::ForWarnings) };
    assert_eq!(validator.admit(object, old, &sparing).unwrap().findings, found, "an outline lacks a field");
    found
}

/// Has whole objects only for a rule that can deny and asks for one by name.
struct Sparing {
    whole: Objects,
    lists: Objects,
    warnings: Objects,
}

impl Lookup for Sparing {
    fn get(&self, group: &str, kind: &str, namespace: &str, name: &str) -> Option<Arc<Related>> {
        self.whole.get(group, kind, namespace, name)
    }

    fn list(&self, group: &str, kind: &str, namespace: Option<&str>) -> Vec<Arc<Related>> {
        self.lists.list(group, kind, namespace)
    }

    fn for_warnings(&self) -> Option<&dyn Lookup> {
        Some(&self.warnings)
    }
}

/// Each finding as its severity, rule and field: `error machine/taints spec.taints[0].key`.
pub(crate) fn summary(object: &Value, old: Option<&Value>, existing: &[Value]) -> Vec<String> {
    summarize(&findings(object, old, existing))
}

/// The same for findings that are at hand.
pub(crate) fn summarize(findings: &[Finding]) -> Vec<String> {
    findings.iter().map(|found| format!("{} {} {}", found.severity, found.rule, found.path)).collect()
}
