//! Strategic-merge patches, of our own kinds and of those of CRDs.

use capikit_validate::Validator;
use serde_json::{Value, json};

use crate::{custom, support::summarize};

fn deployment_patch(version: &str, spec: Value) -> Vec<String> {
    let api_version = format!("cluster.x-k8s.io/{version}");
    let patch =
        json!({"apiVersion": api_version, "kind": "MachineDeployment", "metadata": {"name": ".*"}, "spec": spec});
    summarize(&Validator::cluster_api().validate_patch(&patch).unwrap())
}

#[test]
fn a_patch_needs_nothing_that_its_base_could_supply() {
    let gates = json!([{"$patch": "replace"}, {"conditionType": "A", "$patch": "delete"}, {}]);
    let machine =
        json!({"readinessGates": gates, "$setElementOrder/readinessGates": [], "deletion": {}, "version": "1"});
    let spec =
        json!({"$retainKeys": ["a"], "gone": null, "rollout": {"$patch": "delete"}, "template": {"spec": machine}});
    assert_eq!(deployment_patch("v1beta2", spec), [""; 0]);
}

#[test]
fn the_fields_that_a_patch_sets_are_checked() {
    let spec = json!({"replicas": "two", "pause": true, "clusterName": "a".repeat(64), "deletion": {"order": "Any"}});
    assert_eq!(
        deployment_patch("v1beta2", spec),
        [
            "error machinedeployment/schema-unknown-field spec.pause",
            "error machinedeployment/schema-max-length spec.clusterName",
            "error machinedeployment/schema-enum spec.deletion.order",
            "error machinedeployment/schema-type spec.replicas",
        ]
    );
    assert_eq!(deployment_patch("v9", json!({})), ["error machinedeployment/api-version apiVersion"]);
}

#[test]
fn a_patch_for_a_custom_kind_meets_no_rule_about_the_whole() {
    let list = json!({"type": "array", "items": {"type": "string", "pattern": "^a"}, "minItems": 3});
    let validator = custom::validator([custom::crd(json!({
        "type": "object",
        "properties": {"list": list, "size": {"type": "integer"}},
        "oneOf": [{"required": ["size"]}],
        "x-kubernetes-validations": [{"rule": "has(self.size)"}],
    }))]);
    let found = validator.validate_patch(&custom::object(json!({"list": [{"$patch": "replace"}, "b"]}))).unwrap();
    assert_eq!(summarize(&found), ["error box/schema-pattern spec.list[1]"]);
}
