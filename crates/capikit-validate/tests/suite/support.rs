//! What several test modules need.

use std::{cell::Cell, sync::Arc};

use capikit_meta::Finding;
use capikit_validate::{Lookup, Objects, Related, Validator, outline};
use serde_json::Value;

/// The findings on a create, or on an update if there is an `old` object. The server's sparing lookup gives the same.
pub(crate) fn findings(object: &Value, old: Option<&Value>, existing: &[Value]) -> Vec<Finding> {
    let validator = Validator::cluster_api();
    let found = validator.admit(object, old, &Objects::from_iter(existing.iter().cloned())).unwrap().findings;
    let sparing = Sparing::new(existing, existing);
    assert_eq!(validator.admit(object, old, &sparing).unwrap().findings, found, "an outline lacks a field");
    found
}

/// As the server's lookup, it has whole objects only for a rule that can deny and asks for one by name.
pub(crate) struct Sparing {
    exact: Lists,
    recent: Lists,
    /// How often an exact list was asked for.
    pub(crate) exact_lists: Cell<usize>,
}

struct Lists {
    stored: Objects,
    listed: Objects,
}

impl Sparing {
    /// `watched` is what the server's watches have seen of the `stored` objects.
    pub(crate) fn new(stored: &[Value], watched: &[Value]) -> Self {
        // The server reads a Cluster at v1beta2, and its fields have moved since the older versions.
        let is_moved = |one: &Value| one["kind"] == "Cluster" && one["apiVersion"] != "cluster.x-k8s.io/v1beta2";
        let [exact, recent] = [stored, watched].map(|listed| Lists {
            stored: stored.iter().cloned().collect(),
            listed: listed.iter().cloned().map(|one| if is_moved(&one) { one } else { outline(one) }).collect(),
        });
        Self { exact, recent, exact_lists: Cell::new(0) }
    }
}

impl Lookup for Lists {
    fn get(&self, group: &str, kind: &str, namespace: &str, name: &str) -> Option<Arc<Related>> {
        self.stored.get(group, kind, namespace, name)
    }

    fn list(&self, group: &str, kind: &str, namespace: Option<&str>) -> Vec<Arc<Related>> {
        self.listed.list(group, kind, namespace)
    }
}

impl Lookup for Sparing {
    fn get(&self, group: &str, kind: &str, namespace: &str, name: &str) -> Option<Arc<Related>> {
        self.exact.get(group, kind, namespace, name)
    }

    fn list(&self, group: &str, kind: &str, namespace: Option<&str>) -> Vec<Arc<Related>> {
        self.exact_lists.update(|count| count + 1);
        self.exact.list(group, kind, namespace)
    }

    fn with_recent_lists(&self) -> Option<&dyn Lookup> {
        Some(&self.recent)
    }

    fn for_warnings(&self) -> Option<&dyn Lookup> {
        Some(&self.recent.listed)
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
