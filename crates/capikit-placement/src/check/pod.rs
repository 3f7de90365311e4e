//! Checks affinity and anti-affinity between pods, and finds required terms that contradict each other.

use capikit_machinery::{names, selector};
use capikit_meta::FieldPath;
use k8s_openapi::api::core::v1::{Affinity, PodAffinityTerm, WeightedPodAffinityTerm};

use super::{
    label_keys,
    lists::{each, list},
    report::{Report, Rule},
    requirement,
    term::{PREFERRED, REQUIRED, check_selector, check_weight},
    topology_key,
};

pub(super) fn check(affinity: &Affinity, at: &FieldPath, report: &mut Report) {
    // The two blocks have the same fields, and types of their own.
    macro_rules! required_terms {
        ($block:ident, $key:literal) => {
            affinity.$block.as_ref().map_or_else(Vec::new, |block| {
                let required = list(&block.required_during_scheduling_ignored_during_execution);
                let preferred = list(&block.preferred_during_scheduling_ignored_during_execution);
                check_block(required, preferred, &at.join($key), report)
            })
        };
    }
    let near = required_terms!(pod_affinity, "podAffinity");
    for (apart, at) in required_terms!(pod_anti_affinity, "podAntiAffinity") {
        if let Some((_, other)) = near.iter().find(|(near, _)| forbids(apart, near)) {
            let message = format!("forbids every domain that {other} requires; change the pods or the key of one");
            report.add(Rule::AffinityConflict, at, message);
        }
    }
}

/// Returns the required terms that are valid.
fn check_block<'a>(
    required: &'a [PodAffinityTerm],
    preferred: &[WeightedPodAffinityTerm],
    at: &FieldPath,
    report: &mut Report,
) -> Vec<(&'a PodAffinityTerm, FieldPath)> {
    let valid =
        each(required, at.join(REQUIRED)).filter(|(term, at)| report.passes(|report| check_term(term, at, report)));
    let valid = valid.collect();
    for (wish, at) in each(preferred, at.join(PREFERRED)) {
        check_weight(wish.weight, &at, report);
        check_term(&wish.pod_affinity_term, &at.join("podAffinityTerm"), report);
    }
    valid
}

fn check_term(term: &PodAffinityTerm, at: &FieldPath, report: &mut Report) {
    let pods = term.label_selector.as_ref();
    if pods.is_none() {
        report.add(Rule::EmptyTerm, at.clone(), "matches no pod without a labelSelector; `{}` matches all");
    }
    check_selector(pods, at.join("labelSelector"), report);
    check_selector(term.namespace_selector.as_ref(), at.join("namespaceSelector"), report);
    for (namespace, at) in each(list(&term.namespaces), at.join("namespaces")) {
        report.require(Rule::Namespaces, at, names::dns_label(namespace));
    }
    label_keys::check(list(&term.match_label_keys), list(&term.mismatch_label_keys), pods, at, report);
    topology_key::check_topology_key(&term.topology_key, at, Rule::TopologyKey, report);
}

/// Whether each pod that would satisfy the term `near` is one that `apart` keeps away from, in the same domains.
fn forbids(apart: &PodAffinityTerm, near: &PodAffinityTerm) -> bool {
    let (Some(avoided), Some(sought)) = (&apart.label_selector, &near.label_selector) else { return false };
    apart.topology_key == near.topology_key
        && requirement::covers(avoided, sought)
        && is_subset(&apart.match_label_keys, &near.match_label_keys)
        && is_subset(&apart.mismatch_label_keys, &near.mismatch_label_keys)
        && covers_namespaces(apart, near)
}

fn covers_namespaces(wider: &PodAffinityTerm, narrower: &PodAffinityTerm) -> bool {
    let means_own = |term: &PodAffinityTerm| term.namespace_selector.is_none() && list(&term.namespaces).is_empty();
    let covers_selected = match (&wider.namespace_selector, &narrower.namespace_selector) {
        (Some(all), _) if selector::is_empty(all) => return true,
        (Some(wider), Some(narrower)) => requirement::covers(wider, narrower),
        (_, selected) => selected.is_none(),
    };
    covers_selected && means_own(wider) == means_own(narrower) && is_subset(&narrower.namespaces, &wider.namespaces)
}

fn is_subset(part: &Option<Vec<String>>, whole: &Option<Vec<String>>) -> bool {
    list(part).iter().all(|item| list(whole).contains(item))
}
