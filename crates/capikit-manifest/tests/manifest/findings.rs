//! YAML that kubectl refuses or misreads. `kubectl::variations` holds these tables to the real kubectl.

use capikit_manifest::{FileFinding, Manifest, Migration, NoteKind};
use capikit_scheme::Scheme;
use serde_json::Value;

pub(crate) const HEADER: &str = "apiVersion: v1\nkind: A\n";

/// What follows [`HEADER`], the position of the error, and some words of it.
pub(crate) const REFUSED: &[(&str, &str, &str)] = &[
    ("a: [127.0.0.1, ::1]", "3:16", "quote `::1`"),
    ("a: {b: ::/0}", "3:8", "quote `::/0`"),
    ("a: [:hunter2]", "3:5", "quote the value"),
    ("a: [http://b/c?d]", "3:5", "`?`"),
    ("a: [b, !!str]", "3:8", "bracket"),
    ("a:\n-\tb", "4:2", "tab"),
    ("a: 'b'\n\t\nc: d", "4:1", "tab"),
    ("a: b\n\t# c", "4:1", "tab"),
    ("a: |\n  \tb", "4:3", "`|2`"),
    ("--- {apiVersion: v1, kind: B}", "3:1", "`---`"),
    ("---\n...", "4:1", "`...`"),
    ("a: \"b\\/c\"", "3:6", "`\\/`"),
    ("a: \"\\ud83d\\ude00\"", "3:5", "surrogate"),
    ("a: b\u{2028}c", "3:5", "U+2028"),
    ("a: {b\n  : c}", "3:5", "one line"),
    ("18446744073709551615: a", "3:1", "integer"),
    ("a: &b.c d", "3:4", "anchor"),
    ("a: !!int b", "3:10", "tag"),
    ("a: &l [{b: c}]\nd: {<<: *l}", "4:5", "merge"),
];

/// What follows [`HEADER`], the value of `a` as JSON, and some words of the warning.
pub(crate) const MISREAD: &[(&str, &str, &str)] = &[
    ("a: {1.30: b}", r#"{"1.3": "b"}"#, "`1.30` as \"1.3\""),
    ("a:\n  1.1: b\n  1.10: c", r#"{"1.1": "c"}"#, "`1.10`"),
    ("a: {1e6: b}", r#"{"1e+06": "b"}"#, "`1e6`"),
    ("a: {on: b}", r#"{"true": "b"}"#, "`on`"),
    ("a: {0644: b}", r#"{"420": "b"}"#, "`0644`"),
    ("a: [b:, c]", r#"["b:", "c"]"#, "`:`"),
    ("a: {b:}", r#"{"b:": null}"#, "`:`"),
    ("a: [?b]", r#"[{"b": null}]"#, "`?`"),
    ("a: 'b\u{85}c'", r#""b c""#, "U+0085"),
    ("a: 'b \u{2028} c'", r#""b\u2028c""#, "U+2028"),
    ("a: {b: 1, <<: {b: 2}}", r#"{"b": 2}"#, "`<<`"),
    ("a: b\n...\nc: d", r#""b""#, "ignores this document"),
];

/// What follows [`HEADER`] in files that look like those above, and are fine.
pub(crate) const CLEAN: &[&str] = &[
    "a: ['::1', fe80::1, b:c]\nb: ::1\nc: d?e",
    "a:\tb\t# c\td\ne: [f,\tg]\nh: |\n  i\n  \tj\nk: |2\n  \tl",
    "a: \"\\\\/\"\nb: '\\/'\nc: 'd\u{2028}e' # \u{feff}",
    "'1.30': a\n1.3: b\n80: c\ntrue: d\n!!str on: e\nmode: 0644",
    "a: &b-c_1 {d: 1}\ne: {<<: *b-c_1, d: 2}\nf: {g: 1, <<: [*b-c_1]}",
    "--- # a\napiVersion: v1\nkind: B\n...",
];

fn parse(body: &str) -> Manifest {
    Manifest::parse(format!("{HEADER}{body}\n").as_bytes()).unwrap_or_else(|error| panic!("{error} in {body:?}"))
}

#[track_caller]
fn only_finding(body: &str) -> FileFinding {
    let mut findings = parse(body).findings();
    assert_eq!(findings.len(), 1, "{body:?}: {findings:?}");
    findings.remove(0)
}

#[test]
fn what_kubectl_refuses_is_an_error() {
    for (body, place, words) in REFUSED {
        let FileFinding { position, finding, .. } = only_finding(body);
        assert_eq!(
            (&*position.to_string(), &*finding.rule, finding.is_error()),
            (*place, "manifest/yaml-refused", true),
            "{body:?}"
        );
        assert!(finding.message.contains(words) && !finding.message.contains("hunter2"), "{body:?}: {finding}");
    }
    let joined_files = Manifest::parse("# a\n\u{feff}kind: A\n".as_bytes()).unwrap();
    assert!(joined_files.findings()[0].finding.message.contains("byte-order mark"));
}

#[test]
fn what_kubectl_misreads_is_a_warning_and_is_read_in_its_way() {
    for (body, value, words) in MISREAD {
        let finding = only_finding(body).finding;
        assert_eq!((&*finding.rule, finding.is_error()), ("manifest/yaml-misread", false), "{body:?}");
        assert!(finding.message.contains(words), "{body:?}: {finding}");
        let read = parse(body).objects().next().unwrap().to_value();
        assert_eq!(read["a"], serde_json::from_str::<Value>(value).unwrap(), "{body:?}");
    }
}

#[test]
fn look_alikes_placeholders_and_json_are_not_reported() {
    for body in CLEAN.iter().chain(&["a: [${B:?c}, ${D:=::1}]\ne: \"${F:=\\/}\""]) {
        assert_eq!(parse(body).findings(), [], "{body:?}");
    }
    for text in ["{\n\t\"a\": \"\\/\"\n}", "{\"a\": \"\\/\"}\n---\nb: c\n"] {
        assert_eq!(Manifest::parse(text.as_bytes()).unwrap().findings(), [], "{text:?}");
    }
}

#[test]
fn a_finding_names_its_object_and_its_field() {
    let found = only_finding("---\nkind: List\nitems:\n- {kind: B}\n- kind: C\n  spec: {hosts: [a, ::1]}");
    assert_eq!((found.object, &*found.finding.path.to_string()), (Some(2), "spec.hosts[1]"));
    assert!(!only_finding("a: {passwd:hunter2?}").finding.to_string().contains("hunter2"));
}

#[test]
fn many_warnings_do_not_hide_an_error() {
    let findings = parse(&format!("a:\n{}b: [::1]", "- on: 1\n".repeat(500))).findings();
    assert_eq!((findings.len(), findings[100].finding.is_error()), (101, true));
}

#[test]
fn a_migration_warns_and_goes_on() {
    let text = b"apiVersion: cluster.x-k8s.io/v1beta1\nkind: Machine\nmetadata: {labels: {1.30: ::1}}\n";
    let conversion = Migration::new(&Scheme::cluster_api(), "v1beta2").run(&[Manifest::parse(text).unwrap()]).remove(0);
    assert_eq!(Vec::from_iter(conversion.notes.iter().map(|note| note.kind)), [NoteKind::Warning; 2]);
    assert!(conversion.text.unwrap().contains("v1beta2\nkind: Machine\nmetadata: {labels: {1.30: "));
}

#[test]
fn a_syntax_error_that_cannot_be_seen_says_how_to_mend_it() {
    let key = "k".repeat(1025);
    for (text, words) in [
        (format!("{key}: a\n"), "1024"),
        (format!("a: {{{key}: b}}\n"), "1024"),
        ("a: 'b\u{1b}'\n".into(), "control character"),
        ("a: {b: c}\n\td: e\n".into(), "with spaces"),
        ("---\napiVersion:\u{a0}v1\nkind: Secret\n".into(), "use a plain space"),
        ("---\n// The cluster\n{\n  \"kind\": \"Cluster\"\n}\n".into(), "which is no comment"),
    ] {
        let error = Manifest::parse(format!("{HEADER}{text}").as_bytes()).unwrap_err();
        assert!(error.message.contains(words), "{error}");
    }
}
