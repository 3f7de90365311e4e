//! What the snapshots of `render` cannot show: large fleets, pipes, secrets, and the README.

use std::{
    fs,
    io::{BufRead, BufReader},
    process::Stdio,
};

use capikit_manifest::Manifest;
use serde_json::Value;
use tempfile::TempDir;

use crate::{Run, capikit, command};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const FLEET: &str = "testdata/samples/fleet";

/// A Cluster of the sample's class, with these variables.
fn cluster(name: &str, variables: &str) -> String {
    format!(
        "---\napiVersion: cluster.x-k8s.io/v1beta2\nkind: Cluster\nmetadata: {{name: {name}, namespace: fleet}}\n\
         spec: {{topology: {{classRef: {{name: metal}}, version: v1.34.1, variables: [{variables}]}}}}\n"
    )
}

fn clusters(count: usize, region: &str) -> String {
    (0..count).map(|number| cluster(&format!("c{number}"), &format!("{{name: region, value: {region}}}"))).collect()
}

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn the_readme_and_the_manual_show_the_real_output() {
    let arguments = format!("render --cluster edge --explain {FLEET}");
    let Run { stderr, .. } = capikit(&Vec::from_iter(arguments.split(' ')), "");
    for page in [include_str!("../../../../README.md"), include_str!("../../../../docs/render.md")] {
        assert!(page.contains(&format!(" {arguments} > edge.yaml\n{stderr}```")), "{stderr}");
    }
}

#[test]
fn yaml_and_json_hold_the_same_objects() {
    // Each of these would be read as something else without its quotes.
    let input: String = ["no", "0o17", "1e3", "~", "2001-01-01", "a: b"]
        .iter()
        .zip(0..)
        .map(|(text, n)| {
            cluster(&format!("c{n}"), &format!("{{name: region, value: north}}, {{name: registry, value: '{text}'}}"))
        })
        .collect();
    let [yaml, json] = ["yaml", "json"].map(|format| capikit(&["render", "--with", FLEET, "-o", format, "-"], &input));
    let manifest = Manifest::parse(yaml.stdout.as_bytes()).unwrap();

    assert!(json.stdout.contains("\"0o17\""), "{}", json.stderr);
    assert_eq!(Vec::from_iter(manifest.objects().map(|object| object.to_value())), json_lines(&json.stdout));
}

#[test]
fn a_large_fleet_keeps_its_order_and_a_shared_fault_is_reported_once() {
    let run = capikit(&["render", "--with", FLEET, "-o", "json", "-"], &clusters(300, "west"));
    let objects = json_lines(&run.stdout);
    let names = objects.iter().filter(|object| object["kind"] == "Cluster").map(|object| &object["metadata"]["name"]);

    assert!(names.cloned().eq((0..300).map(|number| Value::from(format!("c{number}")))));
    assert_eq!((run.status, run.stderr.matches("error[").count()), (1, 1), "{:.2000}", run.stderr);
    assert!(run.stderr.contains("likewise in 299 more Clusters: fleet/c1, "), "{}", run.stderr);
    assert!(run.stderr.ends_with("for 300 Clusters; 300 Clusters with errors\n"), "{}", run.stderr);
}

#[test]
fn a_closed_pipe_stops_the_work() {
    let directory = TempDir::new().unwrap();
    let path = directory.path().join("clusters.yaml");
    // The last Cluster would be reported if it were reached.
    fs::write(&path, clusters(300, "north") + &cluster("last", "")).unwrap();
    let mut command = command(ROOT.as_ref(), &["render", "--with", FLEET, path.to_str().unwrap()]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();

    assert_eq!(BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap(), "---");
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &*String::from_utf8_lossy(&output.stderr)), (Some(0), ""));
}

#[test]
fn findings_and_explanations_show_no_value_of_a_variable() {
    let input = cluster("a", "{name: region, value: hunter2.}, {name: registry, value: hunter2}");
    let render = capikit(&["render", "--with", FLEET, "--explain", "-"], &input);
    let validate = capikit(&["validate", "--with", FLEET, "-o", "json", "-"], &input);

    assert!(render.stdout.contains("hunter2/kubernetes"));
    for said in [render.stderr, validate.stdout] {
        assert!(said.contains("schema-enum") && !said.contains("hunter2"), "{said}");
    }
}

#[test]
fn default_renders_nothing() {
    let run = capikit(&["default", "--with", FLEET, "-"], &clusters(1, "west"));
    assert_eq!((run.status, &*run.stderr), (0, ""));
}
