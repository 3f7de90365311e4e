//! AdmissionReviews, through `capikit review`.

use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::{Value, json};

use crate::capikit;

const FLEET: &str = "testdata/samples/managed-cluster.yaml";

fn review(options: &[&str], mut request: Value) -> Value {
    request["uid"] = "7".into();
    let review = json!({"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "request": request});
    let run = capikit(&[&["review"], options].concat(), &review.to_string());
    assert_eq!(run.status, 0, "{}", run.stderr);
    let answer: Value = run.stdout.parse().unwrap();
    assert_eq!((&answer["kind"], &answer["response"]["uid"]), (&review["kind"], &json!("7")));
    answer["response"].clone()
}

fn creation(object: &Value) -> Value {
    json!({"operation": "CREATE", "namespace": "fleet", "object": object})
}

fn machine(spec: Value) -> Value {
    let mut machine = json!({
        "apiVersion": "cluster.x-k8s.io/v1beta1",
        "kind": "Machine",
        "metadata": {"generateName": "edge-", "creationTimestamp": null},
        "spec": spec,
        "status": {"phase": "Pending"},
    });
    machine["spec"]["clusterName"] = "edge".into();
    machine["spec"]["bootstrap"] = json!({"dataSecretName": ""});
    machine["spec"]["infrastructureRef"] = json!({"apiVersion": "example.com/v1", "kind": "Vm", "name": "a"});
    machine
}

#[test]
fn the_patch_holds_the_defaults_and_nothing_else() {
    let mut object =
        machine(json!({"version": "1.29.1", "nodeDrainTimeout": "90.5s", "future": 1, "providerID": null}));
    let response = review(&["--only", "mutate"], creation(&object));
    assert_eq!((&response["allowed"], &response["patchType"]), (&json!(true), &json!("JSONPatch")));

    let patch = BASE64_STANDARD.decode(response["patch"].as_str().unwrap()).unwrap();
    let mut expected = object.clone();
    json_patch::patch(&mut object, &serde_json::from_slice::<json_patch::Patch>(&patch).unwrap()).unwrap();
    expected["metadata"]["labels"] = json!({"cluster.x-k8s.io/cluster-name": "edge"});
    expected["spec"]["version"] = "v1.29.1".into();
    expected["spec"]["nodeDeletionTimeout"] = "10s".into();
    assert_eq!(object, expected);
    assert_eq!(review(&["--only", "mutate"], creation(&object)), json!({"uid": "7", "allowed": true}));
}

#[test]
fn related_objects_are_found_in_the_namespace_of_the_request() {
    let request = creation(&machine(json!({"version": "v1.33.4"})));
    let response = review(&["--with", FLEET], request.clone());
    assert!(response["allowed"] == true && response["patch"].is_string(), "{response}");
    assert!(response["warnings"][0].as_str().unwrap().ends_with("[machine/version-skew]"), "{response}");
    assert_eq!(review(&["--only", "validate"], request), json!({"uid": "7", "allowed": true}));
}

#[test]
fn a_denial_has_a_code_and_names_the_cause() {
    let status = &review(&[], creation(&machine(json!({"version": "latest"}))))["status"];
    assert_eq!([&status["status"], &status["reason"]], ["Failure", "Invalid"]);
    assert!(status["code"] == 422 && status["details"]["causes"][0]["field"] == "spec.version", "{status}");

    let pod = json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "a"}});
    for (request, message) in [
        (creation(&pod), "Pod fleet/a: there are no rules for the kind"),
        (creation(&json!([])), "request.object is not an object"),
        (json!({"operation": "CREATE"}), "request.object is missing"),
        (json!({"operation": "UPDATE", "object": pod}), "request.oldObject is missing"),
    ] {
        let response = review(&[], request);
        assert!(response["allowed"] == false && response["status"]["code"] == 400, "{response}");
        assert!(response["status"]["message"].as_str().unwrap().contains(message), "{response}");
    }
}

#[test]
fn a_broken_object_can_have_its_status_changed_and_be_deleted() {
    let broken = machine(json!({"version": "latest"}));
    let status = json!({"operation": "UPDATE", "subResource": "status", "object": broken, "oldObject": broken});
    for request in [status, json!({"operation": "DELETE", "object": null, "oldObject": broken})] {
        assert_eq!(review(&[], request), json!({"uid": "7", "allowed": true}));
    }
}
