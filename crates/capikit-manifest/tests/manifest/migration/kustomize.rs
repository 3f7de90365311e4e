//! Kustomizations and their patches.

mod trees;

use std::{env, fs, path::Path, process::Command};

use capikit_manifest::{Manifest, Migration, NoteKind};
use capikit_scheme::Scheme;

use self::trees::*;
use super::{migrate, text_of, values};
use crate::tree::Tree;

/// Writes the files of a text in which each starts with a line `== PATH`, beside those of [`BASE`].
fn tree_of(text: &str) -> Tree {
    let files = [BASE, text].into_iter().flat_map(|text| text.split("== ").skip(1));
    Tree::of(&Vec::from_iter(files.map(|file| file.split_once('\n').unwrap())))
}

/// Converts in place. Returns each to do as `PATH:LINE MESSAGE`, and how many files changed.
fn convert(tree: &Tree) -> (Vec<String>, usize) {
    let (files, scheme) = (tree.read(&[""]), Scheme::cluster_api());
    let changes = files.convert(&Migration::new(&scheme, "v1beta2"));
    let mut todos = Vec::new();
    for (file, conversion) in changes.conversions() {
        let name = tree.name(file.path().unwrap());
        let notes = conversion.notes.iter().filter(|note| matches!(note.kind, NoteKind::Todo | NoteKind::Error));
        todos.extend(notes.map(|note| format!("{name}:{} {}", note.position.line, note.message)));
    }
    changes.write().unwrap_or_else(|error| panic!("{error}: {todos:#?}"));
    (todos, changes.changed().count())
}

/// Converts a tree that needs no to do, and checks that a second run has nothing to add.
#[track_caller]
fn converted(text: &str) -> Tree {
    let tree = tree_of(text);
    assert_eq!(convert(&tree).0, [""; 0]);
    assert_eq!(convert(&tree), (Vec::new(), 0));
    tree
}

#[track_caller]
fn assert_has(tree: &Tree, file: &str, pieces: &[&str]) {
    let text = tree.text(file);
    pieces.iter().for_each(|piece| assert!(text.contains(piece), "no {piece:?} in\n{text}"));
}

fn places(todos: &[String]) -> Vec<&str> {
    todos.iter().map(|todo| todo.split_once(' ').unwrap().0).collect()
}

#[test]
#[ignore = "needs kustomize in KUBEBUILDER_ASSETS"]
fn kustomize_builds_the_conversion_of_what_it_built() {
    let program = Path::new(&env::var_os("KUBEBUILDER_ASSETS").unwrap()).join("kustomize");
    let build = |tree: &Tree, folder: &str| {
        let arguments = ["build", "--load-restrictor", "LoadRestrictionsNone"];
        let output = Command::new(&program).args(arguments).arg(tree.at(folder)).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    for text in
        [JSON, ONLY_FLAGS, MIXED, SHARED, OLDER_LISTS, COMPONENT, TRIMMED, &[CLASS, PATCHED_TEMPLATE].concat(), PATHS]
    {
        let (before, after) = (tree_of(text), converted(text));
        for folder in ["a", "b"].into_iter().filter(|folder| before.at(folder).exists()) {
            let wanted = migrate(&build(&before, folder));
            assert_eq!(values(&build(&after, folder)), values(text_of(&wanted)), "{folder} of\n{text}");
        }
    }
}

#[test]
fn operations_move_and_keep_their_comments() {
    let tree = converted(JSON);
    let pieces = ["# dense nodes\n- op: add", "kubeletExtraArgs/1\n", "name: max-pods", "# at most", "op: test"];
    assert_has(&tree, "a/flags.patch", &pieces);
    let pieces = ["version: v1beta2", "patch: |-\n    # slow disks\n", "nodeDrainTimeoutSeconds", "value: 300"];
    assert_has(&tree, "a/kustomization.yaml", &pieces);
}

#[test]
fn a_merge_patch_of_flags_becomes_a_json_patch() {
    let tree = converted(ONLY_FLAGS);
    assert_has(&tree, "a/flags.yaml", &["op: add", "kubeletExtraArgs/1\n", "# dense nodes", "# at most"]);
    assert_has(&tree, "a/kustomization.yaml", &["target:", "kind: KubeadmConfigTemplate"]);
    assert!(!tree.text("a/flags.yaml").contains("cloud-provider"));
}

#[test]
fn the_flags_of_a_larger_merge_patch_follow_it() {
    let tree = converted(MIXED);
    assert_has(&tree, "a/patch.yaml", &["v1beta2", "verbosity: 4 # loud", "nodeDrainTimeoutSeconds: 120"]);
    assert_has(&tree, "a/kustomization.yaml", &["patch: |\n", "kubeletExtraArgs/1\n", "op: remove"]);
}

#[test]
fn a_shared_patch_keeps_what_suits_all_overlays() {
    let tree = converted(SHARED);
    assert_eq!(values(&tree.text("shared.yaml"))[0].as_array().unwrap().len(), 1);
    assert_has(&tree, "a/kustomization.yaml", &["kubeletExtraArgs/1\n"]);
    assert_has(&tree, "b/kustomization.yaml", &["kubeletExtraArgs/2\n"]);
}

#[test]
fn the_older_lists_and_transformers_are_converted() {
    let tree = converted(OLDER_LISTS);
    assert_has(&tree, "a/flags.yaml", &["cloud-provider", "max-pods"]);
    assert_has(&tree, "a/kustomization.yaml", &["version: v1beta2"]);
    assert_has(&tree, "a/drain.json", &[r#""path": "/spec/template/spec/deletion""#]);
}

#[test]
fn a_component_finds_renamed_and_labelled_objects() {
    assert_has(&converted(COMPONENT), "component/kustomization.yaml", &["kubeletExtraArgs/1, value: {name: max-pods"]);
}

#[test]
fn a_patch_of_a_class_follows_its_translation() {
    assert_has(&converted(CLASS), "a/kustomization.yaml", &["name: max-pods"]);
}

#[test]
fn a_class_is_fitted_to_the_templates_of_each_build() {
    assert_has(&converted(&[CLASS, PATCHED_TEMPLATE].concat()), "b/kustomization.yaml", &["kind: ClusterClass"]);
}

#[test]
fn a_replacement_from_a_generated_object_is_checked_with_a_sample() {
    assert_eq!(places(&convert(&tree_of(GENERATED)).0), ["a/kustomization.yaml:5"]);
}

#[test]
fn an_inline_patch_keeps_a_line_break_that_kustomize_would_trim() {
    assert_has(&converted(TRIMMED), "a/kustomization.yaml", &["echo before\n    # Kustomize trims"]);
}

#[test]
fn field_paths_move() {
    let tree = converted(PATHS);
    let pieces = ["kubeletExtraArgs.[name=cloud-provider].value", "spec.rollout.strategy.type", "version: v1beta2"];
    assert_has(&tree, "a/kustomization.yaml", &pieces);
    assert_has(&tree, "a/names.yaml", &["spec/rollout/strategy/type", "version: v1beta2"]);
    assert!(!tree.text("a/names.yaml").contains("infrastructureRef/namespace"));
}

#[test]
fn a_patch_that_is_left_has_a_to_do_in_each_build_and_each_run() {
    let tree = tree_of(CONFLICT);
    let expected = ["a/kustomization.yaml:2", "b/kustomization.yaml:2", "component/kustomization.yaml:4"];
    assert_eq!(places(&convert(&tree).0), expected);
    let (todos, changed) = convert(&tree);
    assert_eq!((places(&todos), changed), (expected.to_vec(), 0));
}

#[test]
fn what_cannot_be_followed_has_a_to_do_only_if_it_may_be_affected() {
    let todos = convert(&tree_of(UNSEEN)).0;
    assert_eq!(places(&todos), ["a/kustomization.yaml:3", "b/kustomization.yaml:2", "b/plugin.yaml:1", "flux.yaml:5"]);
}

#[test]
fn a_replacement_that_writes_another_form_has_a_to_do() {
    let todos = convert(&tree_of(DURATION)).0;
    assert!(matches!(&todos[..], [only] if only.contains("nodeDrainTimeoutSeconds")), "{todos:#?}");
}

#[test]
fn a_run_that_was_killed_before_the_base_is_finished() {
    for text in [ONLY_FLAGS, MIXED, SHARED] {
        let tree = converted(text);
        fs::copy(tree_of(text).at("base/all.yaml"), tree.at("base/all.yaml")).unwrap();
        assert_eq!(convert(&tree), (Vec::new(), 1));
    }
}

#[test]
fn a_target_at_the_new_version_has_a_to_do_while_its_object_is_old() {
    let tree = converted(JSON);
    fs::copy(tree_of(JSON).at("base/all.yaml"), tree.at("base/all.yaml")).unwrap();
    let (todos, changed) = convert(&tree);
    assert_eq!((places(&todos), changed), (vec!["a/kustomization.yaml:5"], 1));
}

#[test]
fn a_patch_that_meets_nothing_needs_no_api_version() {
    let kustomization = "== a/kustomization.yaml\npatches: [{path: patch.yaml, target: {kind: Machine}}]\n";
    converted(&format!("{kustomization}== a/patch.yaml\nkind: Machine\nmetadata: {{name: any}}\n"));
}

#[test]
fn a_patch_beyond_the_limit_is_left() {
    let kustomization = "resources: [../base]\npatches: [{path: patch.yaml, target: {kind: MachineDeployment}}]\n";
    let patch = "- {op: add, path: /spec/replicas, value: 1}\n".repeat(1001);
    let tree = tree_of(&format!("== a/kustomization.yaml\n{kustomization}== a/patch.yaml\n{patch}"));
    assert_eq!(places(&convert(&tree).0), ["a/kustomization.yaml:2", "a/patch.yaml:1"]);
}

#[test]
fn a_kustomization_that_includes_itself_ends() {
    converted("== a/kustomization.yaml\nresources: [../b, ../base]\n== b/kustomization.yaml\nresources: [../a]\n");
}

#[test]
fn a_patch_gains_no_zero_for_a_required_field() {
    let patch = "\
apiVersion: cluster.x-k8s.io/v1beta1
kind: MachineDeployment
spec:
  replicas: 0
---
apiVersion: ipam.cluster.x-k8s.io/v1beta1
kind: IPAddress
spec:
  poolRef: {name: lan}
---
apiVersion: ipam.cluster.x-k8s.io/v1beta1
kind: IPAddress
spec:
  address: 10.0.0.1
  prefix: 0
";
    assert_eq!(as_overlay(patch), patch.replace("v1beta1", "v1beta2"));
}

#[test]
fn a_patch_that_empties_a_field_still_does() {
    let old = "\
apiVersion: bootstrap.cluster.x-k8s.io/v1beta1
kind: KubeadmConfig
spec:
  files: []
  initConfiguration:
    nodeRegistration: {taints: []}
  ntp: {}
---
apiVersion: cluster.x-k8s.io/v1beta1
kind: Cluster
spec:
  paused: false # go
";
    let new = old.replace("v1beta1", "v1beta2").replace("files: []", "files: null").replace("  ntp: {}\n", "");
    assert_eq!(as_overlay(old), new.replace("false", "null"));
}

fn as_overlay(patch: &str) -> String {
    let files = [("kustomization.yaml", "patches: [{path: patch.yaml}]"), ("patch.yaml", patch)];
    let files = files.map(|(path, text)| Manifest::parse(text.as_bytes()).unwrap().with_path(path));
    text_of(&Migration::new(&Scheme::cluster_api(), "v1beta2").run(&files)[1]).to_owned()
}
