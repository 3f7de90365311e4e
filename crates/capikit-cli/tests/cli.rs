//! The `capikit` binary, as a user runs it.

#![allow(clippy::unwrap_used, reason = "helpers of tests fail by panicking")]

use std::{
    io::Write,
    process::{Command, Stdio},
};

const SAMPLE: &str = "testdata/samples/cluster-v1beta1.yaml";

struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

fn capikit(arguments: &[&str], stdin: &str) -> Run {
    let mut child = Command::new(env!("CARGO_BIN_EXE_capikit"))
        .args(arguments)
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // A command that does not read its input may have ended already.
    let _ = child.stdin.take().unwrap().write_all(stdin.as_bytes());
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code().unwrap(), stdout, stderr }
}

#[test]
fn convert_writes_the_result_and_lists_losses() {
    let run = capikit(&["convert", SAMPLE], "");
    assert_eq!(run.status, 0);
    assert!(run.stdout.contains("nodeDrainTimeoutSeconds: 600\n"));
    assert!(run.stdout.contains("# Kinds of other projects pass through.\n"));
    assert!(run.stderr.starts_with(&format!("{SAMPLE}:35:7: lost: KubeadmControlPlane edge: ")), "{}", run.stderr);

    let again = capikit(&["convert", "-"], &run.stdout);
    assert_eq!(again.stdout, run.stdout);
    assert_eq!(capikit(&["convert", "--to", "v1alpha4", "-o", "json", SAMPLE], "").stdout.lines().count(), 3);
}

#[test]
fn one_bad_object_means_no_output() {
    let bad = "apiVersion: cluster.x-k8s.io/v1beta1\nkind: MachineSet\nmetadata: {name: \"a\\e[2J\"}\nspec:\n  replicas: many\n";
    let run = capikit(&["convert", SAMPLE, "-"], bad);
    assert_eq!((run.status, &*run.stdout), (1, ""));
    let message =
        "<stdin>:5:3: error: MachineSet a\\u{1b}[2J: spec.replicas: expected a 32-bit integer, found a string\n";
    assert!(run.stderr.contains(message), "{}", run.stderr);
}

#[test]
fn wrong_usage_and_unreadable_files_exit_with_2() {
    for (arguments, message) in [
        (&["convert", "missing.yaml"][..], "cannot read missing.yaml"),
        (&["convert", "--to", "v2", SAMPLE], "choose from v1alpha1, v1alpha3, v1alpha4, v1beta1, v1beta2"),
        (&["crds", "--kinds", "Pod"], "there is no kind Pod"),
        (&["crds", "--webhook-service", "capikit"], "expected NAMESPACE/NAME"),
        (&["crds", "--webhook-url", "https://127.0.0.1", "--ca-bundle", SAMPLE], "holds no certificate"),
    ] {
        let run = capikit(arguments, "");
        assert_eq!((run.status, &*run.stdout), (2, ""), "{arguments:?}");
        assert!(run.stderr.contains(message), "{}", run.stderr);
    }
}

#[test]
fn crds_warn_of_several_versions_without_a_webhook() {
    let arguments = ["crds", "--kinds", "Machine", "--versions", "all", "--webhook-service", "a/b:9443/c"];
    assert!(capikit(&arguments[..5], "").stderr.contains("LOSE DATA"));

    let run = capikit(&arguments, "");
    assert_eq!(run.stderr, "");
    assert!(run.stdout.contains("name: b\n          namespace: a\n          path: /c\n          port: 9443\n"));
}

#[test]
fn review_answers_a_review_and_refuses_anything_else() {
    let review = r#"{"apiVersion": "apiextensions.k8s.io/v1", "kind": "ConversionReview",
        "request": {"uid": "1", "desiredAPIVersion": "cluster.x-k8s.io/v1beta2", "objects": []}}"#;
    let run = capikit(&["review"], review);
    assert!(run.stdout.ends_with("{\"status\":\"Success\"},\"convertedObjects\":[]}}\n"));
    assert_eq!((run.status, capikit(&["review"], "{}").status), (0, 1));
}
