//! The validator's verdicts on a Topology.
//!
//! capikit-placement compares `TopologySpec::check` with a real API server on the same generated placements.

use std::collections::BTreeSet;

use capikit_meta::Finding;
use capikit_placement::TopologySpec;
use capikit_testdata::{object, placements, recorded_cases};
use capikit_validate::{Objects, Stage, Validator};
use serde_json::{Value, json};

fn check(spec: &Value) -> Vec<Finding> {
    serde_json::from_value::<TopologySpec>(spec.clone()).unwrap().check()
}

fn admit(validator: &Validator, spec: &Value) -> Vec<Finding> {
    let topology = object("topology.openstack.org/v1beta1", "Topology", json!({"spec": spec}));
    validator.admit(&topology, None, &Objects::default()).unwrap().findings
}

#[test]
fn verdicts_agree_with_the_recorded_ones() {
    let validator = Validator::cluster_api();
    for case in recorded_cases("placement") {
        assert_eq!(!admit(&validator, &case["spec"]).iter().any(Finding::is_error), case["allowed"], "{}", case["id"]);
    }
}

#[test]
fn verdicts_agree_with_the_check_of_the_spec() {
    let validator = Validator::cluster_api();
    for seed in placements::SEEDS {
        let placement = placements::placement(seed);
        let is_refused = admit(&validator, &placement).iter().any(Finding::is_error);
        assert_eq!(is_refused, check(&placement).iter().any(Finding::is_error), "seed {seed}");
    }
}

#[test]
fn label_keys_without_a_selector_are_admitted_in_a_spread_constraint() {
    assert_eq!(admit(&Validator::cluster_api(), &placements::spread_without_selector(&["pod-template-hash"])), []);
}

#[test]
fn the_generated_placements_break_exactly_the_listed_rules() {
    let listed = Validator::cluster_api().rules().into_iter().filter(|rule| rule.stage == Stage::Check);
    let listed = BTreeSet::from_iter(listed.map(|rule| rule.id).filter(|id| id.starts_with("topology/")));
    let broken = placements::SEEDS.flat_map(|seed| check(&placements::placement(seed)));
    assert_eq!(BTreeSet::from_iter(broken.map(|finding| finding.rule)), listed);
}
