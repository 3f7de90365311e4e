//! Input at and past the limits, with the binary under a cap on memory and processor time.

use std::{
    fs::{self, File},
    process::{Command, Stdio},
};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{Run, SAMPLE, run};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const MACHINE_SET: &str = "apiVersion: cluster.x-k8s.io/v1beta1\nkind: MachineSet\nmetadata: {name: a}\n";
const CONFIG: &str = "apiVersion: bootstrap.cluster.x-k8s.io/v1beta1\nkind: KubeadmConfig\nmetadata: {name: a}\n";

/// The commands that read manifests.
const READERS: [&str; 8] =
    ["convert", "validate", "default", "render", "plan --to 1.34.1", "pivot", "crd-size", "review --with"];

/// The binary, with 1.5 GiB of address space and a minute of processor time. A signal ends it past those.
fn command(arguments: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", r#"ulimit -v 1572864 && ulimit -t 60 && exec "$0" "$@""#, env!("CARGO_BIN_EXE_capikit")]);
    // glibc reserves address space for each thread, so that the cap would depend on the number of cores.
    command.args(arguments.split(' ')).current_dir(ROOT).env("MALLOC_ARENA_MAX", "1");
    // mimalloc reserves address space 1 GiB at a time, which is most of the cap.
    command.env("MIMALLOC_ARENA_RESERVE", "64MiB");
    command
}

fn capped(arguments: &str, stdin: &str) -> Run {
    run(command(arguments), stdin)
}

fn repeated(count: usize, each: impl Fn(usize) -> String) -> String {
    (0..count).map(each).collect()
}

#[track_caller]
fn assert_says(run: &Run, status: i32, words: &str) {
    let said = format!("{}{}", run.stderr, run.stdout);
    assert!(run.status == status && said.contains(words), "status {}: {said:.2000}", run.status);
}

#[track_caller]
fn assert_every_reader_refuses(path: &str, text: &str, words: &str) {
    for reader in READERS {
        assert_says(&capped(&format!("{reader} {path}"), text), 1, words);
    }
}

/// `review --with` does not take `-`, but any command takes this.
const PIPE: &str = "/dev/stdin";

fn review_of(object: &str) -> [String; 2] {
    [
        ("admission.k8s.io/v1", "AdmissionReview", format!(r#""operation":"CREATE","object":{object}"#)),
        (
            "apiextensions.k8s.io/v1",
            "ConversionReview",
            format!(r#""desiredAPIVersion":"cluster.x-k8s.io/v1beta2","objects":[{object}]"#),
        ),
    ]
    .map(|(version, kind, rest)| {
        format!(r#"{{"apiVersion":"{version}","kind":"{kind}","request":{{"uid":"1",{rest}}}}}"#)
    })
}

fn cluster_with(value: &str) -> String {
    let topology = format!(r#"{{"class":"a","version":"v1.33.0","variables":[{{"name":"a","value":{value}}}]}}"#);
    let head = r#""apiVersion":"cluster.x-k8s.io/v1beta1","kind":"Cluster","metadata":{"name":"a"}"#;
    format!(r#"{{{head},"spec":{{"topology":{topology}}}}}"#)
}

fn class_with(spec: &str) -> String {
    let head = r#""apiVersion":"cluster.x-k8s.io/v1beta1","kind":"ClusterClass","metadata":{"name":"a"}"#;
    format!(r#"{{{head},"spec":{spec}}}"#)
}

fn nested(open: &str, inner: &str, close: &str, depth: usize) -> String {
    [&open.repeat(depth), inner, &close.repeat(depth)].concat()
}

#[test]
fn a_huge_file_is_refused_unread() {
    let directory = TempDir::new().unwrap();
    let path = directory.path().join("sparse.yaml");
    File::create(&path).unwrap().set_len(64 << 30).unwrap();
    for path in [&path, directory.path()] {
        assert_every_reader_refuses(
            path.to_str().unwrap(),
            "",
            "sparse.yaml:1:1: error: the file has more than 256 MiB",
        );
    }
}

#[test]
fn an_endless_stream_is_refused() {
    for (arguments, words) in [
        ("convert -", "<stdin>:1:1: error: the file has more than 256 MiB"),
        ("validate /dev/zero", "the file has more than 256 MiB"),
        ("review", "<stdin>: error: the review has more than 128 MiB"),
    ] {
        let output = command(arguments).stdin(File::open("/dev/zero").unwrap()).output().unwrap();
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && stderr.contains(words), "{arguments}: {stderr}");
    }
}

#[test]
fn too_many_values_are_refused() {
    let values = format!("[{}0]", "0,".repeat(10_000_000));
    assert_says(&capped("validate -", &values), 1, "1:20000000: error: the file has more than 10 million values");
}

#[test]
fn a_huge_object_is_refused() {
    let object = cluster_with(&format!("\"{}\"", "a".repeat(8 << 20)));
    let list = format!("{{\"kind\": \"List\", \"items\": [{{}},\n{object}]}}");
    assert_says(&capped("convert -", &list), 1, "<stdin>:2:1: error: this object has more than 8 MiB");
    assert_says(&capped("review", &review_of(&object)[0]), 0, "request.object has more than 8 MiB");
}

#[test]
fn deep_nesting_is_refused() {
    for text in [nested("[", "", "]", 100_000), "{a: ".repeat(100_000), "- ".repeat(100_000)] {
        assert_every_reader_refuses(PIPE, &text, "lists and maps nest more than 127 deep");
    }
}

#[test]
fn a_review_of_any_depth_gets_an_answer() {
    let schema = nested(r#"{"type":"array","items":"#, "{}", "}", 100_000);
    let class = class_with(&format!(r#"{{"variables":[{{"name":"a","schema":{{"openAPIV3Schema":{schema}}}}}]}}"#));
    for review in [class, cluster_with(&nested("[", "", "]", 100_000))].iter().flat_map(|object| review_of(object)) {
        assert_says(&capped("review", &review), 0, "recursion limit exceeded");
    }
}

#[test]
fn nesting_up_to_the_limit_fits_the_stack() {
    let schema = nested(r#"{"type":"array","items":"#, r#"{"type":"string"}"#, "}", 120);
    let crd = format!(
        r#"{{"apiVersion":"apiextensions.k8s.io/v1","kind":"CustomResourceDefinition","metadata":{{"name":"a"}},
        "spec":{{"versions":[{{"name":"v1","schema":{{"openAPIV3Schema":{schema}}}}}]}}}}"#
    );
    let class = class_with(&format!(r#"{{"variables":[{{"name":"a","schema":{{"openAPIV3Schema":{schema}}}}}]}}"#));
    let objects = [cluster_with(&nested("[", "1", "]", 122)), class, crd];
    for text in [objects.join("\n"), format!("---\n{}", objects.join("\n---\n"))] {
        for (arguments, status, words) in [
            ("convert -", 0, "converted 2 objects"),
            ("convert -o json -", 0, "converted 2 objects"),
            ("validate -", 1, "in 2 objects"),
            ("default -", 0, "openAPIV3Schema"),
            ("plan --to 1.34.1 -", 0, "v1.33.0 to v1.34.1"),
            ("crd-size -", 0, "Largest subtrees"),
        ] {
            assert_says(&capped(arguments, &text), status, words);
        }
    }
}

#[test]
fn aliases_cannot_multiply_a_file() {
    let levels = repeated(30, |level| format!("a{}: &a{0} [{}]\n", level + 1, format!("*a{level},").repeat(9)));
    assert_every_reader_refuses(PIPE, &format!("a0: &a0 x\n{levels}"), "aliases expand to far more than the file");
}

#[test]
fn deep_rules_and_templates_are_named() {
    let rule = |rule: String| {
        let schema = json!({"type": "integer", "x-kubernetes-validations": [{"rule": rule}]});
        json!({"variables": [{"name": "a", "schema": {"openAPIV3Schema": schema}}]})
    };
    let template = |text: String| {
        let operation = json!({"op": "add", "path": "/spec/a", "valueFrom": {"template": text}});
        json!({"patches": [{"name": "a", "definitions": [{"jsonPatches": [operation]}]}]})
    };
    for (spec, words) in [
        (rule(nested("(", "true", ")", 2000)), "its brackets nest too deeply"),
        (rule(nested("", "self", "+1", 150) + " > 0"), "is not checked, and not run: it nests more than 100 levels"),
        (template(format!("{{{{{}}}}}", nested("(", "1", ")", 5000))), "is nested more than 100 levels deep"),
        (template(nested("{{if 1}}", "", "{{end}}", 101)), "is nested more than 100 levels deep"),
        (template("{{(".repeat(100_000)), "can have at most 10240 characters"),
    ] {
        let class = class_with(&spec.to_string());
        assert_says(&capped("validate -", &class), 1, words);
        assert_says(&capped("review", &review_of(&class)[0]), 0, words);
    }
}

#[test]
fn a_class_with_too_many_patches_is_refused() {
    let class = |patches: usize, workers: usize| {
        let header = json!({"apiVersion": "bootstrap.cluster.x-k8s.io/v1beta1", "kind": "KubeadmConfigTemplate"});
        let worker = json!({"class": "a", "template": {"bootstrap": {"ref": header}}});
        let mut selector = header;
        selector["matchResources"] = json!({"machineDeploymentClass": {"names": ["a"]}});
        let operation = json!({"op": "add", "path": "/spec/template/spec/format", "value": "ignition"});
        let patch =
            json!({"name": "a", "definitions": [{"selector": selector, "jsonPatches": vec![operation; patches]}]});
        class_with(&json!({"workers": {"machineDeployments": vec![worker; workers]}, "patches": [patch]}).to_string())
    };
    assert_says(&capped("convert -", &class(1000, 1)), 0, "1000 patches translated");
    assert_says(&capped("convert -", &class(1001, 1)), 1, "spec.patches: has more than 1000 JSON patches");
    assert_says(&capped("convert -", &class(201, 100)), 1, "more than 20000 times");
}

/// The dump is one line, in which each note has to find its column.
#[test]
fn a_dump_of_ten_thousand_objects_works() {
    let reference = json!({"apiVersion": "example.com/v1", "kind": "BoxTemplate", "name": "a"});
    let object = |api_version: &str, kind: &str, name: &str, mut rest: Value| {
        let metadata = json!({"name": name, "namespace": "a", "uid": format!("{kind}-{name}")});
        json_patch::merge(&mut rest, &json!({"apiVersion": api_version, "kind": kind, "metadata": metadata}));
        rest
    };
    let own = |kind: &str, name: &str, rest| object("cluster.x-k8s.io/v1beta1", kind, name, rest);
    let moved = json!({"metadata": {"labels": {"clusterctl.cluster.x-k8s.io/move": ""}}});
    let mut items = vec![
        object("v1", "Secret", "a", moved.clone()),
        object("example.com/v1", "BoxTemplate", "a", moved),
        own(
            "ClusterClass",
            "a",
            json!({"spec": {"infrastructure": {"ref": reference}, "controlPlane": {"ref": reference}}}),
        ),
    ];
    for cluster in (0..1000).map(|number| format!("c{number}")) {
        let conditions = json!([{"type": "ControlPlaneInitialized", "status": "True"}]);
        let status = json!({"infrastructureReady": true, "conditions": conditions});
        let spec = json!({"topology": {"class": "a", "version": "v1.33.0"}});
        items.push(own("Cluster", &cluster, json!({"spec": spec, "status": status})));

        let owner = json!({"apiVersion": "cluster.x-k8s.io/v1beta1", "kind": "Cluster", "name": cluster, "uid": format!("Cluster-{cluster}")});
        let machine = json!({
            "metadata": {"ownerReferences": [owner]},
            "spec": {
                "clusterName": cluster,
                "bootstrap": {"dataSecretName": "a"},
                "infrastructureRef": reference,
                "nodeDrainTimeout": "1.5s",
            },
            "status": {"nodeRef": {"name": "a"}},
        });
        items.extend((0..9).map(|number| own("Machine", &format!("{cluster}-{number}"), machine.clone())));
    }
    let dump = json!({"apiVersion": "v1", "kind": "List", "items": items});
    for (arguments, words) in [
        ("convert -", "converted 10001 objects"),
        ("validate -", "in 10001 objects"),
        ("plan --to 1.34.1 -", "Cluster c999: v1.33.0 to v1.34.1"),
        ("pivot -", "10003 to move"),
    ] {
        assert_says(&capped(arguments, &dump.to_string()), 0, words);
    }
}

/// Each takes a few seconds unoptimized, and would take minutes if time grew with the square of its width.
#[test]
fn wide_objects_take_linear_time() {
    const WIDTH: usize = 60_000;
    let keys = |indent: usize, value: &str| repeated(WIDTH, |index| format!("{:indent$}k{index}: {value}\n", ""));
    let flags = format!("{CONFIG}spec:\n  clusterConfiguration:\n    apiServer:\n      extraArgs:\n");
    let lines = format!("  clusterName: {}\n{}", "a".repeat(10 * WIDTH), "  ${A}\n".repeat(WIDTH));
    for (arguments, text, status, words) in [
        ("convert -", format!("{MACHINE_SET}spec:\n{}", keys(2, "1")), 0, "60000 warnings"),
        ("convert -", flags + &keys(8, "1 # one"), 0, "60000 warnings"),
        ("convert -", format!("{MACHINE_SET}spec:\n{lines}"), 0, "60000 to do"),
        ("convert -", format!("{MACHINE_SET}# {}\n", "${A:".repeat(5 * WIDTH)), 0, "converted 1 object"),
        ("validate -", format!("{MACHINE_SET}spec: {{{}}}", keys(0, "1,").replace('\n', " ")), 1, "spec.k59999"),
    ] {
        assert_says(&capped(arguments, &text), status, words);
    }
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let managed = "testdata/samples/managed-cluster.yaml";
    let directory = TempDir::new().unwrap();
    let review = directory.path().join("review.json");
    std::fs::write(&review, &review_of(&cluster_with("1"))[0]).unwrap();
    for arguments in [
        format!("convert {SAMPLE}"),
        format!("convert --diff {SAMPLE}"),
        format!("validate {SAMPLE}"),
        format!("default {SAMPLE}"),
        format!("plan --to 1.33.4 {managed}"),
        "pivot testdata/samples/management-dump.yaml".to_owned(),
        "crds --kinds Machine".to_owned(),
        "crd-size --kinds Machine".to_owned(),
        "review".to_owned(),
        "completions bash".to_owned(),
        "--help".to_owned(),
    ] {
        let closed = || Stdio::from(std::io::pipe().unwrap().1);
        let end = |stdout, stderr| {
            let output = command(&arguments).stdin(File::open(&review).unwrap()).stdout(stdout).stderr(stderr).output();
            output.map(|output| (output.status.code(), String::from_utf8(output.stderr).unwrap())).unwrap()
        };
        assert_eq!(end(closed(), Stdio::piped()), end(Stdio::null(), Stdio::piped()), "{arguments}");
        assert_eq!(end(closed(), closed()).0, Some(0), "{arguments}");
    }
}

#[test]
fn control_characters_reach_no_terminal() {
    assert_escaped_by_every_command("\u{1b}[2J\u{7}\r\u{7f}\u{9b}");
}

#[test]
fn bidirectional_controls_reach_no_terminal() {
    assert_escaped_by_every_command(BIDI_CONTROLS);
}

const BIDI_CONTROLS: &str =
    "\u{61c}\u{200e}\u{200f}\u{202a}\u{202b}\u{202c}\u{202d}\u{202e}\u{2066}\u{2067}\u{2068}\u{2069}";

fn assert_escaped_by_every_command(controls: &str) {
    let odd = &*format!("odd{controls}");
    let metadata = json!({"name": odd, "namespace": odd, "labels": {odd: odd}});
    let workers = json!({"machineDeployments": [{"name": odd, "class": odd}]});
    let cluster = json!({
        "apiVersion": "cluster.x-k8s.io/v1beta1", "kind": "Cluster", "metadata": metadata,
        "spec": {odd: odd, "topology": {"class": odd, "version": "v1.33.0", "workers": workers}},
        "status": {"infrastructureReady": true, "conditions": [{"type": "ControlPlaneInitialized", "status": "True"}]},
    });
    let schema = json!({"openAPIV3Schema": {"properties": {odd: {"description": "a".repeat(999)}}}});
    let crd = json!({
        "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": metadata,
        "spec": {"versions": [{"name": odd, "schema": schema}]},
    });
    let [admission, conversion] = review_of(&cluster.to_string());
    let other = json!({"apiVersion": "v1", "kind": odd, "metadata": metadata});
    let manifests = format!("{cluster}\n{other}\n");

    let formats =
        ["validate", "plan --to 1.34.1", "pivot"].map(|command| [command.to_owned(), format!("{command} -o json")]);
    let writers = ["convert", "convert -o json", "default", "default -o json"].map(String::from);
    let readers = formats.into_iter().flatten().chain(writers).map(|command| (command + " -", manifests.clone()));
    for (arguments, stdin) in readers.chain([
        ("crd-size -".into(), format!("{crd}{other}")),
        ("crd-size -o json -".into(), format!("{crd}{other}")),
        ("review".into(), admission),
        ("review".into(), conversion),
        ("review".into(), json!({"apiVersion": odd}).to_string()),
        (format!("convert {odd}"), String::new()),
        (format!("convert --{odd}"), String::new()),
        (format!("plan --to {odd} -"), String::new()),
        (format!("serve --tls-cert {odd} --tls-key {odd} --listen 127.0.0.1:0"), String::new()),
    ]) {
        let mut command = command(&arguments);
        // As for a terminal; otherwise colours are stripped, and the user's escape sequences along with them.
        command.env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR");
        let Run { stdout, stderr, .. } = run(command, &stdin);
        let said = stdout + &stderr;
        let is_colour = |rest: &str| rest.trim_start_matches(|c: char| c == '[' || c.is_ascii_digit()).starts_with('m');
        let is_safe = said.split('\u{1b}').skip(1).all(is_colour)
            && !said.contains(|c: char| c.is_control() && !"\n\u{1b}".contains(c) || BIDI_CONTROLS.contains(c));
        assert!(said.contains("odd") && is_safe, "{arguments:?}: {said:?}");
    }
}

#[test]
fn a_hostile_template_in_a_patch_is_stopped() {
    let class = fs::read_to_string(format!("{ROOT}/testdata/samples/fleet/class.yaml")).unwrap();
    for template in [
        "{{ range until 2000000000 }}x{{ end }}",
        "{{ range until 9999 }}{{ range until 9999 }}{{ range until 9999 }}{{ end }}{{ end }}{{ end }}",
        "{{ range 9000000000000 }}{{ end }}",
        "{{ repeat 2000000000 `abcdefgh` }}",
        "{{ indent 2000000000 `a` }}",
        "{{ $s := `a` }}{{ range until 99 }}{{ $s = cat $s $s }}{{ end }}",
        "{{ $l := list 1 }}{{ range until 99 }}{{ $l = list $l $l }}{{ end }}{{ toJson $l }}",
        "{{ define `a` }}{{ template `a` }}{{ template `a` }}{{ end }}{{ template `a` }}",
    ] {
        let class = class.replace("{{ .registry }}/kubernetes", template);
        for command in ["render", "validate"] {
            let run = capped(&format!("{command} --strict --exclude class.yaml testdata/samples/fleet -"), &class);
            assert_says(&run, 1, "warning[render/");
        }
    }
}
