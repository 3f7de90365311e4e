//! Checks the syntax of a topology key, and warns of one that is nearly a well-known label of nodes.

use capikit_machinery::names;
use capikit_meta::FieldPath;

use super::report::{Report, Rule};
use crate::well_known::HOSTNAME;

const KEYS: [&str; 3] = [HOSTNAME, "topology.kubernetes.io/zone", "topology.kubernetes.io/region"];

/// Deprecated, and still on the nodes of some clusters.
const FORMER_KEYS: [&str; 2] = ["failure-domain.beta.kubernetes.io/zone", "failure-domain.beta.kubernetes.io/region"];

/// The most slips of the hand that make a near miss.
const MAX_TYPOS: usize = 2;

/// Checks the key of the term or constraint at `parent`. The server checks the syntax only in terms, so the caller
/// says what a `malformed` key breaks.
pub(super) fn check_topology_key(key: &str, parent: &FieldPath, malformed: Rule, report: &mut Report) {
    let at = parent.join("topologyKey");
    if key.is_empty() {
        return report.add(Rule::TopologyKey, at, format!("must name a label of nodes, such as {HOSTNAME}"));
    }
    report.require(malformed, at.clone(), names::label_key(key).map_err(|why| format!("a label's key {why}")));
    check(key, at, report);
}

/// Warns of a label of nodes that was probably meant to be a well-known one.
pub(super) fn check(key: &str, at: FieldPath, report: &mut Report) {
    if KEYS.contains(&key) || FORMER_KEYS.contains(&key) {
        return;
    }
    let key = key.to_lowercase();
    if let Some(meant) = KEYS.iter().find(|known| resembles(&key, known)) {
        report.add(Rule::KeyNearMiss, at, format!("is not a label that Kubernetes gives nodes; did you mean {meant}?"));
    }
}

fn resembles(key: &str, known: &str) -> bool {
    let is_misspelled = key.len().abs_diff(known.len()) <= MAX_TYPOS && strsim::osa_distance(key, known) <= MAX_TYPOS;
    // Anyone may have a `zone` of their own, but not under the domains that Kubernetes reserves.
    let is_misplaced = key.split_once('/').zip(known.split_once('/')).is_some_and(|((domain, name), (_, known))| {
        let is_reserved =
            domain.rsplit('.').take(2).eq(["io", "kubernetes"]) || domain.rsplit('.').take(2).eq(["io", "k8s"]);
        is_reserved && strsim::osa_distance(name, known) <= 1
    });
    is_misspelled || is_misplaced
}
