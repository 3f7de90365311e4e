//! Checks the parts that several kinds of affinity term and constraint have: a weight and a label selector.

use capikit_machinery::selector;
use capikit_meta::FieldPath;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::LabelSelector;

use super::{
    report::{Report, Rule},
    requirement,
};
use crate::well_known::WEIGHTS;

pub(super) const REQUIRED: &str = "requiredDuringSchedulingIgnoredDuringExecution";
pub(super) const PREFERRED: &str = "preferredDuringSchedulingIgnoredDuringExecution";

pub(super) fn check_weight(weight: i32, term: &FieldPath, report: &mut Report) {
    if !WEIGHTS.contains(&weight) {
        report.add(Rule::Weight, term.join("weight"), "must be from 1 to 100");
    }
}

pub(super) fn check_selector(selector: Option<&LabelSelector>, at: FieldPath, report: &mut Report) {
    let Some(selector) = selector else { return };
    let problems = selector::problems(selector, &at);
    if problems.is_empty()
        && let Some(key) = requirement::contradicted_key(&requirement::of_selector(selector))
    {
        report.add(Rule::Contradiction, at, format!("picks nothing, because its tests of `{key}` cannot all hold"));
    }
    problems.into_iter().for_each(|(field, why)| report.add(Rule::Selector, field, why));
}
