//! The `capikit` binary, as a user runs it.

#![allow(clippy::unwrap_used, reason = "helpers of tests fail by panicking")]

#[path = "cli/admission.rs"]
mod admission;
#[path = "cli/cluster/mod.rs"]
mod cluster;
#[path = "cli/extension.rs"]
mod extension;
#[cfg(unix)]
#[path = "cli/files.rs"]
mod files;
#[cfg(target_os = "linux")]
#[path = "cli/limits.rs"]
mod limits;
#[path = "cli/pivot.rs"]
mod pivot;
#[path = "cli/render.rs"]
mod render;
#[cfg(unix)]
#[path = "cli/scale/mod.rs"]
mod scale;
#[path = "cli/secrets.rs"]
mod secrets;
#[cfg(unix)]
#[path = "cli/serve/mod.rs"]
mod serve;
#[cfg(unix)]
#[path = "cli/snapshots.rs"]
mod snapshots;
#[cfg(unix)]
#[path = "cli/verify.rs"]
mod verify;

use std::{
    io::Write,
    path::Path,
    process::{Command, Stdio},
};

const SAMPLE: &str = "testdata/samples/cluster-v1beta1.yaml";

struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

fn capikit(arguments: &[&str], stdin: &str) -> Run {
    run(command(concat!(env!("CARGO_MANIFEST_DIR"), "/../..").as_ref(), arguments), stdin)
}

fn command(directory: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_capikit"));
    command.args(arguments).current_dir(directory);
    command
}

fn run(mut command: Command, stdin: &str) -> Run {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // A command that does not read its input may have ended already.
    let _ = child.stdin.take().unwrap().write_all(stdin.as_bytes());
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code().unwrap(), stdout, stderr }
}

#[test]
fn the_readme_shows_the_real_output() {
    let (readme, sample) = (include_str!("../../../README.md"), "testdata/samples/machine-v1beta1.yaml");
    let Run { stdout, stderr, .. } = capikit(&["convert", sample], "");
    assert!(readme.contains(&format!("-- convert {sample}\n{stdout}{stderr}```")), "{stdout}{stderr}");
}

#[test]
fn the_manual_shows_the_real_diff() {
    let templates = include_str!("../../../testdata/samples/fleet/templates.yaml").replace("swapoff", "swapon");
    let arguments = ["diff", "--with", "testdata/samples/fleet", "testdata/samples/fleet/templates.yaml", "-"];
    let Run { stdout, .. } = capikit(&arguments, &templates);
    for page in [include_str!("../../../README.md"), include_str!("../../../docs/diff.md")] {
        assert!(page.contains(&format!("$fleet/templates.yaml -\n{stdout}```")), "{stdout}");
    }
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
    let answer: serde_json::Value = run.stdout.strip_suffix('\n').unwrap().parse().unwrap();
    assert_eq!(
        answer["response"],
        serde_json::json!({"uid": "1", "result": {"status": "Success"}, "convertedObjects": []})
    );
    assert_eq!((run.status, capikit(&["review"], "{}").status), (0, 1));
}

const BAD_CONFIG: &str = "\
apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfig
metadata: {name: a}
spec:
  format: yaml
  users: [{passwd: hunter2, name: '', sudo: x}]
---
apiVersion: v1
kind: Secret
";

#[test]
fn validate_shows_each_finding_at_its_line_and_ends_with_a_count() {
    let run = capikit(&["validate", "-"], BAD_CONFIG);
    assert_eq!(run.status, 1);
    let expected = "\
error[kubeadmconfig/schema-enum]: spec.format: must be one of \"cloud-config\", \"ignition\"
 --> <stdin>:5:3, in KubeadmConfig a
5 |   format: yaml
  |   ^^^^^^^^^^^^
";
    assert!(run.stdout.starts_with(expected), "{}", run.stdout);
    assert!(run.stdout.ends_with("\n2 errors and 0 warnings in 1 object; skipped 1 object of other kinds (Secret)\n"));
    assert!(!run.stdout.contains("hunter2"));
}

#[test]
fn validate_prints_one_finding_on_each_line_for_programs() {
    let run = capikit(&["validate", "-o", "json", "-"], BAD_CONFIG);
    let findings: Vec<serde_json::Value> = run.stdout.lines().map(|line| line.parse().unwrap()).collect();
    let first = ["severity", "field", "value", "line"].map(|key| findings[0][key].to_string());
    assert_eq!((findings.len(), first), (2, ["\"error\"", "\"spec.format\"", "\"yaml\"", "5"].map(String::from)));
}

#[test]
fn a_warning_refuses_only_on_request() {
    let cluster = "{apiVersion: cluster.x-k8s.io/v1beta1, kind: Cluster, metadata: {name: a},
        spec: {topology: {class: absent, version: v1.34.1}}}";
    assert_eq!(capikit(&["validate", SAMPLE, "-"], cluster).status, 0);
    assert_eq!(capikit(&["validate", "--deny-warnings", "-"], cluster).status, 1);
    assert_eq!(capikit(&["validate", SAMPLE, "-"], "a: [").status, 1);
}

#[test]
fn old_objects_turn_creates_into_updates() {
    let sample =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../testdata/samples/cluster-v1beta1.yaml"));
    let run = capikit(&["validate", "--old", SAMPLE, "-"], &sample.unwrap().replace("v1.34.1", "v1.36.0"));
    assert!(run.stdout.starts_with("error[kubeadmcontrolplane/version-skip]: spec.version: "), "{}", run.stdout);
}

#[test]
fn default_fills_in_and_keeps_the_order() {
    let set = "apiVersion: addons.cluster.x-k8s.io/v1beta1\nkind: ClusterResourceSet\nspec:\n  clusterSelector: {}\n  resources: []\nmetadata:\n  name: a\n";
    let run = capikit(&["default", "-"], set);
    assert_eq!((run.status, run.stdout), (0, set.replace("[]\n", "[]\n  strategy: ApplyOnce\n")));

    let run = capikit(&["default", "-"], &set.replace("[]", "7"));
    assert_eq!((run.status, &*run.stdout), (1, ""));
}

#[test]
fn plan_prints_a_timeline_or_a_step_on_each_line() {
    let arguments = ["plan", "--to", "1.33.4", "testdata/samples/managed-cluster.yaml", "-o", "json"];
    let timeline = capikit(&arguments[..4], "").stdout;
    assert!(include_str!("../../../docs/versions.md").contains(timeline.trim_end()), "{timeline}");

    let first: serde_json::Value = capikit(&arguments, "").stdout.lines().next().unwrap().parse().unwrap();
    assert_eq!(["kind", "name", "from", "to"].map(|key| &first[key]), ["ControlPlane", "edge", "v1.29.14", "v1.30.12"]);

    let run = capikit(&["plan", "--to", "v1.34.0", arguments[3]], "");
    assert_eq!((run.status, &*run.stdout), (1, ""));
    assert!(run.stderr.contains(":26:3: error: Cluster edge: its class has no v1.34.0"), "{}", run.stderr);
}

#[test]
fn crd_size_measures_our_crds_like_their_files() {
    let own = capikit(&["crd-size", "--kinds", "Machine", "-o", "json"], "").stdout;
    let file = capikit(&["crds", "--kinds", "Machine"], "").stdout + "---\nkind: Pod\n";
    let read = capikit(&["crd-size", "-o", "json", "-"], &file);
    assert_eq!((read.status, &read.stdout, &*read.stderr), (0, &own, "skipped 1 object of other kinds (Pod)\n"));

    let line: serde_json::Value = own.parse().unwrap();
    assert_eq!(line["name"], "machines.cluster.x-k8s.io");
    let bytes = line["bytes"].as_u64().unwrap();
    let status = |budget: u64| capikit(&["crd-size", "--budget", &budget.to_string(), "-"], &file).status;
    assert_eq!([bytes, bytes - 1].map(status), [0, 1]);
}

#[test]
fn crd_size_escapes_names_and_refuses_bad_input() {
    let crd = "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata: {name: \"a\\e\"}\n";
    let table = capikit(&["crd-size", "-"], &format!("{crd}spec: {{versions: [{{name: \"v\\e\"}}]}}")).stdout;
    assert!(table.starts_with("a\\u{1b}: ") && table.contains('█') && !table.contains('\u{1b}'), "{table}");

    for (arguments, status, message) in [
        (&["crd-size", "-"][..], 1, "spec.versions: expected a list"),
        (&["crd-size", SAMPLE], 1, "the input has no CustomResourceDefinition"),
        (&["crd-size", "--no-descriptions", SAMPLE], 2, "cannot be used with"),
    ] {
        let run = capikit(arguments, crd);
        assert_eq!((run.status, &*run.stdout), (status, ""), "{arguments:?}");
        assert!(run.stderr.contains(message), "{}", run.stderr);
    }
}

#[test]
fn crds_warns_of_a_crd_too_large_for_client_side_apply() {
    let bundle = format!("-----BEGIN CERTIFICATE-----\n{}\n-----END CERTIFICATE-----\n", "a".repeat(200_000));
    let options = "crds --kinds Machine --versions all --webhook-service a/b --ca-bundle -";
    let run = capikit(&Vec::from_iter(options.split(' ')), &bundle);
    assert_eq!(run.status, 0);
    assert!(run.stderr.starts_with("WARNING: machines.cluster.x-k8s.io has "), "{}", run.stderr);
    assert!(run.stderr.contains("--server-side") && run.stderr.contains("--max-description"), "{}", run.stderr);
}

#[test]
fn max_description_shortens_descriptions() {
    let crd = |option: &str| capikit(&["crds", "--kinds", "Machine", option], "").stdout;
    let [none, short, full] = [0, 40, 10_000].map(|max| crd(&format!("--max-description={max}")));
    assert!(none.len() < short.len() && short.len() < full.len());
    assert_eq!((none, full), (crd("--no-descriptions"), crd("--output=yaml")));
}

#[test]
fn completions_know_the_options_of_subcommands_in_every_shell() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let run = capikit(&["completions", shell], "");
        assert!(run.status == 0 && run.stdout.contains("crd-size") && run.stdout.contains("in-place"), "{shell}");
    }
    let run = capikit(&["completions", "cmd"], "");
    assert!(run.status == 2 && run.stderr.contains("possible values: bash"), "{}", run.stderr);
}

#[test]
fn the_manifests_pass_the_feature_gates_to_the_server() {
    let directory = tempfile::tempdir().unwrap();
    let arguments = ["manifests", "--out", ".", "--feature-gates", "AllAlpha=false"];
    assert_eq!(run(command(directory.path(), &arguments), "").status, 0);
    let server = std::fs::read_to_string(directory.path().join("4-server.yaml")).unwrap();
    assert!(server.contains("--feature-gates=AllAlpha=false"), "{server}");
}

#[test]
fn a_ca_bundle_is_embedded_only_if_an_api_server_can_read_it() {
    let options = "crds --kinds IPAddress --versions v1beta1,v1beta2 --webhook-service a/b --ca-bundle -";
    let embed = |bundle: &str| capikit(&Vec::from_iter(options.split(' ')), bundle);
    let key = rcgen::generate_simple_self_signed([]).unwrap();
    let (pem, key) = (key.cert.pem(), key.signing_key.serialize_pem());

    let clean = embed(&pem);
    assert_eq!((clean.status, embed(&format!("\u{feff}{pem}")).stdout), (0, clean.stdout));
    for (bundle, cause) in [
        (format!("{pem}{key}"), "holds a private key"),
        (pem[..pem.len() / 2].to_owned(), "cut off"),
        (pem.lines().map(|line| format!("  {line}\n")).collect(), "indented"),
        (pem.replace('\n', " "), "joined into one line"),
    ] {
        let run = embed(&bundle);
        assert!(run.status == 2 && run.stdout.is_empty() && run.stderr.contains(cause), "{}", run.stderr);
    }
}

#[test]
fn a_review_may_have_a_byte_order_mark() {
    let review = include_str!("snapshots/review/admission/allowed.json");
    let marked = capikit(&["review"], &format!("\u{feff}{review}"));
    assert_eq!((marked.status, marked.stdout), (0, capikit(&["review"], review).stdout));
}
