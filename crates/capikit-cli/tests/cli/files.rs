//! Directories as input, and the ways in which `convert` writes.

use std::{
    fs,
    os::unix::fs::symlink,
    path::Path,
    process::{Command, Stdio},
};

use tempfile::TempDir;

use crate::{Run, command, run};

pub(crate) const OLD: &str = "apiVersion: cluster.x-k8s.io/v1beta1\nkind: Machine\nmetadata:\n  name: a\n";
pub(crate) const NEW: &str = "apiVersion: cluster.x-k8s.io/v1beta2\nkind: Machine\nmetadata:\n  name: a\n";

pub(crate) fn tree(files: &[(&str, &str)]) -> TempDir {
    let tree = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = tree.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, text)).unwrap();
    }
    tree
}

fn capikit(tree: &TempDir, arguments: &str) -> Run {
    run(command(tree.path(), &Vec::from_iter(arguments.split(' '))), OLD)
}

pub(crate) fn text(tree: &TempDir, name: &str) -> String {
    fs::read_to_string(tree.path().join(name)).unwrap()
}

#[test]
fn a_directory_goes_to_standard_output_and_the_report_to_standard_error() {
    let tree = tree(&[("a.yaml", OLD), ("b/new.yaml", NEW), ("notes\u{1b}[2J.md", "")]);
    let run = capikit(&tree, "convert . a.yaml");
    assert_eq!((run.status, run.stdout), (0, format!("{NEW}---\n{NEW}")));
    let report = "notes\\u{1b}[2J.md: skipped: not named .yaml, .yml or .json\n\
        converted 1 object in 1 of 2 files, 1 skipped; 0 errors, 0 losses, 0 warnings, 0 to do by hand; \
        0 patches translated, 0 left\n";
    assert_eq!((&*run.stderr, &*text(&tree, "a.yaml")), (report, OLD));
}

#[test]
fn every_command_takes_directories() {
    let cluster = include_str!("../../../../testdata/samples/managed-cluster.yaml");
    let tree = tree(&[("in/cluster.yaml", cluster), ("in/values.yaml", "a: 1")]);
    for arguments in ["validate @", "validate --old @ --with @ -", "default @", "plan --to v1.33.4 @"] {
        let [directory, file] = ["in", "in/cluster.yaml"].map(|path| capikit(&tree, &arguments.replace('@', path)));
        assert_eq!((directory.status, directory.stdout.replace("; skipped 1 file", "")), (file.status, file.stdout));
        assert!(directory.stderr.starts_with("in/values.yaml: skipped: "), "{arguments}: {}", directory.stderr);
    }
}

#[test]
fn check_fails_until_the_files_are_converted() {
    let tree = tree(&[("a.yaml", OLD), ("b.yaml", NEW)]);
    let run = capikit(&tree, "convert --check .");
    assert_eq!((run.status, &*run.stdout, &*text(&tree, "a.yaml")), (1, "", OLD));
    assert!(run.stderr.starts_with("a.yaml: would change\nwould convert 1 object"), "{}", run.stderr);

    let run = capikit(&tree, "convert --in-place .");
    assert_eq!((run.status, &*run.stdout, &*text(&tree, "a.yaml")), (0, "", NEW));
    assert_eq!(capikit(&tree, "convert --check .").status, 0);
}

#[test]
fn strict_fails_on_a_to_do_and_still_writes() {
    let tree = tree(&[("a.yaml", &format!("{OLD}spec:\n  nodeDrainTimeout: ${{DRAIN}}\n")), ("b.yaml", OLD)]);
    assert_eq!(["convert .", "convert --strict b.yaml"].map(|arguments| capikit(&tree, arguments).status), [0, 0]);
    assert_eq!(capikit(&tree, "convert --strict --in-place .").status, 1);
    assert!(text(&tree, "a.yaml").starts_with(NEW));
}

#[test]
fn a_note_that_many_places_share_is_printed_once_and_counted_for_each() {
    let lossy = format!("---\n{OLD}spec: {{nodeDrainTimeout: 1.5s}}\n");
    let tree = tree(&[("a.yaml", &lossy.repeat(3)), ("b.yaml", &lossy)]);
    let run = capikit(&tree, "convert --deny-loss .");
    let (note, summary) = run.stderr.trim_end().split_once('\n').unwrap();
    assert!(note.starts_with("a.yaml:6:8: lost: "), "{note}");
    assert!(note.ends_with(" (the same at 3 more places: a.yaml:12,18, b.yaml:6)"), "{note}");
    assert!(run.status == 1 && summary.starts_with("refused") && summary.contains(" 4 losses"), "{summary}");
}

#[test]
fn git_makes_of_the_diff_what_in_place_makes_of_the_files() {
    let (crlf, marked) = (OLD.replace('\n', "\r\n"), format!("\u{feff}{OLD}"));
    let files = [("in/a b.yaml", OLD.trim_end()), ("in/\"é\t.yaml", &crlf), ("in/bom.yaml", &marked), ("out", OLD)];
    let [patched, replaced] = [(); 2].map(|()| {
        let tree = tree(&files);
        symlink("../out", tree.path().join("in/link.yaml")).unwrap();
        fs::write(tree.path().join("in/16.yaml"), Vec::from_iter(marked.encode_utf16().flat_map(u16::to_le_bytes)))
            .unwrap();
        tree
    });
    let diff = command(patched.path(), &["convert", "--diff", "./in/../in"]).output().unwrap();
    assert_eq!((diff.status.code(), &*text(&patched, "out")), (Some(0), OLD));

    fs::write(patched.path().join("diff"), diff.stdout).unwrap();
    let git = Command::new("git").args(["apply", "diff"]).current_dir(&patched).output().unwrap();
    assert!(git.status.success(), "{}", String::from_utf8_lossy(&git.stderr));
    assert_eq!(capikit(&replaced, "convert --in-place in").status, 0);
    for name in files.map(|(name, _)| name).into_iter().chain(["in/16.yaml"]) {
        assert_eq!(
            fs::read(patched.path().join(name)).unwrap(),
            fs::read(replaced.path().join(name)).unwrap(),
            "{name}"
        );
    }
    assert_eq!(text(&patched, "out"), NEW);
}

#[test]
fn an_error_or_a_denied_loss_changes_no_file() {
    for (spec, flags, summary) in [
        ("{nodeDrainTimeout: soon}", "", "refused, nothing written: "),
        ("{", "", "refused, nothing written: "),
        ("{nodeDrainTimeout: 1.5s}", " --deny-loss", "refused by --deny-loss, nothing written: "),
    ] {
        let tree = tree(&[("a.yaml", OLD), ("b.yaml", &format!("{OLD}spec: {spec}"))]);
        for mode in ["", " --in-place", " --diff"] {
            let run = capikit(&tree, &format!("convert .{flags}{mode}"));
            assert_eq!((run.status, &*run.stdout, &*text(&tree, "a.yaml")), (1, "", OLD), "{spec}{mode}");
            assert!(run.stderr.starts_with("b.yaml:") && run.stderr.contains(summary), "{}", run.stderr);
        }
    }
}

#[test]
fn flags_that_cannot_work_are_wrong_usage() {
    let tree = tree(&[("a.yaml", OLD)]);
    for (arguments, message) in [
        ("convert --in-place a.yaml -", "cannot replace standard input"),
        ("convert --in-place a.yaml /dev/stdin", "it is no regular file\nfailed to write 2 objects"),
        ("convert --in-place -o yaml a.yaml", "cannot be used with"),
        ("convert --in-place --check a.yaml", "cannot be used with"),
        ("convert --in-place a.yaml missing", "cannot read missing"),
        ("convert --ref-version v1 a.yaml", "expected GROUP=VERSION"),
        ("convert --crds . a.yaml", "no CRD has the label"),
        ("validate --old - -", "can be read only once"),
    ] {
        let run = capikit(&tree, arguments);
        assert_eq!((run.status, &*text(&tree, "a.yaml")), (2, OLD), "{arguments}");
        assert!(run.stderr.contains(message), "{}", run.stderr);
    }
}

#[test]
fn references_get_their_versions_from_crds_and_flags() {
    let crd = "{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition,
        metadata: {labels: {cluster.x-k8s.io/v1beta1: v1alpha7}}, spec: {group: a.io, names: {kind: Box}}}";
    let machine = format!("{NEW}spec:\n  infrastructureRef:\n    apiGroup: a.io\n    kind: Box\n    name: a\n");
    let tree = tree(&[("a.yaml", &machine), ("crds/box.yaml", crd)]);
    for (flags, version, warnings) in
        [("", "v1beta1", 1), (" --crds crds", "v1alpha7", 0), (" --crds crds --ref-version Box.a.io=v3", "v3", 0)]
    {
        let run = capikit(&tree, &format!("convert --to v1beta1 a.yaml{flags}"));
        assert!(run.stdout.contains(&format!("apiVersion: a.io/{version}\n")), "{}", run.stdout);
        assert_eq!(run.stderr.matches("assumed that").count(), warnings);
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let tree = tree(&[("a.yaml", OLD)]);
    for arguments in [&["convert", "."][..], &["convert", "--diff", "."]] {
        let (_, closed) = std::io::pipe().map(|(reader, writer)| (drop(reader), writer)).unwrap();
        let output = command(tree.path(), arguments).stdout(closed).output().unwrap();
        assert_eq!((output.status.code(), String::from_utf8(output.stderr).unwrap().lines().count()), (Some(0), 1));
    }
}

/// Kills a run as soon as `is_due`, which is asked until the run has ended by itself.
fn kill_when(tree: &TempDir, is_due: impl Fn() -> bool) {
    let mut child = command(tree.path(), &["convert", "--in-place", "."]).stderr(Stdio::null()).spawn().unwrap();
    while !is_due() && child.try_wait().unwrap().is_none() {}
    child.kill().and_then(|()| child.wait()).unwrap();
}

#[test]
fn a_kill_leaves_each_file_old_or_new_and_a_second_run_finishes() {
    let names = Vec::from_iter((0..500).map(|number| format!("{number:03}.yaml")));
    let [old_class, new_class] = [OLD, NEW].map(|text| text.replace("Machine", "ClusterClass"));
    let mut files = Vec::from_iter(names.iter().map(|name| (&**name, OLD)));
    // Last by name, and yet the first to be replaced.
    files.push(("class.yaml", &old_class));
    let entries = |directory: &Path| fs::read_dir(directory).unwrap().count();

    let is_staging = |tree: &TempDir| entries(tree.path()) > files.len();
    let is_renaming = |tree: &TempDir| text(tree, "000.yaml") != OLD;
    for moment in [&is_staging as &dyn Fn(&TempDir) -> bool, &is_renaming] {
        // The kill may come too late. All that is asserted holds then too, but another attempt is worth more.
        for _ in 0..10 {
            let tree = tree(&files);
            kill_when(&tree, || moment(&tree));
            let (texts, class) =
                (Vec::from_iter(names.iter().map(|name| text(&tree, name))), text(&tree, "class.yaml"));
            assert!(texts.iter().all(|text| text == OLD || text == NEW));
            assert!(class == new_class || class == old_class && texts.iter().all(|text| text == OLD));

            assert_eq!(capikit(&tree, "convert --in-place .").status, 0);
            assert!(names.iter().all(|name| text(&tree, name) == NEW));
            assert_eq!((&text(&tree, "class.yaml"), entries(tree.path())), (&new_class, files.len()));
            if texts.iter().any(|text| text == OLD) {
                break;
            }
        }
    }
}

const REPEATED_KEY: &str = "apiVersion: v1\nkind: ConfigMap\ndata:\n  mode: a\n  mode: b\n";

#[test]
fn every_command_leaves_out_what_is_excluded() {
    let tree = tree(&[("in/a.yaml", NEW), ("in/vendor/bad.yaml", "apiVersion: [\n")]);
    for command in ["convert", "plan --to v1.33.4", "pivot", "crd-size", "review --with"] {
        let flag = if command == "pivot" { "--exclude-path" } else { "--exclude" };
        assert!(capikit(&tree, &format!("{command} in")).stderr.contains("bad.yaml"), "{command}");
        let run = capikit(&tree, &format!("{command} in {flag} vendor"));
        assert!(run.status != 2 && !run.stderr.contains("vendor"), "{command}: {}", run.stderr);
        let run = capikit(&tree, &format!("{command} in {flag} [a"));
        assert!(run.status == 2 && run.stderr.contains("not a glob"), "{command}: {}", run.stderr);
    }
}

#[test]
fn a_glob_matches_a_path_however_it_is_named() {
    let tree = tree(&[("in/a.yaml", NEW), ("in/old/b.yaml", OLD)]);
    let absolute = fs::canonicalize(tree.path()).unwrap().display().to_string();
    for glob in ["old", "old/", "b.*", "in/old", "./in/old/b.yaml", "in/*/*.yaml", "**/old/**"] {
        for inputs in [".", "in", "./in/", "in/a.yaml in/old", "in/a.yaml ./in/old/b.yaml", "@/in", "@/in/old/b.yaml"] {
            let run = capikit(&tree, &format!("convert --check --exclude {glob} {}", inputs.replace('@', &absolute)));
            assert!(run.status == 0 && run.stderr.contains(" 0 skipped"), "{glob} {inputs}: {}", run.stderr);
        }
    }
}

#[test]
fn a_fault_in_a_foreign_file_stops_only_the_commands_that_may_need_it() {
    let cluster = include_str!("../../../../testdata/samples/managed-cluster.yaml");
    let crd = include_str!("../../../../testdata/crds/ipam.cluster.x-k8s.io_ipaddresses.yaml");
    let tree = tree(&[("in/cluster.yaml", cluster), ("in/crd.yaml", crd), ("in/settings.yaml", REPEATED_KEY)]);
    for command in ["convert --check", "plan --to v1.33.4", "crd-size"] {
        let run = capikit(&tree, &format!("{command} in"));
        assert!(run.status == 0 && run.stderr.starts_with("in/settings.yaml:5:3: warning: "), "{}", run.stderr);
        assert_eq!(capikit(&tree, &format!("{command} in in/settings.yaml")).status, 1, "{command}");
    }
    for command in ["pivot in", "validate in"] {
        let run = capikit(&tree, command);
        assert!(run.status == 1 && run.stderr.starts_with("in/settings.yaml:5:3: error: "), "{}", run.stderr);
    }

    fs::write(tree.path().join("in/crd.yaml"), format!("{crd}spec: {{}}\n")).unwrap();
    assert_eq!(["crd-size in", "convert --check in"].map(|command| capikit(&tree, command).status), [1, 0]);
}
