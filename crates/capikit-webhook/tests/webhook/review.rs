//! The ConversionReview handler.

use capikit_scheme::Scheme;
use capikit_webhook::ConversionHandler;
use serde_json::{Value, json};

fn object(kind: &str, version: &str, body: Value) -> Value {
    capikit_testdata::object(&format!("cluster.x-k8s.io/{version}"), kind, body)
}

fn answer(desired: &str, objects: &[&Value]) -> Value {
    let request = json!({"uid": "u\"1", "desiredAPIVersion": desired, "objects": objects});
    let review = json!({"apiVersion": "apiextensions.k8s.io/v1", "kind": "ConversionReview", "request": request});
    let answer = ConversionHandler::new(Scheme::cluster_api()).handle(review.to_string().as_bytes()).unwrap();
    let answer: Value = serde_json::from_slice(&answer).unwrap();
    assert_eq!([&answer["apiVersion"], &answer["kind"]], [&review["apiVersion"], &review["kind"]]);
    assert_eq!(answer["response"]["uid"], "u\"1");
    answer["response"].clone()
}

#[test]
fn objects_of_any_version_convert_in_order_with_their_metadata() {
    let metadata = json!({"managedFields": [{"manager": "m", "fieldsV1": {"f:spec": {}}}], "future": 1});
    let [old, new] = ["v1alpha3", "v1beta2"].map(|version| object("Machine", version, json!({"metadata": metadata})));
    let response = answer("cluster.x-k8s.io/v1beta2", &[&old, &new]);
    assert_eq!(response["result"], json!({"status": "Success"}));
    assert_eq!(response["convertedObjects"], json!([new, new]));
}

#[test]
fn one_bad_object_fails_the_review_and_is_named() {
    let good = object("Machine", "v1beta1", json!({}));
    let bad = object("Machine", "v1beta1", json!({"spec": {"taints": [{"key": 7}]}}));
    let response = answer("cluster.x-k8s.io/v1beta2", &[&good, &bad]);
    let message = "Machine fleet/a: spec.taints[0].key: expected a string, found an integer";
    assert_eq!(response["result"], json!({"status": "Failure", "message": message}));
    assert_eq!(response.get("convertedObjects"), None);
}

#[test]
fn no_review_crosses_groups() {
    let mut pool = object("MachinePool", "v1alpha3", json!({}));
    assert_eq!(answer("exp.cluster.x-k8s.io/v1alpha3", &[&pool])["result"]["status"], "Failure");
    pool["apiVersion"] = json!("exp.cluster.x-k8s.io/v1alpha3");
    assert_eq!(answer("cluster.x-k8s.io/v1beta2", &[&pool])["result"]["status"], "Failure");
}

#[test]
fn what_is_no_review_is_a_bad_request() {
    let handler = ConversionHandler::new(Scheme::cluster_api());
    for body in [&b""[..], b"\xff", b"{}", br#"{"apiVersion": "apiextensions.k8s.io/v1", "kind": "ConversionReview"}"#]
    {
        assert!(handler.handle(body).unwrap_err().to_string().starts_with("not a review: "));
    }
}
