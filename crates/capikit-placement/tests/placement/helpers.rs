//! What an operator does with a Topology.

use capikit_placement::{Finalizer, PreferredAntiAffinity, TopologyRef, TopologySpec};
use capikit_testdata::placements::PREFERRED;
use k8s_openapi::api::core::v1::PodTemplateSpec;
use serde_json::{Value, from_value, json};

use crate::support::spec;

fn constraint(selector: Value) -> Value {
    json!({"maxSkew": 1, "topologyKey": "rack", "whenUnsatisfiable": "DoNotSchedule", "labelSelector": selector})
}

#[test]
fn reading_takes_null_anywhere() {
    let term = json!({"podAffinityTerm": {"namespaces": [null], "topologyKey": null}, "weight": null, "future": 1});
    let read = spec(&json!({"affinity": {"podAffinity": {PREFERRED: [term]}}, "topologySpreadConstraints": [null]}));
    let zeros = json!([{"podAffinityTerm": {"namespaces": [""], "topologyKey": ""}, "weight": 0}]);
    assert_eq!(json!(read)["affinity"]["podAffinity"][PREFERRED], zeros);
    assert_eq!(read.topology_spread_constraints, Some(vec![Default::default()]));
}

#[test]
fn a_set_field_replaces_the_pods_and_an_unset_one_does_not() {
    let own = json!({"matchLabels": {"app": "db"}});
    let template = |placement: Value| from_value::<PodTemplateSpec>(json!({"spec": placement})).unwrap();
    let before = json!({"affinity": {"podAffinity": {}}, "topologySpreadConstraints": [constraint(Value::Null)]});
    let applied = |topology: Value| {
        let mut template = template(before.clone());
        spec(&topology).apply_to(&mut template, &from_value(own.clone()).unwrap());
        template
    };
    assert_eq!(applied(json!({})), template(before.clone()));
    let nothing = json!({"affinity": {}, "topologySpreadConstraints": []});
    assert_eq!(applied(nothing.clone()), template(nothing));
    assert_eq!(
        applied(json!({"topologySpreadConstraints": [constraint(Value::Null), constraint(json!({}))]})),
        template(json!({
            "affinity": before["affinity"],
            "topologySpreadConstraints": [constraint(own.clone()), constraint(json!({}))],
        }))
    );
}

#[test]
fn the_default_prefers_other_hosts() {
    let builder = PreferredAntiAffinity::new(Default::default());
    let wish =
        json!({"weight": 100, "podAffinityTerm": {"labelSelector": {}, "topologyKey": "kubernetes.io/hostname"}});
    assert_eq!(json!(builder.clone().build()), json!({"podAntiAffinity": {PREFERRED: [wish]}}));
    assert_eq!(TopologySpec { affinity: Some(builder.weight(0).build()), ..Default::default() }.check(), []);
}

#[test]
fn the_hash_is_pinned_and_follows_the_meaning() {
    let hash = |selector| spec(&json!({"topologySpreadConstraints": [constraint(selector)]})).stable_hash();
    assert_eq!(hash(json!({"matchLabels": {"b": "2", "a": "1"}})), "e864fe76b4738850073c31da8b0beb41");
    assert_eq!(hash(json!({"matchLabels": {}, "matchExpressions": []})), hash(json!({})));
    assert_ne!(hash(Value::Null), hash(json!({})));
    assert_ne!(spec(&json!({"topologySpreadConstraints": []})).stable_hash(), TopologySpec::default().stable_hash());
}

#[test]
fn a_reference_stays_in_its_namespace() {
    let to = |namespace: &str| TopologyRef { namespace: Some(namespace.into()), ..TopologyRef::new("a") };
    assert_eq!((to("").resolve("own"), to("own").resolve("own")), (Ok("a"), Ok("a")));
    let error = to("other").resolve("own").unwrap_err();
    assert_eq!(error.to_string(), r#"namespace: must be unset or the referrer's own, "own", and is "other""#);
    assert!(TopologyRef::new("").resolve("own").is_err());
}

#[test]
fn the_finalizer_follows_the_reference() {
    let finalizer = Finalizer::new("a.test", "Galera", "db").unwrap();
    let [a, b] = ["a", "b"].map(TopologyRef::new);
    let a_in_full = TopologyRef { namespace: Some("own".into()), ..a.clone() };
    for (last, wanted, expected) in [
        (None, None, (None, None)),
        (None, Some(&a), (Some("a"), None)),
        (Some(&a), Some(&a_in_full), (Some("a"), None)),
        (Some(&a), Some(&b), (Some("b"), Some("a"))),
        (Some(&a), None, (None, Some("a"))),
    ] {
        let plan = finalizer.plan(last, wanted);
        assert_eq!((plan.add_to, plan.remove_from), expected);
    }
}

#[test]
fn long_names_get_valid_finalizers_of_their_own() {
    let [a, b] =
        ["a", "b"].map(|end| Finalizer::new("a.test", "Galera", &format!("{}{end}", "n".repeat(200))).unwrap());
    assert_ne!(a, b);
    assert!(Finalizer::new("a.test", "Galera", &"\u{fc}".repeat(40)).is_err());
}
