//! The stage that every kind has, and what findings show.

use capikit_validate::{Objects, Validator};
use serde_json::{Value, json};

use crate::support::{findings, summary};

fn machine(version: &str, changes: Value) -> Value {
    let reference = match version {
        "v1beta2" => json!({"apiGroup": "example.com", "kind": "Host", "name": "a"}),
        _ => json!({"apiVersion": "example.com/v1", "kind": "Host", "name": "a"}),
    };
    let mut spec = json!({"clusterName": "c", "bootstrap": {"dataSecretName": "s"}, "infrastructureRef": reference});
    spec.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    json!({"apiVersion": format!("cluster.x-k8s.io/{version}"), "kind": "Machine", "metadata": {"name": "a"}, "spec": spec})
}

fn config(version: &str, spec: Value) -> Value {
    let api_version = format!("bootstrap.cluster.x-k8s.io/{version}");
    json!({"apiVersion": api_version, "kind": "KubeadmConfig", "metadata": {"name": "a"}, "spec": spec})
}

#[test]
fn an_unknown_field_says_where_it_belongs() {
    let old_reference = json!({"apiVersion": "example.com/v1", "apiGroup": "example.com", "kind": "Host", "name": "a"});
    let networking = json!({"clusterConfiguration": {"networking": {"dnsDomain": "a"}}});
    let flags = json!({"clusterConfiguration": {"scheduler": {"extraArgs": {"v": "4"}}}});
    for (object, advice) in [
        (
            machine("v1beta2", json!({"nodeDrainTimeout": "5m"})),
            "this v1beta1 field is now deletion.nodeDrainTimeoutSeconds",
        ),
        (machine("v1beta2", json!({"infrastructureRef": old_reference})), "this v1beta1 field is now apiGroup"),
        (machine("v1beta2", json!({"providerId": "a"})), "did you mean providerID?"),
        (machine("v1beta2", json!({"dataSecretName": "a"})), "did you mean spec.bootstrap.dataSecretName?"),
        (machine("v1beta1", json!({"minReadySeconds": 1})), "it came with v1beta2, so convert the object first"),
        (config("v1beta2", networking), "remove it, because kubeadm now always gets this from the Cluster"),
        (config("v1beta2", flags), "must be a list, and is an object; this is how v1beta1 has it"),
    ] {
        let found = findings(&object, None, &[]);
        assert!(found.len() == 1 && found[0].message.contains(advice), "{found:?}");
    }
}

#[test]
fn faults_of_every_stage_come_at_once() {
    let object = machine("v1beta1", json!({"providerID": 7, "nodeDrainTimeout": "soon", "version": "1.x", "extra": 1}));
    assert_eq!(
        summary(&object, None, &[]),
        [
            "error machine/schema-type spec.providerID",
            "error machine/schema-unknown-field spec.extra",
            "error machine/undecodable spec.nodeDrainTimeout",
            "error machine/version-format spec.version",
        ]
    );
}

#[test]
fn findings_on_an_older_version_carry_the_path_that_was_written() {
    let spec = json!({"clusterName": "c", "selector": {"matchLabels": {"a": "b"}}, "nodeStartupTimeout": "10s"});
    let check = json!({"apiVersion": "cluster.x-k8s.io/v1beta1", "kind": "MachineHealthCheck", "metadata": {"name": "a"}, "spec": spec});
    let found = findings(&check, None, &[]);
    assert_eq!((found[0].path.to_string(), &found[0].value), ("spec.nodeStartupTimeout".into(), &Some(json!("10s"))));
}

#[test]
fn an_older_version_is_defaulted_in_its_own_terms() {
    let admission =
        Validator::cluster_api().admit(&machine("v1beta1", json!({"version": "1.34.1"})), None, &Objects::default());
    let mut expected = machine("v1beta1", json!({"version": "v1.34.1", "nodeDeletionTimeout": "10s"}));
    expected["metadata"]["labels"] = json!({"cluster.x-k8s.io/cluster-name": "c"});
    assert_eq!(admission.unwrap().defaulted, Some(expected));
}

#[test]
fn versions_that_are_gone_warn_and_ones_that_never_were_are_errors() {
    assert_eq!(summary(&machine("v1alpha4", json!({})), None, &[]), ["warning machine/api-version apiVersion"]);
    assert_eq!(summary(&machine("v1", json!({})), None, &[]), ["error machine/api-version apiVersion"]);
}

#[test]
fn other_kinds_are_not_passed_as_valid() {
    for other in [
        json!({"apiVersion": "v1", "kind": "Secret"}),
        json!({"apiVersion": "example.com/v1", "kind": "Machine"}),
        json!(7),
    ] {
        assert!(Validator::cluster_api().validate_create(&other, &Objects::default()).is_err());
    }
}

#[test]
fn findings_show_no_secret() {
    let secret = "hunter2".repeat(2000);
    let spec = json!({
        "files": [{"path": "/a", "content": secret}],
        "users": [{"name": "a", "passwd": &secret[..700], "password": "hunter2"}],
        "initConfiguration": {"bootstrapTokens": [{"token": "hunter2"}]},
    });
    let found = findings(&config("v1beta2", spec), None, &[]);
    assert_eq!(found.len(), 4, "{found:?}");
    assert!(!json!(found).to_string().contains("hunter2"));
}

#[test]
fn any_shape_of_body_gets_findings_and_no_panic() {
    for body in [json!(7), json!("a"), json!([{}]), json!({"a": [null]}), Value::Null] {
        for key in ["metadata", "spec"] {
            let mut object = machine("v1beta2", json!({}));
            object[key] = body.clone();
            assert!(findings(&object, Some(&body), &[]).iter().any(|finding| finding.is_error()), "{object}");
        }
    }
}
