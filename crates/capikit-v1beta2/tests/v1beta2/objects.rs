//! Conditions, relations and names.

use capikit_meta::{Condition, Time};
use capikit_v1beta2::{
    Cluster, ClusterResourceSet, Machine, MachinePool, annotations,
    conditions::{HasConditions, types::READY},
    labels,
    relations::{self, Key},
    secrets::Purpose,
};
use k8s_openapi::api::core::v1::{Node, Secret};
use kube_core::DynamicObject;
use serde_json::{Value, json};

use crate::support::typed;

#[test]
fn the_transition_time_moves_only_with_the_status() {
    let mut machine: Machine = typed(json!({"metadata": {"generation": 1}}));
    assert_eq!((machine.remove_condition(READY), &machine.status), (None, &None));
    for (status, reason, second, changed, since) in
        [("False", "A", 1, true, 1), ("False", "A", 2, false, 1), ("False", "B", 3, true, 1), ("True", "B", 4, true, 4)]
    {
        let condition: Condition = typed(json!({"type": READY, "status": status, "reason": reason}));
        let now: Time = format!("2026-01-01T00:00:0{second}.7Z").parse().unwrap();
        assert_eq!(machine.set_condition(condition, now), changed);
        let [set] = machine.conditions() else { panic!("{machine:?}") };
        assert_eq!(set.last_transition_time.to_string(), format!("2026-01-01T00:00:0{since}Z"));
        assert_eq!((&*set.reason, machine.is_condition_true(READY)), (reason, status == "True"));
    }

    assert!(machine.is_condition_current(READY));
    machine.metadata.generation = Some(2);
    assert!(!machine.is_condition_current(READY));
    assert!(machine.remove_condition(READY).is_some());
    assert!(!machine.is_condition_true(READY) && !machine.is_condition_false(READY));
}

#[test]
fn a_pause_comes_from_the_cluster_or_the_object() {
    let cluster = |paused: bool| typed::<Cluster>(json!({"spec": {"paused": paused}}));
    let marked: Secret = typed(json!({"metadata": {"annotations": {annotations::PAUSED: ""}}}));
    assert!(relations::is_paused(&cluster(true), &Secret::default()));
    assert!(relations::is_paused(&cluster(false), &marked) && relations::is_paused(None, &marked));
    assert!(!relations::is_paused(&cluster(false), &Secret::default()));
}

#[test]
fn owners_match_by_group_and_kind_at_any_version() {
    let owner = |api_version, kind, name| json!({"apiVersion": api_version, "kind": kind, "name": name, "uid": "1"});
    let owners = [
        owner("postgresql.cnpg.io/v1", "Cluster", "database"),
        owner("cluster.x-k8s.io/v1alpha4", "Cluster", "edge"),
        owner("cluster.x-k8s.io/v1beta2", "MachinePool", "pool"),
    ];
    let secret: Secret = typed(json!({"metadata": {"namespace": "prod", "ownerReferences": owners}}));
    assert_eq!(relations::cluster_of(&secret), Some(Key::new(Some("prod"), "edge")));
    assert_eq!(relations::owner::<MachinePool>(&secret), Some(Key::new(Some("prod"), "pool")));
    assert_eq!(relations::owner::<Machine>(&secret), None);
}

#[test]
fn the_spec_names_the_cluster_before_the_label() {
    let metadata = json!({"labels": {labels::CLUSTER_NAME: "label", labels::CONTROL_PLANE: ""}});
    for (declared, name) in [("spec", "spec"), ("", "label")] {
        let object = json!({"metadata": metadata, "spec": {"clusterName": declared}});
        let (machine, untyped): (Machine, DynamicObject) = (typed(object.clone()), typed(object));
        assert_eq!(relations::cluster_of(&machine).unwrap().name, name);
        assert_eq!(relations::cluster_of(&untyped).unwrap().name, name);
        assert!(relations::is_control_plane(&machine));
    }
    assert_eq!(relations::cluster_of(&Machine::default()), None);
}

#[test]
fn each_spelling_leads_from_a_node_to_its_machine() {
    let machine_of = |annotations: Value| {
        let node: Node = typed(json!({"metadata": {"annotations": annotations}}));
        relations::machine_of(&node).map(|key| key.map(|key| key.to_string()))
    };
    for (annotations, key) in [
        (json!({annotations::MACHINE: "a", annotations::CLUSTER_NAMESPACE: "n", "machine": "old/b"}), Some("n/a")),
        (json!({annotations::MACHINE: "", "cluster.k8s.io/machine": "n/a"}), Some("n/a")),
        (json!({"machine": "a"}), Some("a")),
        (json!({}), None),
    ] {
        assert_eq!(machine_of(annotations).unwrap().as_deref(), key);
    }
    for value in ["a/b/c", "/a", "a/"] {
        assert_eq!(machine_of(json!({"machine": value})).unwrap_err().path.to_string(), "metadata.annotations.machine");
    }
}

#[test]
fn a_resource_set_selects_live_clusters_of_its_namespace() {
    let selects = |selector: &Value, mut metadata: Value| {
        metadata["labels"] = json!({"cni": "a"});
        typed::<ClusterResourceSet>(json!({"spec": {"clusterSelector": selector}}))
            .selects(&typed(json!({"metadata": metadata})))
    };
    let matching = json!({"matchLabels": {"cni": "a"}});
    assert!(selects(&matching, json!({})));
    assert!(!selects(&matching, json!({"namespace": "other"})));
    assert!(!selects(&matching, json!({"deletionTimestamp": "2026-01-01T00:00:00Z"})));
    let malformed = json!({"matchExpressions": [{"key": "x", "operator": "Near"}]});
    for selector in [json!({}), json!({"matchLabels": {"cni": "b"}}), malformed] {
        assert!(!selects(&selector, json!({})), "{selector}");
    }
}

#[test]
fn the_name_of_a_secret_splits_again() {
    let name = Purpose::ApiServerEtcdClient.secret_name("my-ca");
    assert_eq!(name, "my-ca-apiserver-etcd-client");
    assert_eq!(Purpose::split(&name), Some(("my-ca", Purpose::ApiServerEtcdClient)));
    assert_eq!((Purpose::split("-ca"), Purpose::split("africa")), (None, None));
}
