//! What is valid and can never work, next to what only looks like it.

use capikit_testdata::placements::REQUIRED;
use serde_json::{Value, json};

use crate::support::spec;

fn rules(written: Value) -> String {
    let findings = spec(&written).check();
    assert!(findings.iter().all(|finding| !finding.is_error()), "{findings:?}");
    Vec::from_iter(findings.iter().map(|finding| finding.rule.trim_start_matches("topology/"))).join(" ")
}

/// `In a b, Exists` as two tests of one label.
fn tests(text: &str) -> Value {
    let words = text.split_terminator(", ").map(|test| Vec::from_iter(test.split(' ')));
    words.map(|words| json!({"key": "k", "operator": words[0], "values": words[1..]})).collect()
}

#[test]
fn node_terms_that_match_nothing() {
    for (expected, terms) in [
        ("", &["In a b, In b c", "In a b, NotIn a", "NotIn a, DoesNotExist", "Gt 1, Lt 3", "In 2 x, Gt 1", "Lt 1"][..]),
        ("contradiction", &["In a, In b", "In a, NotIn a", "Exists, DoesNotExist", "In a, DoesNotExist"]),
        ("contradiction", &["Gt 1, Lt 2", "In 1 x, Gt 1", "Lt 0", "Gt 9223372036854775807", "Lt 9, Lt 2, Gt 4"]),
        ("not-a-number", &["Gt 1.5", "Lt 8Gi", "Gt 9223372036854775808"]),
        ("empty-term", &[""]),
    ] {
        for term in terms {
            let required = json!({"nodeSelectorTerms": [{"matchExpressions": tests(term)}]});
            assert_eq!(rules(json!({"affinity": {"nodeAffinity": {REQUIRED: required}}})), expected, "{term}");
        }
    }
}

#[test]
fn anti_affinity_conflicts_only_if_it_covers_the_affinity() {
    let conflicts = |near: &str, apart: &str, field: &str, value: Value| {
        let term = |text| json!({"topologyKey": "rack", "labelSelector": {"matchExpressions": tests(text)}});
        let (near, mut apart) = (term(near), term(apart));
        apart[field] = value;
        let affinity = json!({"podAffinity": {REQUIRED: [near]}, "podAntiAffinity": {REQUIRED: [apart]}});
        rules(json!({"affinity": affinity})) == "affinity-conflict"
    };
    assert!(conflicts("In a", "In a", "namespaces", json!([])));
    assert!(conflicts("In a", "Exists", "namespaceSelector", json!({})));
    assert!(conflicts("In a", "", "labelSelector", json!({"matchLabels": {"k": "a"}})));
    assert!(!conflicts("In a b", "In a", "namespaces", json!([])));
    assert!(!conflicts("In a", "In a", "topologyKey", json!("row")));
    assert!(!conflicts("In a", "In a", "namespaces", json!(["other"])));
    assert!(!conflicts("In a", "In a", "mismatchLabelKeys", json!(["tenant"])));
}

#[test]
fn near_misses_of_well_known_keys() {
    let spread = |key| json!({"topologySpreadConstraints": [{"maxSkew": 1, "topologyKey": key, "whenUnsatisfiable": "DoNotSchedule"}]});
    for (key, meant) in [
        ("topology.kubernetes.io/hostname", "kubernetes.io/hostname?"),
        ("kubernetes.io/hostName", "kubernetes.io/hostname?"),
        ("topology.k8s.io/zone", "topology.kubernetes.io/zone?"),
        ("topolgy.kubernetes.io/regoin", "topology.kubernetes.io/region?"),
    ] {
        assert!(spec(&spread(key)).check()[0].message.ends_with(&format!(" {meant}")), "{key}");
    }
    for key in ["kubernetes.io/os", "topology.cinder.csi.openstack.org/zone", "failure-domain.beta.kubernetes.io/zone"]
    {
        assert_eq!(rules(spread(key)), "", "{key}");
    }
}
