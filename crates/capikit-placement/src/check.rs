//! What kube-apiserver would refuse in a pod, and what it would accept to no purpose.

mod label_keys;
mod node;
mod pod;
mod requirement;
mod spread;
mod well_known;

use std::ops::RangeInclusive;

use capikit_meta::{
    __private::{names::Verdict, selector},
    FieldPath, Finding, Severity,
};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::LabelSelector;
use serde_json::json;

use crate::TopologySpec;

pub(crate) const WEIGHTS: RangeInclusive<i32> = 1..=100;

const REQUIRED: &str = "requiredDuringSchedulingIgnoredDuringExecution";
const PREFERRED: &str = "preferredDuringSchedulingIgnoredDuringExecution";

impl TopologySpec {
    /// Everything that is wrong with the spec, at paths that start with `spec`.
    ///
    /// An error is what kube-apiserver refuses in a Pod that [`Self::apply_to`] has given the spec. A warning is valid,
    /// and can never work or does nothing.
    ///
    /// ```
    /// # use capikit_placement::TopologySpec;
    /// let spec: TopologySpec = serde_json::from_str(r#"{"topologySpreadConstraints": [
    ///     {"maxSkew": 0, "topologyKey": "topology.kubernetes.io/hostname", "whenUnsatisfiable": "DoNotSchedule"}
    /// ]}"#)?;
    /// let findings = spec.check();
    ///
    /// assert_eq!(findings[0].path.to_string(), "spec.topologySpreadConstraints[0].maxSkew");
    /// assert_eq!(findings[1].rule, "topology/key-near-miss");
    /// # Ok::<(), serde_json::Error>(())
    /// ```
    #[must_use]
    pub fn check(&self) -> Vec<Finding> {
        let (mut report, at) = (Report::default(), FieldPath::from_iter(["spec"]));
        if let Some(affinity) = &self.affinity {
            let at = at.join("affinity");
            if let Some(nodes) = &affinity.node_affinity {
                node::check(nodes, &at.join("nodeAffinity"), &mut report);
            }
            pod::check(affinity, &at, &mut report);
        }
        spread::check(list(&self.topology_spread_constraints), &at.join("topologySpreadConstraints"), &mut report);

        let object = json!({"spec": self});
        for finding in &mut report.0 {
            finding.value = finding.path.find(&object).filter(|value| !value.is_object() && !value.is_array()).cloned();
        }
        report.0
    }
}

macro_rules! rules {
    ($($severity:ident { $($rule:ident = $name:literal,)* })*) => {
        /// capikit-validate describes each of these for the manual.
        #[derive(Clone, Copy)]
        enum Rule { $($($rule,)*)* }

        impl Rule {
            fn finding(self, field: FieldPath, message: String) -> Finding {
                match self {
                    $($(Self::$rule => Finding::new(Severity::$severity, concat!("topology/", $name), field, message),)*)*
                }
            }
        }
    };
}

rules! {
    Error {
        Weight = "weight",
        NodeTerms = "node-terms",
        NodeExpression = "node-expression",
        NodeField = "node-field",
        Selector = "selector",
        Namespaces = "namespaces",
        TopologyKey = "topology-key",
        LabelKeys = "label-keys",
        MaxSkew = "max-skew",
        WhenUnsatisfiable = "when-unsatisfiable",
        MinDomains = "min-domains",
        NodePolicy = "node-policy",
        DuplicateConstraint = "duplicate-constraint",
    }
    Warning {
        Contradiction = "contradiction",
        EmptyTerm = "empty-term",
        NotANumber = "not-a-number",
        ImpossibleLabel = "impossible-label",
        AffinityConflict = "affinity-conflict",
        LabelKeyRepeated = "label-key-repeated",
        KeyNearMiss = "key-near-miss",
    }
}

#[derive(Default)]
struct Report(Vec<Finding>);

impl Report {
    fn add(&mut self, rule: Rule, field: FieldPath, message: impl Into<String>) {
        self.0.push(rule.finding(field, message.into()));
    }

    /// Reports a verdict that is bad, and says whether it is good.
    fn require(&mut self, rule: Rule, field: FieldPath, verdict: Verdict) -> bool {
        verdict.map_err(|why| self.add(rule, field, why)).is_ok()
    }

    /// Runs checks, and says whether they found no error. What is malformed is not searched for contradictions.
    fn passes(&mut self, checks: impl FnOnce(&mut Self)) -> bool {
        let before = self.0.len();
        checks(self);
        !self.0.iter().skip(before).any(Finding::is_error)
    }
}

fn list<T>(items: &Option<Vec<T>>) -> &[T] {
    items.as_deref().unwrap_or_default()
}

/// The items of the list that is at `at`, each with its own path.
fn each<T>(items: &[T], at: FieldPath) -> impl Iterator<Item = (&T, FieldPath)> {
    items.iter().enumerate().map(move |(index, item)| (item, at.join(index)))
}

fn check_weight(weight: i32, term: &FieldPath, report: &mut Report) {
    if !WEIGHTS.contains(&weight) {
        report.add(Rule::Weight, term.join("weight"), "must be from 1 to 100");
    }
}

fn check_selector(selector: Option<&LabelSelector>, at: FieldPath, report: &mut Report) {
    let Some(selector) = selector else { return };
    let problems = selector::problems(selector, &at);
    if problems.is_empty()
        && let Some(key) = requirement::contradicted_key(&requirement::of_selector(selector))
    {
        report.add(Rule::Contradiction, at, format!("picks nothing, because its tests of `{key}` cannot all hold"));
    }
    problems.into_iter().for_each(|(field, why)| report.add(Rule::Selector, field, why));
}
