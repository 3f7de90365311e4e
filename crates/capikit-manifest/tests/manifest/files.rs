//! Finding manifests in directories, and replacing them.

mod choosing;

use std::{
    fs::{self, Permissions},
    os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink},
};

use capikit_manifest::{
    CrdError, Manifest, Migration, ReferenceVersion, ReferenceVersions,
    files::{Changes, Files, SkipReason, WriteError},
};
use capikit_meta::convert::Resolver;
use capikit_scheme::Scheme;

use crate::tree::Tree;

const OLD: &str = "apiVersion: cluster.x-k8s.io/v1beta1\nkind: Machine\nmetadata:\n  name: é\n";
const NEW: &str = "apiVersion: cluster.x-k8s.io/v1beta2\nkind: Machine\nmetadata:\n  name: é\n";

fn convert(files: &Files) -> Changes<'_> {
    files.convert(&Migration::new(&Scheme::cluster_api(), "v1beta2"))
}

fn reasons(files: &Files) -> Vec<SkipReason> {
    files.skipped.iter().map(|skipped| skipped.reason).collect()
}

#[test]
fn directories_are_read_by_name_and_inputs_in_their_order() {
    let tree = Tree::of(&["b.YML", "a/z.yaml", "a/.hidden/x.yaml", "c.json", ".git/x.yaml"].map(|name| (name, OLD)));
    assert_eq!(tree.manifests(&[""]), "a/.hidden/x.yaml a/z.yaml b.YML c.json");
    assert_eq!(tree.manifests(&["c.json", "a", "", "a/../c.json"]), "c.json a/.hidden/x.yaml a/z.yaml b.YML");
}

#[test]
fn ignore_files_count_up_to_the_root_of_the_repository() {
    let ignores =
        [(".gitignore", "outer.yaml"), ("repo/.gitignore", "/sub/top.yaml\n[z-a]"), ("repo/sub/.gitignore", "own*")];
    let files = ["repo/sub/outer.yaml", "repo/sub/own.yaml", "repo/sub/top.yaml"].map(|name| (name, OLD));
    let tree = Tree::of(&[ignores, files].concat());
    assert_eq!(tree.manifests(&["repo/sub"]), "repo/sub/outer.yaml repo/sub/top.yaml");

    fs::create_dir(tree.at("repo/.git")).unwrap();
    assert_eq!(tree.manifests(&["repo/sub"]), "repo/sub/outer.yaml");
    assert_eq!(tree.manifests(&["repo", "repo/sub/own.yaml"]), "repo/sub/outer.yaml repo/sub/own.yaml");
}

#[test]
fn other_files_are_skipped_with_a_reason_unless_they_are_named() {
    for (name, text, reason) in [
        ("README.md", OLD, SkipReason::OtherExtension),
        ("values.yaml", "kind: Deployment\nreplicas: 3\n", SkipReason::NoManifest),
        ("Chart.yaml", "apiVersion: v2\nname: edge\n", SkipReason::NoManifest),
        ("patch.yaml", "- {op: replace, path: /apiVersion, value: v1}\n", SkipReason::NoManifest),
        ("package.json", r#"{"name": "edge"}"#, SkipReason::NoManifest),
        ("tsconfig.json", "{\"a\": [1 // no JSON\n", SkipReason::NoManifest),
        ("empty.yaml", "", SkipReason::NoManifest),
        ("value.yaml", "apiVersion: v1\nkind: {{ .kind }}\n", SkipReason::HelmTemplate),
        ("if.yaml", "apiVersion: v1\n{{- if .on }}\n\nkind: Pod\n{{- end }}\n", SkipReason::HelmTemplate),
        ("first.yaml", "{{- if .on }}\napiVersion: v1\n{{- end }}\n", SkipReason::HelmTemplate),
    ] {
        let tree = Tree::of(&[(name, text)]);
        assert_eq!(reasons(&tree.read(&[""])), [reason], "{name}");
        let named = tree.read(&["", name]);
        assert_eq!((named.manifests.len() + named.broken.len(), named.skipped.len()), (1, 0), "{name}");
        let blames_helm = named.broken.iter().any(|broken| broken.to_string().contains("Helm template"));
        assert_eq!(blames_helm, reason == SkipReason::HelmTemplate, "{name}");
    }
    assert_eq!(reasons(&Tree::of(&[]).read(&[""])), [SkipReason::EmptyDirectory]);
}

#[test]
fn only_the_templates_of_a_chart_are_helms() {
    let names = ["chart/templates/sub/a.yaml", "chart/crds/a.yaml", "templates/a.yaml"];
    let tree = Tree::of(&[&names.map(|name| (name, OLD))[..], &[("chart/Chart.yaml", "")]].concat());
    assert_eq!(tree.manifests(&[""]), "chart/crds/a.yaml templates/a.yaml");
    assert_eq!(reasons(&tree.read(&["chart/templates/sub"])), [SkipReason::HelmTemplate]);
}

#[test]
fn manifests_without_a_whole_header_are_input() {
    let tree = Tree::of(&[
        ("half.yaml", "kind: Machine\nmetadata: {name: a}\n"),
        ("kustomization.yaml", "resources: [list.yaml]\n"),
        ("list.yaml", "items:\n- apiVersion: cluster.k8s.io/v1alpha1\n  kind: Machine\n"),
    ]);
    assert_eq!(tree.manifests(&[""]), "half.yaml kustomization.yaml list.yaml");
}

#[test]
fn a_broken_manifest_stops_the_run_even_with_braces_in_its_strings() {
    let broken = format!("{OLD}spec:\n  name: '{{{{ ds.meta_data.hostname }}}}'\n  a: 1\n  a: 2\n");
    let tree = Tree::of(&[("a.yaml", OLD), ("b.yaml", &broken)]);
    fs::write(tree.at("c.yaml"), b"apiVersion: v1\nkind: \xE9\n").unwrap();
    fs::write(
        tree.at("d.yaml"),
        Vec::from_iter(format!("\u{feff}{OLD}").chars().flat_map(|c| u32::from(c).to_le_bytes())),
    )
    .unwrap();
    fs::write(tree.at("e.yaml"), Vec::from_iter(OLD.encode_utf16().flat_map(u16::to_le_bytes))).unwrap();

    let files = tree.read(&[""]);
    let causes = [
        "b.yaml:8:3: error: the key \"a\"",
        "c.yaml:2:7: error: this is not UTF-8",
        "this is UTF-32",
        "e.yaml:1:1: error: this is UTF-16 text without a byte-order mark",
    ];
    assert_eq!(files.broken.len(), causes.len());
    for (broken, cause) in files.broken.iter().zip(causes) {
        assert!(broken.to_string().contains(cause), "{broken}");
    }
    assert!(matches!(convert(&files).write(), Err(WriteError::Refused)));
    assert_eq!(tree.text("a.yaml"), OLD);
}

#[test]
fn links_stay_links_and_loops_end() {
    let tree = Tree::of(&[("in/z.yaml", OLD), ("out.txt", OLD)]);
    for (link, target) in [("a.yaml", "z.yaml"), ("b.yaml", "../out.txt"), ("self.yaml", "self.yaml"), ("up", "..")] {
        symlink(target, tree.at("in").join(link)).unwrap();
    }
    assert_eq!(tree.manifests(&["in"]), "in/z.yaml in/b.yaml");
    let files = tree.read(&["in"]);
    assert_eq!(reasons(&files), [SkipReason::DeadLink, SkipReason::LinkToDirectory]);

    convert(&files).write().unwrap();
    assert!(tree.at("in/a.yaml").is_symlink() && tree.at("in/b.yaml").is_symlink());
    assert_eq!([tree.text("in/z.yaml"), tree.text("out.txt")], [NEW; 2]);
}

#[test]
fn a_file_keeps_its_encoding_and_its_mark() {
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.into(),
        |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for (encode, mark) in encodings.map(|encode| (encode, "\u{feff}")).into_iter().chain([(encodings[0], "")]) {
        let tree = Tree::of(&[]);
        fs::write(tree.at("a.yaml"), encode(&format!("{mark}{OLD}"))).unwrap();
        convert(&tree.read(&[""])).write().unwrap();
        assert_eq!(fs::read(tree.at("a.yaml")).unwrap(), encode(&format!("{mark}{NEW}")));
    }
}

#[test]
fn mode_and_owner_stay_and_a_current_file_is_not_touched() {
    let long = "é".repeat(125) + ".yaml";
    let tree = Tree::of(&[(&long, OLD), ("new.yaml", NEW)]);
    fs::set_permissions(tree.at(&long), Permissions::from_mode(0o751)).unwrap();
    fs::set_permissions(tree.at("new.yaml"), Permissions::from_mode(0o444)).unwrap();
    // Only root can, and for anyone else the owner must stay all the same.
    let _ = chown(tree.at(&long), Some(1234), Some(5678));
    let state = || {
        let [old, new] = [&long, "new.yaml"].map(|name| fs::metadata(tree.at(name)).unwrap());
        (old.mode(), old.uid(), old.gid(), new.ino(), new.modified().unwrap())
    };

    let before = state();
    convert(&tree.read(&[""])).write().unwrap();
    assert_eq!((state(), &*tree.text(&long)), (before, NEW));
}

#[test]
fn a_read_only_file_or_directory_fails_before_anything_changes() {
    for name in ["sub/b.yaml", "sub"] {
        let tree = Tree::of(&[("a.yaml", OLD), ("sub/b.yaml", OLD)]);
        fs::set_permissions(tree.at(name), Permissions::from_mode(0o555)).unwrap();
        let error = convert(&tree.read(&[""])).write().unwrap_err();
        fs::set_permissions(tree.at(name), Permissions::from_mode(0o755)).unwrap();

        assert!(error.to_string().ends_with(&format!("{name} is read-only")), "{error}");
        assert_eq!([tree.text("a.yaml"), tree.text("sub/b.yaml")], [OLD; 2]);
    }
}

#[test]
fn an_edit_since_reading_is_not_overwritten() {
    let tree = Tree::of(&[("a.yaml", OLD), ("b.yaml", OLD)]);
    let edited = OLD.replace("name: é", "name: è");
    let edit = |_, _| fs::write(tree.at("b.yaml"), &edited).unwrap();
    let error = convert(&tree.read(&[""])).write_with_progress(&edit).unwrap_err();

    assert!(matches!(&error, WriteError::Modified { path, .. } if path.ends_with("b.yaml")), "{error}");
    assert_eq!([tree.text("a.yaml"), tree.text("b.yaml")], [OLD, &edited]);
    assert_eq!(tree.entries(), ["a.yaml", "b.yaml"]);
}

#[test]
fn a_failed_rename_puts_the_earlier_files_back() {
    let tree = Tree::of(&[("a.yaml", OLD), ("b.yaml", OLD), ("c.yaml", OLD)]);
    let lose_staged_file = |done, all| {
        if done == all {
            let staged = tree.entries().into_iter().find(|name| name.starts_with(".b.yaml."));
            fs::remove_file(tree.at(&staged.unwrap())).unwrap();
        }
    };
    let error = convert(&tree.read(&[""])).write_with_progress(&lose_staged_file).unwrap_err();

    assert!(matches!(&error, WriteError::Io { path, .. } if path.ends_with("b.yaml")), "{error}");
    assert_eq!(Vec::from_iter(tree.entries().iter().map(|name| tree.text(name))), [OLD; 3]);
}

#[test]
fn leftovers_are_no_input_and_go_with_the_next_run_on_their_file() {
    let [own, other] = [".a.yaml.x1Y2z3.capikit-tmp", ".b.yaml.x1Y2z3.capikit-tmp"];
    let tree = Tree::of(&[("a.yaml", NEW), (own, "apiVersion: ["), (other, "apiVersion: [")]);
    let files = tree.read(&[""]);
    assert_eq!((files.manifests.len(), files.broken.len(), files.skipped.len()), (1, 0, 0));

    convert(&files).write().unwrap();
    assert_eq!(tree.entries(), [other, "a.yaml"]);
}

#[test]
fn the_version_of_a_kind_wins_over_its_group_and_both_over_crds() {
    let crd = |kind: &str, labels: &str| {
        let text = format!(
            "{{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {{labels: {labels}}},
              spec: {{group: a.io, names: {{kind: {kind}}}, versions: faulty}}}}"
        );
        Manifest::parse(text.as_bytes()).unwrap()
    };
    let crds = |files: &[Manifest]| ReferenceVersions::default().crds(files);
    let versions = crds(&[crd("Box", "{cluster.x-k8s.io/v1beta1: v1_v2}"), crd("Box", "null")]).unwrap();
    assert_eq!(["Box", "Bag"].map(|kind| versions.version_of("a.io", kind)), [Some("v2"), None]);

    let versions = versions.with("Bag.a.io=v4".parse().unwrap()).with("a.io=v3".parse().unwrap());
    assert_eq!(["Box", "Bag"].map(|kind| versions.version_of("a.io", kind)), [Some("v3"), Some("v4")]);

    assert!(matches!(crds(&[crd("Box", "{}")]), Err(CrdError::NoContract)));
    assert!(matches!(crds(&[crd("Box", "[1]")]), Err(CrdError::Malformed { .. })));
    for text in ["", "a.io", "a.io=", "=v1", "Box=v1", "Box.=v1", "a.io=a.io/v1", "a.io/Box=v1", "a.io=v1,b.io=v2"] {
        assert!(text.parse::<ReferenceVersion>().is_err(), "{text}");
    }
}
