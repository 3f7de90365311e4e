//! Reading, writing and checking typed objects.

use capikit_meta::from_json;
use capikit_testdata::object;
use capikit_v1beta2 as v1beta2;
use garde::Validate;
use serde_json::{Value, json};

use crate::support::typed;

#[test]
fn reading_tolerates_null_unknown_fields_and_new_values() {
    let machine = json!({
        "metadata": {"labels": {"empty": null}, "creationTimestamp": null},
        "spec": {"clusterName": null, "bootstrap": null, "taints": null, "readinessGates": [null], "future": [1]},
        "status": {"phase": "Hibernating", "conditions": [{"type": "Ready", "lastTransitionTime": null}]},
    });
    let machine: v1beta2::Machine = serde_json::from_value(machine).unwrap();
    assert_eq!(machine.metadata.labels.unwrap()["empty"], "");
    assert_eq!(machine.spec.readiness_gates.len(), 1);
    assert_eq!(machine.status.unwrap().phase.unwrap().as_str(), "Hibernating");
    assert_eq!(from_json::<v1beta2::Cluster>("{}").unwrap(), v1beta2::Cluster::default());
}

#[test]
fn another_version_or_kind_is_not_read_as_this_one() {
    let error = from_json::<v1beta2::Machine>(r#"{"apiVersion": "cluster.x-k8s.io/v1beta1"}"#).unwrap_err();
    assert_eq!(error.to_string(), "apiVersion: expected cluster.x-k8s.io/v1beta2, found cluster.x-k8s.io/v1beta1");
    assert!(from_json::<v1beta2::Machine>(r#"{"kind": "MachineSet"}"#).is_err());
}

#[test]
fn writing_drops_what_the_schema_would_refuse_and_keeps_what_means_something() {
    let config = |body| object("bootstrap.cluster.x-k8s.io/v1beta2", "KubeadmConfig", body);
    let noisy = json!({
        "files": [],
        "format": "",
        "clusterConfiguration": {"dns": {}, "certificatesDir": ""},
        "joinConfiguration": {"controlPlane": {}, "nodeRegistration": {"taints": []}},
        "verbosity": 0,
    });
    let read: v1beta2::KubeadmConfig = typed(config(json!({"spec": noisy, "status": {"initialization": {}}})));
    let clean = json!({"joinConfiguration": {"controlPlane": {}, "nodeRegistration": {"taints": []}}, "verbosity": 0});
    assert_eq!(json!(read), config(json!({"spec": clean})));
}

#[test]
fn garde_checks_bounds_at_every_depth() {
    let gate = json!({"conditionType": "Synced"});
    let template = json!({"apiVersion": "example.com/v1", "kind": "Template", "name": "a"});
    let mut class = json!({"spec": {
        "availabilityGates": [gate],
        "infrastructure": {"templateRef": template},
        "controlPlane": {"templateRef": template},
        "kubernetesVersions": ["\u{fc}".repeat(256)],
        "variables": [{"name": "a", "schema": {"openAPIV3Schema": {"properties": {"b": {"items": {"type": "string"}}}}}}],
    }});
    let problems = |class: &Value| {
        let report = serde_json::from_value::<v1beta2::ClusterClass>(class.clone()).unwrap().validate().err();
        Vec::from_iter(report.iter().flat_map(|report| report.iter().map(|(path, _)| path.to_string())))
    };
    assert_eq!(problems(&class), [""; 0]);

    class["spec"]["availabilityGates"] = json!([gate, gate]);
    class["spec"]["controlPlane"]["templateRef"]["kind"] = json!("no kind");
    class["spec"]["controlPlane"]["deletion"] = json!({"nodeDrainTimeoutSeconds": -1});
    class["spec"]["kubernetesVersions"][0] = json!("v".repeat(257));
    class["spec"]["variables"][0]["schema"]["openAPIV3Schema"]["properties"]["b"]["items"]["type"] = json!("text");
    let mut found = problems(&class);
    found.sort();
    assert_eq!(
        found,
        [
            "spec.availability_gates",
            "spec.control_plane.deletion.node_drain_timeout_seconds",
            "spec.control_plane.template_ref.kind",
            "spec.kubernetes_versions[0]",
            "spec.variables[0].schema.open_api_v3_schema.properties.b.items.r#type",
        ]
    );
}
