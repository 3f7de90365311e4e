//! Rules, and what they work with.

use std::sync::Arc;

use capikit_meta::{FieldPath, Finding, Kind, Severity};
use capikit_scheme::Scheme;
use serde_json::Value;

use crate::{Lookup, Related, lookup::Found};

/// What a kind's webhooks do. Each list runs in order.
pub(crate) trait Rules: Kind {
    /// What is filled in before any check.
    fn defaults() -> Vec<DefaultRule<Self>> {
        Vec::new()
    }

    /// What the server's own encoding adds to an object once a default has changed it.
    fn reencode(_object: &mut Value) {}

    /// Adjusts a finding of the schema stage, for a kind whose verdict is not that of its CRD alone.
    fn reconsider(_finding: &mut Finding) {}

    /// What must hold of the defaulted object.
    fn checks() -> Vec<CheckRule<Self>>;

    /// What must hold for a stored object to be deleted.
    fn deletion_checks() -> Vec<CheckRule<Self>> {
        Vec::new()
    }
}

pub(crate) type DefaultRule<K> = Rule<fn(&mut K, &mut Check<'_, K>)>;
pub(crate) type CheckRule<K> = Rule<fn(&K, &mut Check<'_, K>)>;

pub(crate) struct Rule<F> {
    /// The second half of its id, and usually the name of its function.
    pub(crate) name: &'static str,
    pub(crate) summary: &'static str,
    /// `None` if another rule reports for it, through [`Check::under`].
    pub(crate) run: Option<F>,
}

/// Lists rules, each a function under the doc comment that docs/rules.md shows for it.
///
/// The id of `fn version_format` in the list of Machine is `machine/version-format`. `name = elsewhere` lists an id
/// that has no function of its own, and `name = function` one whose function reports for other ids too.
macro_rules! rules {
    ($($(#[doc = $summary:literal])+ $name:ident $(= $run:ident)?,)*) => {
        vec![$($crate::rule::Rule {
            name: stringify!($name),
            summary: concat!($($summary),+),
            run: $crate::rule::rules!(@run $name $($run)?),
        }),*]
    };
    (@run $name:ident elsewhere) => { None };
    (@run $name:ident $run:ident) => { Some($run) };
    (@run $name:ident) => { Some($name) };
}
pub(crate) use rules;

/// A path from its dotted form.
pub(crate) fn path(dotted: &str) -> FieldPath {
    dotted.split('.').collect()
}

pub(crate) fn id(kind: &str, name: &str) -> String {
    format!("{}/{}", kind.to_lowercase(), name.replace('_', "-"))
}

/// What a rule can see besides the object, and where it reports. Paths are those of the hub.
pub(crate) struct Check<'a, K> {
    /// The stored object, on an update.
    pub(crate) old: Option<&'a K>,
    /// The request, at its own version.
    pub(crate) written: &'a Value,
    /// The object's namespace; `default` if it names none.
    pub(crate) namespace: &'a str,
    pub(crate) scheme: &'a Scheme,
    pub(crate) lookup: &'a dyn Lookup,
    pub(crate) rule: &'static str,
    pub(crate) findings: Vec<Finding>,
}

impl<'a, K: Kind> Check<'a, K> {
    pub(crate) fn new(written: &'a Value, old: Option<&'a K>, scheme: &'a Scheme, lookup: &'a dyn Lookup) -> Self {
        let namespace = written["metadata"]["namespace"].as_str().filter(|name| !name.is_empty()).unwrap_or("default");
        Self { old, written, namespace, scheme, lookup, rule: "", findings: Vec::new() }
    }

    pub(crate) fn run(&mut self, rules: &[CheckRule<K>], object: &K) {
        for rule in rules {
            self.rule = rule.name;
            rule.run.inspect(|run| run(object, self));
        }
    }

    /// The cluster would refuse the object. The message follows the path, says how to mend it, and quotes no secret.
    pub(crate) fn error(&mut self, field: FieldPath, message: impl Into<String>) {
        self.findings.push(Finding::new(Severity::Error, id(K::KIND, self.rule), field, message));
    }

    /// The cluster would accept the object, and it may hurt later.
    pub(crate) fn warning(&mut self, field: FieldPath, message: impl Into<String>) {
        self.findings.push(Finding::new(Severity::Warning, id(K::KIND, self.rule), field, message));
    }

    /// Reports under the id of a rule that is listed as `name = elsewhere`.
    pub(crate) fn under(&mut self, name: &'static str, report: impl FnOnce(&mut Self)) {
        let own = std::mem::replace(&mut self.rule, name);
        report(self);
        self.rule = own;
    }

    /// Whether the request is written in the hub version.
    pub(crate) fn is_hub(&self) -> bool {
        self.written["apiVersion"] == K::API_VERSION
    }

    /// The objects of one of our kinds that belong to a Cluster of this namespace.
    pub(crate) fn in_cluster<T: Kind>(&self, cluster: &str) -> Vec<Found<T>> {
        let found = self.lookup.in_cluster(T::GROUP, T::KIND, self.namespace, cluster).into_iter();
        found.filter_map(|found| found.typed(self.scheme)).collect()
    }

    /// Another object of ours, at the hub version.
    pub(crate) fn get<T: Kind>(&self, namespace: &str, name: &str) -> Option<Found<T>> {
        self.get_any(T::GROUP, T::KIND, namespace, name)?.typed(self.scheme)
    }

    /// An object of any kind.
    pub(crate) fn get_any(&self, group: &str, kind: &str, namespace: &str, name: &str) -> Option<Arc<Related>> {
        self.lookup.get(group, kind, namespace, name)
    }

    /// The objects of one of our kinds, in one namespace or in all.
    pub(crate) fn list<T: Kind>(&self, namespace: Option<&str>) -> Vec<Found<T>> {
        self.lookup
            .list(T::GROUP, T::KIND, namespace)
            .into_iter()
            .filter_map(|found| found.typed(self.scheme))
            .collect()
    }
}

/// A rule, as docs/rules.md lists it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RuleInfo {
    /// What its findings have as their `rule`.
    pub id: String,
    /// When it runs.
    pub stage: Stage,
    /// What it demands or fills in, as Markdown.
    pub summary: &'static str,
}

/// The stages that an object goes through, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// Values are filled in.
    Default,
    /// The object is held against the schema of its own version.
    Schema,
    /// The object is held against the rules of its kind, at the hub version.
    Check,
}
