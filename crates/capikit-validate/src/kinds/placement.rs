//! The rules of Topology, the kind for pod placement. This file only lists them: the checks are in capikit-placement,
//! so that an operator can run them without this crate.

use capikit_meta::Severity;
use capikit_openapi::Problem;
use capikit_placement::Topology;

use crate::{
    check::Check,
    rule::{CheckRule, Rules, rules},
    rule_id::RuleId,
    schema::rules::SCHEMA_REQUIRED,
};

impl Rules for Topology {
    /// Turns a missing `preference` into a warning. An error for a Topology means that its Pods would be refused, and
    /// `preference` is the only field that the CRD requires and a Pod does not.
    fn adjust_schema_problem(problem: &mut Problem<RuleId>) {
        if problem.kind == SCHEMA_REQUIRED && problem.path.segments().last() == Some(&"preference".into()) {
            problem.severity = Severity::Warning;
            problem.message = "is missing, which a Pod allows and the CRD of Topology refuses; add it".into();
        }
    }

    fn checks() -> Vec<CheckRule<Self>> {
        rules![
            /// The `weight` of a preferred term is from 1 to 100.
            weight = check_spec,
            /// Required node affinity has at least one term.
            node_terms = elsewhere,
            /// A test of a node's label has a well-formed key, a known operator and as many values as that takes. In
            /// a required term the values are well-formed too.
            node_expression = elsewhere,
            /// A test of a node's field compares `metadata.name` with one name, by `In` or `NotIn`.
            node_field = elsewhere,
            /// Each `labelSelector` and `namespaceSelector` is well-formed.
            selector = elsewhere,
            /// Each of a term's `namespaces` is a well-formed name.
            namespaces = elsewhere,
            /// A `topologyKey` is not empty, and in a term it is a well-formed label key.
            topology_key = elsewhere,
            /// `matchLabelKeys` and `mismatchLabelKeys` are well-formed and share no key, and the `labelSelector` tests
            /// none of the former twice. In an affinity term they need a `labelSelector`.
            label_keys = elsewhere,
            /// `maxSkew` is at least 1.
            max_skew = elsewhere,
            /// `whenUnsatisfiable` is `DoNotSchedule` or `ScheduleAnyway`.
            when_unsatisfiable = elsewhere,
            /// `minDomains`, if set, is at least 1 and comes with `DoNotSchedule`.
            min_domains = elsewhere,
            /// `nodeAffinityPolicy` and `nodeTaintsPolicy`, if set, are `Honor` or `Ignore`.
            node_policy = elsewhere,
            /// No two spread constraints have the same `topologyKey` and `whenUnsatisfiable`.
            duplicate_constraint = elsewhere,
            /// Warns of a node term or a selector whose tests cannot all hold.
            contradiction = elsewhere,
            /// Warns of a node term without tests and a pod term without a `labelSelector`, which match nothing.
            empty_term = elsewhere,
            /// Warns of `Gt` or `Lt` with a value that is not an integer.
            not_a_number = elsewhere,
            /// Warns of a preferred value or a spread constraint's key that no label can have.
            impossible_label = elsewhere,
            /// Warns of required anti-affinity to all the pods of a required affinity, under the same key.
            affinity_conflict = elsewhere,
            /// Warns of one of the `matchLabelKeys` that is listed twice or is in the `labelSelector`. The server
            /// refuses each pod that has that label.
            label_key_repeated = elsewhere,
            /// Warns of a key that is nearly the well-known one for a host, zone or region.
            key_near_miss = elsewhere,
        ]
    }
}

/// Runs all rules of Topology at once. Each finding already has the id of its own rule.
fn check_spec(topology: &Topology, check: &mut Check<'_, Topology>) {
    check.findings.extend(topology.spec.check());
}
