//! What a rule gets besides the object: the stored object, a way to look up others, and a place to report findings.

use std::sync::Arc;

use capikit_meta::{FieldPath, Finding, Kind, Severity};
use capikit_openapi::Problem;
use capikit_scheme::Scheme;
use serde_json::Value;

use crate::{
    feature_gates::FeatureGates,
    freshness::Suspect,
    lookup::{Lookup, Source},
    related::{Related, TypedRelated},
    rule_id::RuleId,
    selection::{Query, Selection},
};

/// Parses a path that this crate spells out, so that a mistake fails the tests. Add a user's key with `join` instead.
pub(crate) fn path(text: &str) -> FieldPath {
    let parsed = text.parse();
    debug_assert!(parsed.is_ok(), "{text:?} is not a field path");
    parsed.unwrap_or_default()
}

/// The context of the rules for one request. Rules see the hub's form of an object, so their paths are the hub's.
pub(crate) struct Check<'a, K> {
    /// The stored object, on an update.
    pub(crate) old: Option<&'a K>,
    /// The request, at its own version.
    pub(crate) written: &'a Value,
    /// The object's namespace; `default` if it names none.
    pub(crate) namespace: &'a str,
    pub(crate) scheme: &'a Scheme,
    pub(crate) lookup: &'a dyn Lookup,
    pub(crate) gates: FeatureGates,
    /// The rule that is running.
    pub(crate) rule: RuleId,
    pub(crate) findings: Vec<Finding>,
    /// A rule whose lists may lag names these, to spare an exact list when its error is confirmed.
    pub(crate) suspects: Vec<Suspect>,
}

impl<'a, K: Kind> Check<'a, K> {
    pub(crate) fn new(written: &'a Value, old: Option<&'a K>, scheme: &'a Scheme, lookup: &'a dyn Lookup) -> Self {
        let namespace = written["metadata"]["namespace"].as_str().filter(|name| !name.is_empty()).unwrap_or("default");
        let rule = RuleId { name: "", summary: "" };
        Self {
            old,
            written,
            namespace,
            scheme,
            lookup,
            gates: FeatureGates::default(),
            rule,
            findings: Vec::new(),
            suspects: Vec::new(),
        }
    }

    /// Reports that the cluster would refuse the object. The message follows the path, says how to mend it, and quotes no secret.
    pub(crate) fn error(&mut self, field: FieldPath, message: impl Into<String>) {
        self.findings.push(Finding::new(Severity::Error, self.rule.for_kind(K::KIND), field, message));
    }

    /// Reports something that the cluster would accept, and that may hurt later.
    pub(crate) fn warning(&mut self, field: FieldPath, message: impl Into<String>) {
        self.findings.push(Finding::new(Severity::Warning, self.rule.for_kind(K::KIND), field, message));
    }

    /// Reports that a check could not be made.
    pub(crate) fn unchecked(&mut self, field: FieldPath, message: impl Into<String>) {
        self.findings.push(Finding::unchecked(self.rule.for_kind(K::KIND), field, message));
    }

    /// Whether an object that is not found is known not to exist.
    pub(crate) fn sees_all(&self) -> bool {
        self.lookup.source() != Source::Manifests
    }

    /// Reports under the id of another rule than the one that is running.
    pub(crate) fn report(&mut self, problem: Problem<RuleId>) {
        self.findings.push(to_finding::<K>(problem));
    }

    /// Whether the request is written in the hub version.
    pub(crate) fn is_hub(&self) -> bool {
        self.written["apiVersion"] == K::API_VERSION
    }

    /// The objects of one of our kinds that belong to a Cluster of this namespace.
    pub(crate) fn in_cluster<T: Kind>(&self, cluster: &str) -> Arc<Selection> {
        self.lookup.select(T::GROUP, T::KIND, Query::InCluster(self.namespace, cluster))
    }

    /// Another object of ours, decoded once for all that ask for it.
    pub(crate) fn get<T: Kind>(&self, namespace: &str, name: &str) -> Option<TypedRelated<T>> {
        self.find::<T>(namespace, name)?.typed(self.scheme)
    }

    /// Another object of ours, not yet decoded.
    pub(crate) fn find<T: Kind>(&self, namespace: &str, name: &str) -> Option<Arc<Related>> {
        self.get_any(T::GROUP, T::KIND, namespace, name)
    }

    /// An object of any kind.
    pub(crate) fn get_any(&self, group: &str, kind: &str, namespace: &str, name: &str) -> Option<Arc<Related>> {
        self.lookup.get(group, kind, namespace, name)
    }

    /// The objects of one of our kinds, in one namespace or in all.
    pub(crate) fn list<T: Kind>(&self, namespace: Option<&str>) -> Arc<Selection> {
        self.lookup.select(T::GROUP, T::KIND, Query::List(namespace))
    }
}

/// A problem of an object of the kind `K`, as a finding without a value.
pub(crate) fn to_finding<K: Kind>(problem: Problem<RuleId>) -> Finding {
    finding_on(K::KIND, problem)
}

/// The same for a kind that has no Rust type.
pub(crate) fn finding_on(kind: &str, problem: Problem<RuleId>) -> Finding {
    let Problem { severity, kind: rule, path, message, is_unchecked } = problem;
    let mut finding = Finding::new(severity, rule.for_kind(kind), path, message);
    finding.is_unchecked = is_unchecked;
    finding
}
