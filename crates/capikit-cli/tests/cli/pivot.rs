use serde_json::{Value, json};

use super::capikit;

const DUMP: &str = "testdata/samples/management-dump.yaml";
const MANUAL: &str = include_str!("../../../../docs/pivot.md");

#[test]
fn the_manual_shows_the_real_plan_and_the_real_refusal() {
    let run = capikit(&["pivot", "--exclude", "scope=bootstrap", DUMP], "");
    assert_eq!((run.status, &*run.stderr), (0, ""));
    assert!(MANUAL.contains(&format!("{DUMP}\n{}```", run.stdout)), "{}", run.stdout);

    let run = capikit(&["pivot", "--exclude", "size=small", DUMP], "");
    assert_eq!((run.status, &*run.stdout), (1, ""));
    assert!(MANUAL.contains(&format!("{DUMP}\n{}```", run.stderr)), "{}", run.stderr);
}

#[test]
fn json_has_a_line_for_each_object_and_no_secret() {
    let run = capikit(&["pivot", "-o", "json", "-n", "fleet", "--exclude", "scope=bootstrap", DUMP], "");
    let lines: Vec<Value> = run.stdout.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(lines.len(), 11);
    assert_eq!((&lines[0]["action"], &lines[0]["stage"]), (&json!("copy"), &json!(1)));
    assert_eq!(lines[10]["reason"], json!({"rule": "selector", "by": "scope=bootstrap"}));
    assert!(MANUAL.contains(run.stdout.lines().last().unwrap()));
    assert!(!run.stdout.contains("aHVudGVyMg"));
}

#[test]
fn problems_name_their_own_file() {
    let run = capikit(&["pivot", DUMP, "-"], "apiVersion: v1\nkind: Secret\nmetadata: {}\n");
    assert_eq!((run.status, &*run.stdout), (1, ""));
    assert!(run.stderr.starts_with("<stdin>:3:1: error: document: metadata.name: is missing"), "{}", run.stderr);
}

#[test]
fn control_characters_are_escaped_everywhere() {
    let cluster = r#"{apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, metadata: {name: "a\e\n\x9b\u202e"}, spec: {paused: true}}"#;
    let [text, json] = ["text", "json"].map(|format| capikit(&["pivot", "-o", format, "-"], cluster));
    for output in [&text.stdout, &text.stderr, &json.stdout] {
        assert!(!output.contains(['\x1b', '\u{9b}', '\u{202e}']) && output.contains("\\n"), "{output}");
    }
    assert_eq!(json.stdout.parse::<Value>().unwrap()["object"]["name"], "a\x1b\n\u{9b}\u{202e}");
}

#[test]
fn mistakes_in_the_arguments_do_not_pass_unnoticed() {
    for (arguments, status, message) in [
        (&["pivot", "--exclude", "scope=boot", DUMP][..], 0, "warning: --exclude scope=boot picks no object"),
        (&["pivot", "-n", "flet", DUMP], 1, "no object is in the namespace flet; choose from fleet"),
        (&["pivot", "-n", "fleet,flet", DUMP], 1, "no object is in the namespace fleet,flet"),
        (&["pivot", "-n", "flet", "-n", "fleet", DUMP], 2, "cannot be used multiple times"),
        (&["pivot", "-"], 1, "nothing moves"),
        (&["pivot", "--exclude", "", DUMP], 2, "invalid value"),
        (&["pivot", "--exclude", "a in (b", DUMP], 2, "the set must end with"),
        (&["pivot", "missing.yaml"], 2, "cannot read missing.yaml"),
    ] {
        let run = capikit(arguments, "");
        assert_eq!(run.status, status, "{arguments:?}");
        assert!(run.stderr.contains(message), "{}", run.stderr);
    }
}
