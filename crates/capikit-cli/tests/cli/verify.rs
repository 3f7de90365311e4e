//! `convert --verify`, with the real kustomize and kubectl.

use std::{fs, io::ErrorKind, net::TcpListener, os::unix::fs::symlink};

use tempfile::TempDir;

use crate::{
    Run, command,
    files::{NEW, OLD, text, tree},
    run,
};

const BASE: [(&str, &str); 2] = [("base/kustomization.yaml", "resources: [a.yaml]\n"), ("base/a.yaml", OLD)];

fn with_base(files: &[(&str, &str)]) -> TempDir {
    tree(&[&BASE, files].concat())
}

/// Runs `convert` with a `PATH` that has only these programs, and checks that it leaves no scratch copy behind.
fn convert(programs: &[&str], tree: &TempDir, arguments: &str) -> Run {
    let [path, scratch] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    for program in programs {
        symlink(capikit_testenv::program_path(program).unwrap(), path.path().join(program)).unwrap();
    }
    let kubeconfig = path.path().join("kubeconfig");
    fs::write(&kubeconfig, "apiVersion: v1\nkind: Config\n").unwrap();

    let mut command = command(tree.path(), &["convert"]);
    command
        .args(arguments.split(' '))
        .env("PATH", path.path())
        .env("TMPDIR", scratch.path())
        .env("KUBECONFIG", kubeconfig);
    let run = run(command, "");
    assert_eq!(fs::read_dir(scratch.path()).unwrap().count(), 0);
    run
}

#[track_caller]
fn assert_says(run: &Run, phrases: &[&str]) {
    for phrase in phrases {
        assert!(run.stderr.contains(phrase), "no {phrase:?} in\n{}", run.stderr);
    }
}

#[test]
fn a_missing_kustomize_is_an_error_before_anything_is_written() {
    let tree = with_base(&[]);
    let run = convert(&[], &tree, "--verify --in-place .");
    assert_eq!((run.status, &*text(&tree, "base/a.yaml")), (2, OLD));
    assert_eq!(run.stderr, "error: cannot use --verify: neither kustomize nor kubectl is on the PATH\n");
}

#[test]
fn the_summary_speaks_of_unchecked_builds_only_if_their_files_change() {
    let tree = with_base(&[("other.yaml", OLD)]);
    assert_says(&convert(&[], &tree, "--in-place base"), &["builds not checked (use --verify"]);
    assert!(convert(&[], &tree, "--in-place .").stderr.ends_with(" 0 left\n"));
}

#[test]
#[ignore = "needs kustomize and kubectl"]
fn either_program_proves_a_build_equal_in_any_mode() {
    for program in ["kustomize", "kubectl"] {
        let tree = with_base(&[("-x/kustomization.yaml", "namePrefix: x-\nresources: [../base]\n")]);
        for mode in ["-o json", "--diff", "--in-place"] {
            assert_eq!(text(&tree, "base/a.yaml"), OLD);
            let run = convert(&[program], &tree, &format!("--verify --strict {mode} -- -x base"));
            assert_says(&run, &["; kustomizations: 2 proven equal, 0 different, 0 not checked\n"]);
            assert_eq!(run.status, 0);
        }
        assert_eq!(text(&tree, "base/a.yaml"), NEW);
    }
}

#[test]
#[ignore = "needs kustomize"]
fn what_leads_to_a_url_is_skipped_and_never_fetched() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://user:hunter2@{}/a/b", server.local_addr().unwrap());
    let tree = with_base(&[
        ("remote/kustomization.yaml", &format!("resources: ['{url}']")),
        ("overlay/kustomization.yaml", "resources: [../remote]"),
        ("plugin/kustomization.yaml", "resources: [../base]\ntransformers: [all]"),
        ("plugin/all/kustomization.yaml", "resources: [p.yaml]"),
        (
            "plugin/all/p.yaml",
            &format!("{{apiVersion: builtin, kind: PatchTransformer, metadata: {{name: p}}, path: '{url}'}}"),
        ),
    ]);
    let run = convert(&["kustomize"], &tree, "--verify .");
    for name in ["remote", "overlay", "plugin"] {
        let why = "its build could not be checked: it is skipped, because it leads to a remote base or a URL";
        assert_says(&run, &[&format!("{name}/kustomization.yaml:1:1: warning: Kustomization: {why}\n")]);
    }
    assert!(run.status == 0 && run.stderr.contains(" 3 not checked") && !run.stderr.contains("hunter2"));
    server.set_nonblocking(true).unwrap();
    assert_eq!(server.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
}

#[test]
#[ignore = "needs kustomize"]
fn a_build_that_differs_is_a_to_do_in_its_own_kustomization() {
    let embeds = "secretGenerator: [{name: s, files: [../base/a.yaml], options: {disableNameSuffixHash: true}}]";
    let tree = with_base(&[("embeds/kustomization.yaml", embeds)]);
    let run = convert(&["kustomize"], &tree, "--verify --in-place .");
    let note = "embeds/kustomization.yaml:1:1: to do: Kustomization: its build differs: Secret s (data";
    assert_says(&run, &[note, "has another value)\n", "1 proven equal, 1 different"]);
    assert_eq!((run.status, &*text(&tree, "base/a.yaml")), (0, NEW));
}

#[test]
#[ignore = "needs kustomize"]
fn a_build_that_breaks_is_a_to_do_and_one_that_was_broken_a_warning() {
    let test = "- {op: test, path: /apiVersion, value: cluster.x-k8s.io/v1beta1}";
    let tree = with_base(&[
        ("breaks/kustomization.yaml", "resources: [../base]\npatches: [{path: p.yaml, target: {kind: Machine}}]"),
        ("breaks/p.yaml", test),
        ("broken/kustomization.yaml", "resources: [hunter2.yaml]"),
    ]);
    // The patch is kept from the migration, so that nothing can mend it.
    let run = convert(&["kustomize"], &tree, "--verify --strict --exclude p.yaml .");
    let breaks = "to do: Kustomization: it no longer builds: a JSON patch does not fit its object";
    let broken = "warning: Kustomization: its build could not be checked: it fails before the conversion too";
    assert_says(&run, &[&format!("breaks/kustomization.yaml:1:1: {breaks}"), broken]);
    assert!(run.status == 1 && !run.stderr.contains("hunter2"), "{}", run.stderr);
}

#[test]
#[ignore = "needs kustomize"]
fn links_ignored_files_and_bases_outside_the_inputs_are_followed() {
    let tree = with_base(&[
        ("in/kustomization.yaml", "resources: [link]\nconfigMapGenerator: [{name: a, envs: [a.env]}]"),
        ("in/.gitignore", "a.env"),
        ("in/a.env", "A=b"),
    ]);
    symlink(tree.path().join("base"), tree.path().join("in/link")).unwrap();
    assert_says(&convert(&["kustomize"], &tree, "--verify ."), &["2 proven equal, 0 different, 0 not checked"]);
    assert_says(&convert(&["kustomize"], &tree, "--verify in"), &["Machine a is still at cluster.x-k8s.io/v1beta1"]);
}

#[test]
#[ignore = "needs kustomize"]
fn a_kustomization_that_is_a_link_is_built_in_its_own_directory() {
    let tree = with_base(&[("twin/b.yaml", OLD)]);
    symlink("../base/kustomization.yaml", tree.path().join("twin/kustomization.yaml")).unwrap();
    let run = convert(&["kustomize"], &tree, "--verify . base");
    assert_says(&run, &["Kustomization twin/kustomization.yaml: ", "1 proven equal, 0 different, 1 not checked"]);
}

#[test]
#[ignore = "needs kustomize"]
fn a_component_is_checked_through_the_builds_that_use_it() {
    let component = "apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\nnamePrefix: x-\n";
    let tree = with_base(&[
        ("overlay/kustomization.yaml", "resources: [../base]\ncomponents: [../used]"),
        ("used/kustomization.yaml", component),
        ("unused/kustomization.yaml", component),
    ]);
    let run = convert(&["kustomize"], &tree, "--verify .");
    assert_says(&run, &["unused/kustomization.yaml:1:1: warning: ", "2 proven equal, 0 different, 1 not checked"]);
}
