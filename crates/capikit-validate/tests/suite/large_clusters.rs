//! The rules that compare an object with all others of its cluster.

use std::sync::Arc;

use capikit_validate::{Lookup, Objects, Query};
use serde_json::{Value, json};

use crate::support::findings;

fn control_plane_machine(number: usize, version: &str) -> Value {
    json!({
        "apiVersion": "cluster.x-k8s.io/v1beta2",
        "kind": "Machine",
        "metadata": {"name": format!("m{number:02}"), "labels": {"cluster.x-k8s.io/control-plane": ""}},
        "spec": {
            "clusterName": "edge",
            "version": version,
            "bootstrap": {"dataSecretName": "join"},
            "infrastructureRef": {"apiGroup": "a.test", "kind": "Box", "name": "b"},
        },
    })
}

#[test]
fn a_warning_names_ten_peers_and_counts_the_rest_without_the_object_itself() {
    let names = |stored: usize, updated| {
        let existing = Vec::from_iter((0..stored).map(|number| control_plane_machine(number, "v1.30.0")));
        let found = findings(&control_plane_machine(updated, "v1.33.0"), None, &existing);
        Vec::from_iter(found.iter().map(|one| one.message.split_once("there is ").unwrap().1.replace("Machine ", "")))
    };
    assert_eq!(names(1, 0), [""; 0]);
    assert_eq!(names(11, 3), ["m00, m01, m02, m04, m05, m06, m07, m08, m09, m10"]);
    assert_eq!(names(30, 0), ["m01, m02, m03, m04, m05, m06, m07, m08, m09, m10 and 19 more"]);
    assert_eq!(names(30, 25), ["m00, m01, m02, m03, m04, m05, m06, m07, m08, m09 and 19 more"]);
    assert_eq!(names(30, 99), ["m00, m01, m02, m03, m04, m05, m06, m07, m08, m09 and 20 more"]);
}

#[test]
fn objects_keep_a_selection_until_one_is_inserted() {
    let select = |objects: &Objects| objects.select("cluster.x-k8s.io", "Machine", Query::InCluster("default", "edge"));
    let mut objects = Objects::from_iter([control_plane_machine(0, "v1.33.0")]);
    let earlier = objects.clone();
    assert!(Arc::ptr_eq(&select(&objects), &select(&objects)));

    objects.insert(control_plane_machine(1, "v1.33.0"));
    assert_eq!([&earlier, &objects].map(|objects| select(objects).objects().len()), [1, 2]);
}
