//! The inputs that the tests of several crates share, as JSON values, and ways to look into the results.
//!
//! This crate knows no kind's Rust type and starts no server, so any crate's tests can use it and stay quick to build.

#![allow(clippy::unwrap_used, reason = "helpers of tests fail by panicking")]

pub mod placements;

use std::{
    fs::File,
    io::{BufRead, BufReader},
    path::Path,
};

use capikit_meta::convert::CONVERSION_DATA;
use serde_json::{Value, json};

/// The annotation that pauses an object.
pub const PAUSED: &str = "cluster.x-k8s.io/paused";

/// An object called `a` in the namespace `fleet`. The `body` brings its `spec` and `status`, and may add metadata.
pub fn object(api_version: &str, kind: &str, mut body: Value) -> Value {
    body["apiVersion"] = json!(api_version);
    body["kind"] = json!(kind);
    body["metadata"]["name"] = json!("a");
    body["metadata"]["namespace"] = json!("fleet");
    body
}

/// A MachinePool in the experimental group, where the kind was before it moved to `cluster.x-k8s.io`.
pub fn old_pool(name: &str, paused: bool) -> Value {
    let infrastructure =
        json!({"apiVersion": "exp.infrastructure.cluster.x-k8s.io/v1alpha3", "kind": "Pool", "name": name});
    let machine =
        json!({"clusterName": "c", "bootstrap": {"dataSecretName": "s"}, "infrastructureRef": infrastructure});
    let annotations = if paused { json!({PAUSED: "by its owner"}) } else { json!({}) };
    json!({
        "apiVersion": "exp.cluster.x-k8s.io/v1alpha3",
        "kind": "MachinePool",
        "metadata": {"name": name, "annotations": annotations, "finalizers": ["machinepool.exp.cluster.x-k8s.io"]},
        "spec": {"clusterName": "c", "template": {"spec": machine}},
    })
}

/// The cases in a gzipped file of JSON lines under testdata/.
pub fn recorded_cases(name: &str) -> Vec<Value> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../testdata/{name}.jsonl.gz"));
    let lines = BufReader::new(flate2::read::GzDecoder::new(File::open(path).unwrap())).lines();
    lines.map(|line| line.unwrap().parse().unwrap()).collect()
}

/// The content of the conversion-data annotation.
pub fn saved(object: &Value) -> Option<Value> {
    object["metadata"]["annotations"][CONVERSION_DATA].as_str().map(|json| json.parse().unwrap())
}

/// Every scalar and every empty list or map, by its JSON pointer.
pub fn leaves(value: &Value) -> Vec<(String, &Value)> {
    let children: Vec<_> = match value {
        Value::Object(entries) => entries.iter().map(|(key, child)| (key.replace('/', "~1"), child)).collect(),
        Value::Array(items) => items.iter().enumerate().map(|(index, child)| (index.to_string(), child)).collect(),
        _ => Vec::new(),
    };
    if children.is_empty() {
        return vec![(String::new(), value)];
    }
    let below = |(key, child)| leaves(child).into_iter().map(move |(rest, leaf)| (format!("/{key}{rest}"), leaf));
    children.into_iter().flat_map(below).collect()
}
