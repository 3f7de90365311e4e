//! Checks node affinity: its terms, and the tests of labels and fields in them.

use capikit_machinery::names;
use capikit_meta::FieldPath;
use k8s_openapi::api::core::v1::{NodeAffinity, NodeSelectorRequirement, NodeSelectorTerm};

use super::{
    lists::{each, list},
    report::{Report, Rule},
    requirement::{self, Operator},
    term::{PREFERRED, REQUIRED, check_weight},
    topology_key,
};

pub(super) fn check(affinity: &NodeAffinity, at: &FieldPath, report: &mut Report) {
    if let Some(required) = &affinity.required_during_scheduling_ignored_during_execution {
        let at = at.join(REQUIRED).join("nodeSelectorTerms");
        if required.node_selector_terms.is_empty() {
            report.add(Rule::NodeTerms, at.clone(), "needs at least one term; to allow any node, leave out the block");
        }
        for (term, at) in each(&required.node_selector_terms, at) {
            check_term(term, at, Rule::NodeExpression, report);
        }
    }
    for (wish, at) in each(list(&affinity.preferred_during_scheduling_ignored_during_execution), at.join(PREFERRED)) {
        check_weight(wish.weight, &at, report);
        check_term(&wish.preference, at.join("preference"), Rule::ImpossibleLabel, report);
    }
}

/// The server checks the syntax of values in required terms only, so the caller says what a `bad_value` breaks.
fn check_term(term: &NodeSelectorTerm, at: FieldPath, bad_value: Rule, report: &mut Report) {
    let (expressions, fields) = (list(&term.match_expressions), list(&term.match_fields));
    let is_valid = report.passes(|report| {
        for (expression, at) in each(expressions, at.join("matchExpressions")) {
            check_expression(expression, &at, bad_value, report);
        }
        for (field, at) in each(fields, at.join("matchFields")) {
            check_field(field, &at, report);
        }
    });
    let contradicted = |tests| requirement::contradicted_key(&requirement::of_nodes(tests));
    if expressions.is_empty() && fields.is_empty() {
        report.add(Rule::EmptyTerm, at, "matches no node; give it matchExpressions or matchFields, or remove it");
    } else if is_valid && let Some(key) = contradicted(expressions).or_else(|| contradicted(fields)) {
        let message =
            format!("matches no node, because its tests of `{key}` cannot all hold; alternatives need a term each");
        report.add(Rule::Contradiction, at, message);
    }
}

fn check_expression(expression: &NodeSelectorRequirement, at: &FieldPath, bad_value: Rule, report: &mut Report) {
    use Operator::*;

    if report.require(Rule::NodeExpression, at.join("key"), names::label_key(&expression.key)) {
        topology_key::check(&expression.key, at.join("key"), report);
    }
    let (operator, values) = (Operator::parse(&expression.operator), list(&expression.values));
    let problem = match (operator, values.len()) {
        (Some(In | NotIn), 1..) | (Some(Exists | DoesNotExist), 0) | (Some(Gt | Lt), 1) => None,
        (Some(In | NotIn), _) => Some(("values", "In and NotIn need at least one value")),
        (Some(Exists | DoesNotExist), _) => Some(("values", "Exists and DoesNotExist take no values")),
        (Some(Gt | Lt), _) => Some(("values", "Gt and Lt need exactly one value")),
        (None, _) => Some(("operator", "must be In, NotIn, Exists, DoesNotExist, Gt or Lt")),
    };
    if let Some((field, message)) = problem {
        report.add(Rule::NodeExpression, at.join(field), message);
    }
    for (value, at) in each(values, at.join("values")) {
        if matches!(operator, Some(Gt | Lt)) && value.parse::<i64>().is_err() {
            report.add(Rule::NotANumber, at.clone(), "Gt and Lt compare 64-bit integers, so no node can match this");
        }
        report.require(bad_value, at, names::label_value(value).map_err(|why| format!("a label's value {why}")));
    }
}

fn check_field(field: &NodeSelectorRequirement, at: &FieldPath, report: &mut Report) {
    let values = list(&field.values);
    if !matches!(Operator::parse(&field.operator), Some(Operator::In | Operator::NotIn)) {
        report.add(Rule::NodeField, at.join("operator"), "must be In or NotIn");
    } else if values.len() != 1 {
        report.add(Rule::NodeField, at.join("values"), "needs exactly one value; for several nodes, write a term each");
    }
    if field.key != "metadata.name" {
        return report.add(Rule::NodeField, at.join("key"), "must be metadata.name; labels go in matchExpressions");
    }
    for (name, at) in each(values, at.join("values")) {
        report.require(Rule::NodeField, at, names::dns_subdomain(name));
    }
}
