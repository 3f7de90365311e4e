//! The rules of a Topology with their ids and severities, and the list that collects their findings.

use capikit_machinery::names::Verdict;
use capikit_meta::{FieldPath, Finding, Severity};

macro_rules! rules {
    ($($severity:ident { $($rule:ident = $name:literal,)* })*) => {
        /// capikit-validate describes each of these for the manual.
        #[derive(Clone, Copy)]
        pub(super) enum Rule { $($($rule,)*)* }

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

/// The findings of one spec so far.
#[derive(Default)]
pub(super) struct Report {
    pub(super) findings: Vec<Finding>,
}

impl Report {
    pub(super) fn add(&mut self, rule: Rule, field: FieldPath, message: impl Into<String>) {
        self.findings.push(rule.finding(field, message.into()));
    }

    /// Reports a name that is malformed, and says whether the name is well-formed.
    pub(super) fn require(&mut self, rule: Rule, field: FieldPath, verdict: Verdict) -> bool {
        verdict.map_err(|why| self.add(rule, field, why)).is_ok()
    }

    /// Runs checks, and says whether they found no error. What is malformed is not searched for contradictions.
    pub(super) fn passes(&mut self, checks: impl FnOnce(&mut Self)) -> bool {
        let before = self.findings.len();
        checks(self);
        !self.findings.iter().skip(before).any(Finding::is_error)
    }
}
