//! What the server makes of a cluster's answers.

use std::{
    io::{self, BufRead, BufReader, Write},
    net::TcpListener,
    thread,
};

use serde_json::{Value, json};
use tempfile::NamedTempFile;

use super::{
    cluster, conversion_with_reference, creation,
    harness::{Served, eventually},
};

/// Serves with a cluster that answers each path with a status and a body, or never.
fn served_with(answer: fn(&str) -> Option<(u16, Value)>) -> Served {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let kubeconfig = json!({
        "current-context": "test",
        "contexts": [{"name": "test", "context": {"cluster": "test"}}],
        "clusters": [{"name": "test", "cluster": {"server": format!("http://{}", listener.local_addr().unwrap())}}],
    });
    thread::spawn(move || {
        for stream in listener.incoming().map(Result::unwrap) {
            thread::spawn(move || {
                let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
                match head.first().and_then(|line| answer(line.split(' ').nth(1)?)) {
                    Some((status, body)) => write!(&stream, "HTTP/1.1 {status} -\r\nconnection: close\r\n\r\n{body}"),
                    None => io::copy(&mut &stream, &mut io::sink()).map(drop),
                }
            });
        }
    });
    let file = NamedTempFile::new().unwrap();
    write!(&file, "{kubeconfig}").unwrap();
    Served::start(&["--kubeconfig", file.path().to_str().unwrap()])
}

fn answer(path: &str) -> Option<(u16, Value)> {
    let crd = |group: &str, kind: &str, plural: &str, version: &str| {
        let versions = json!([{"name": version, "served": true, "storage": true}]);
        json!({
            "metadata": {"name": format!("{plural}.{group}"), "labels": {"cluster.x-k8s.io/v1beta2": version}},
            "spec": {"group": group, "names": {"kind": kind, "plural": plural}, "scope": "Namespaced", "versions": versions},
        })
    };
    let failure = |code: u16, message: &str, name: &str| {
        Some((code, json!({"status": "Failure", "code": code, "message": message, "details": {"name": name}})))
    };
    match path.split('?').next()?.rsplit('/').next()? {
        "customresourcedefinitions" if !path.contains("watch=true") => {
            let items = [
                crd("example.com", "Box", "boxes", "v7"),
                crd("cluster.x-k8s.io", "ClusterClass", "clusterclasses", "v1beta2"),
                crd("cluster.x-k8s.io", "Machine", "machines", "v1beta2"),
                crd("cluster.x-k8s.io", "MachineSet", "machinesets", "v1beta2"),
            ];
            Some((200, json!({"metadata": {"resourceVersion": "1"}, "items": items})))
        }
        "customresourcedefinitions" | "slow" | "machines" => None,
        "machinesets" => failure(403, "forbidden", ""),
        "absent" => failure(404, "not found", "absent"),
        "forbidden" => failure(403, "hunter2 is forbidden", "forbidden"),
        _ => failure(404, "no such resource", ""),
    }
}

fn validate_with_class(served: &Served, path: &str, class: &str) -> Value {
    let object = cluster(&json!({"topology": {"classRef": {"name": class}, "version": "v1.34.0"}}));
    served.client.review(path, &creation(&object))
}

fn reference_version(served: &Served) -> Value {
    let response = served.client.review("/convert", &conversion_with_reference());
    response["convertedObjects"][0]["spec"]["infrastructureRef"]["apiVersion"].clone()
}

#[test]
fn references_get_their_versions_from_crds() {
    let served = served_with(answer);
    eventually(|| (served.client.send("GET /readyz", "").0 == 200).then_some(()));
    assert_eq!(reference_version(&served), "example.com/v7");
}

#[test]
fn conversion_does_not_wait_for_a_silent_cluster() {
    let served = served_with(|_| None);
    assert_eq!(reference_version(&served), "example.com/v1beta1");
    assert_eq!(served.client.send("GET /healthz", "").0, 200);
    assert_eq!(served.client.send("GET /readyz", "").0, 503);
}

#[test]
fn a_failed_lookup_is_not_taken_for_a_missing_object() {
    let served = served_with(answer);
    let response = validate_with_class(&served, "/validate", "absent");
    assert_eq!(response["allowed"], true, "{response}");

    for (path, class, cause) in [
        ("/validate", "forbidden", "hunter2 is forbidden"),
        ("/validate", "unserved", "no such resource"),
        ("/validate?timeout=1s", "slow", "the API server did not answer in time"),
    ] {
        let response = validate_with_class(&served, path, class);
        let message = response["status"]["message"].as_str().unwrap();
        assert_eq!(response["allowed"], false);
        assert!(message.contains(&format!("ClusterClass default/{class}")) && message.contains(cause), "{message}");
    }
    assert!(served.client.has_metric("lookup_failures_total 3"));
    assert!(!served.log().contains("hunter2"));
}

#[test]
fn a_read_that_only_a_warning_needs_denies_nothing() {
    let served = served_with(answer);
    let response = validate_with_class(&served, "/validate", "absent");
    let gap =
        "warnings may be missing: the webhook has yet to read all of ClusterClass, Machine, MachineSet [unchecked]";
    assert_eq!((&response["allowed"], &response["warnings"][0]), (&json!(true), &json!(gap)));
    assert!(served.client.has_metric("cluster_reads_total 1"));
}
