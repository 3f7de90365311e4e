//! Checks topology spread constraints.

use std::collections::HashMap;

use capikit_meta::FieldPath;
use k8s_openapi::{api::core::v1::TopologySpreadConstraint, apimachinery::pkg::apis::meta::v1::LabelSelector};

use super::{
    label_keys,
    lists::list,
    report::{Report, Rule},
    term::check_selector,
    topology_key,
};

const DO_NOT_SCHEDULE: &str = "DoNotSchedule";

pub(super) fn check(constraints: &[TopologySpreadConstraint], at: &FieldPath, report: &mut Report) {
    let mut seen = HashMap::new();
    for (index, constraint) in constraints.iter().enumerate() {
        check_constraint(constraint, &at.join(index), report);
        if let Some(earlier) = seen.insert((&constraint.topology_key, &constraint.when_unsatisfiable), index) {
            let message =
                format!("has the topologyKey and whenUnsatisfiable of constraint {index}; keep one of the two");
            report.add(Rule::DuplicateConstraint, at.join(earlier), message);
        }
    }
}

fn check_constraint(constraint: &TopologySpreadConstraint, at: &FieldPath, report: &mut Report) {
    if constraint.max_skew < 1 {
        report.add(Rule::MaxSkew, at.join("maxSkew"), "must be at least 1");
    }
    topology_key::check_topology_key(&constraint.topology_key, at, Rule::ImpossibleLabel, report);
    if ![DO_NOT_SCHEDULE, "ScheduleAnyway"].contains(&&*constraint.when_unsatisfiable) {
        report.add(Rule::WhenUnsatisfiable, at.join("whenUnsatisfiable"), "must be DoNotSchedule or ScheduleAnyway");
    }
    if let Some(domains) = constraint.min_domains {
        if domains < 1 {
            report.add(Rule::MinDomains, at.join("minDomains"), "must be at least 1");
        }
        if constraint.when_unsatisfiable != DO_NOT_SCHEDULE {
            report.add(Rule::MinDomains, at.join("minDomains"), "needs whenUnsatisfiable to be DoNotSchedule");
        }
    }
    for (field, policy) in
        [("nodeAffinityPolicy", &constraint.node_affinity_policy), ("nodeTaintsPolicy", &constraint.node_taints_policy)]
    {
        if !matches!(policy.as_deref(), None | Some("Honor" | "Ignore")) {
            report.add(Rule::NodePolicy, at.join(field), "must be Honor or Ignore");
        }
    }
    let pods = constraint.label_selector.as_ref();
    check_selector(pods, at.join("labelSelector"), report);
    // `apply_to` gives a constraint without a selector one that does not collide with its keys.
    let supplied = LabelSelector::default();
    label_keys::check(list(&constraint.match_label_keys), &[], pods.or(Some(&supplied)), at, report);
}
