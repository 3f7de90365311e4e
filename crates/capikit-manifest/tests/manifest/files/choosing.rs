//! Excluding files, going on without a broken one, and telling what a skipped one hides.

use std::{fs, os::unix::fs::symlink};

use capikit_manifest::files::{Files, Glob, Hidden, Input, ReadOptions};

use super::{NEW, OLD, Tree, convert};

const SETTINGS: &str = "apiVersion: v1\nkind: ConfigMap\ndata:\n  mode: a\n  mode: b\n";

fn read_without(tree: &Tree, input: &str, globs: &str) -> Files {
    let options = globs.split(' ').map(|glob| glob.parse().unwrap()).fold(ReadOptions::default(), ReadOptions::exclude);
    Files::read_with(&[Input::Path(tree.at(input))], &options).unwrap()
}

#[test]
fn globs_match_as_in_git() {
    let tree = Tree::of(&["in/a.yaml", "in/a.gen.yaml", "in/sub/a.yaml", "in/sub/in/#b.yaml"].map(|name| (name, OLD)));
    let printed = tree.at("in/sub").display().to_string();
    for (globs, left) in [
        ("a.yaml", "a.gen.yaml sub/in/#b.yaml"),
        ("./a.yaml", "a.gen.yaml sub/a.yaml sub/in/#b.yaml"),
        ("*.gen.yaml #b.yaml", "a.yaml sub/a.yaml"),
        ("sub/*.yaml", "a.gen.yaml a.yaml sub/in/#b.yaml"),
        ("in", "a.gen.yaml a.yaml sub/a.yaml"),
        ("a.yaml/", "a.gen.yaml a.yaml sub/a.yaml sub/in/#b.yaml"),
        (&printed, "a.gen.yaml a.yaml"),
        ("*.yaml !sub/a.yaml", "sub/a.yaml"),
        ("*", ""),
    ] {
        let files = read_without(&tree, "in", globs);
        let names = files.manifests.iter().map(|file| &tree.name(file.path().unwrap())["in/".len()..]);
        assert_eq!((&*Vec::from_iter(names).join(" "), files.skipped.len()), (left, 0), "{globs}");
    }
    assert_eq!(read_without(&tree, "in/sub/a.yaml", "sub").excluded, [Input::Path(tree.at("in/sub/a.yaml"))]);
}

#[test]
fn malformed_globs_are_refused() {
    for text in ["", " ", "!", "./", "[a", "[z-a]", "{a,b", "a\\"] {
        assert!(text.parse::<Glob>().is_err(), "{text}");
    }
}

#[test]
fn a_broken_file_refuses_a_conversion_only_if_it_may_hold_something_of_ours() {
    for (text, is_refused) in [
        (SETTINGS.into(), false),
        (format!("{SETTINGS}  file: |\n    apiVersion: cluster.x-k8s.io/v1beta1\n    kind: Machine\n"), false),
        ("apiVersion: apps/v1\nkind: Deployment\nspec: [\n".into(), false),
        ("apiVersion: infrastructure.cluster.x-k8s.io/v1beta1\nkind: AWSCluster\na: 1\na: 2\n".into(), false),
        (r#"{"apiVersion": "v1", "kind": "Secret", "a": 1, "a": 2}"#.into(), false),
        (format!("{OLD}  name: b\n"), true),
        (format!("{OLD}{SETTINGS}"), true),
        (format!("{OLD}---\napiVersion: v1\nkind: Secret\ndata: [\n"), true),
        ("apiVersion: cluster.k8s.io/v1alpha1\nkind: MachineClass\na: 1\na: 2\n".into(), true),
        ("apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\na: 1\na: 2\n".into(), true),
        ("apiVersion: ${VERSION}\nkind: ${KIND}\na: 1\na: 2\n".into(), true),
        ("apiVersion: cluster.x-k8s.io/v1beta1\nkind: Machin\na: [\n".into(), true),
        ("apiVersion: v1\nkind:\n  Machine\na: [\n".into(), true),
    ] {
        let tree = Tree::of(&[("a.yaml", OLD), ("b.yaml", &text)]);
        let files = tree.read(&[""]);
        let summary = convert(&files).summary();
        assert_eq!(
            (summary.files, summary.errors, summary.warnings),
            (2, is_refused.into(), (!is_refused).into()),
            "{text}"
        );
        assert!(convert(&tree.read(&["", "b.yaml"])).is_refused(), "{text}");
    }
    assert!(convert(&Tree::of(&[("kustomization.yaml", SETTINGS)]).read(&[""])).is_refused());
}

#[test]
fn our_objects_are_converted_beside_a_foreign_one_with_a_repeated_key() {
    let tree = Tree::of(&[("a.yaml", &format!("{SETTINGS}---\n{OLD}"))]);
    let files = tree.read(&[""]);
    assert!(files.broken[0].is_read);
    assert_eq!(files.manifests[0].objects().next().unwrap().to_value()["data"]["mode"], "b");
    convert(&files).write().unwrap();
    assert_eq!(tree.text("a.yaml"), format!("{SETTINGS}---\n{NEW}"));
}

#[test]
fn a_skipped_file_tells_whether_it_hides_objects() {
    let utf_16 = Vec::from_iter(OLD.encode_utf16().flat_map(u16::to_le_bytes));
    let binary = [b"\x7fELF\x02\x01\0", OLD.as_bytes()].concat();
    for (name, bytes, hidden) in [
        ("a.yaml.tmpl", OLD.as_bytes(), Some(Hidden::Objects)),
        ("a.txt", &utf_16, Some(Hidden::Objects)),
        ("a.yaml", b"apiVersion: v1\nkind: {{ .kind }}\n", Some(Hidden::Objects)),
        ("README.md", OLD.as_bytes(), None),
        ("Chart.yaml", b"apiVersion: v2\n", None),
        ("values.yaml", b"replicas: 3\n", None),
        ("manager", &binary, None),
    ] {
        let tree = Tree::of(&[]);
        fs::write(tree.at(name), bytes).unwrap();
        assert_eq!(tree.read(&[""]).skipped[0].hides().unwrap(), hidden, "{name}");
    }
    let tree = Tree::of(&[("outside/a.yaml", OLD), ("in/a.yaml", OLD)]);
    symlink("../outside", tree.at("in/link")).unwrap();
    assert_eq!(tree.read(&["in"]).skipped[0].hides().unwrap(), Some(Hidden::Files));
}
