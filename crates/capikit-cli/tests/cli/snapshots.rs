//! What each command prints, compared with the transcripts in `tests/snapshots`.
//!
//! A case is a folder of input files with a list of command lines. The README there says how to add one.

use std::{
    fs, panic,
    path::{Path, PathBuf},
};

use capikit_validate::{RuleInfo, Stage, Validator};

use crate::{Run, command, run};

const SNAPSHOTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/snapshots");

#[test]
fn convert() {
    assert_cases("convert");
}

#[test]
fn crd_size() {
    assert_cases("crd-size");
}

#[test]
fn crds() {
    assert_cases("crds");
}

#[test]
fn default() {
    assert_cases("default");
}

#[test]
fn diff() {
    assert_cases("diff");
}

#[test]
fn explain() {
    assert_cases("explain");
}

#[test]
fn help() {
    assert_cases("help");
}

#[test]
fn pivot() {
    assert_cases("pivot");
}

#[test]
fn plan() {
    assert_cases("plan");
}

#[test]
fn render() {
    assert_cases("render");
}

#[test]
fn review() {
    assert_cases("review");
}

#[test]
fn serve() {
    assert_cases("serve");
}

#[test]
fn validate_reports_every_rule() {
    let transcripts = assert_cases("validate");
    let is_reported = |rule: &RuleInfo| match rule.stage {
        // Most defaults report nothing. The cases of `default` show what they fill in.
        Stage::Default => true,
        // All kinds share these rules, so a finding on any kind will do.
        Stage::Schema => transcripts.contains(&format!("/{}]", rule.id.split_once('/').unwrap().1)),
        _ => transcripts.contains(&format!("[{}]", rule.id)),
    };
    let rules = Validator::cluster_api().rules();
    let missing: Vec<_> = rules.iter().filter(|rule| !is_reported(rule)).map(|rule| &rule.id).collect();
    assert!(missing.is_empty(), "no case in {SNAPSHOTS}/validate breaks these rules: {missing:#?}");
}

/// Compares each case in a folder with its snapshot, and returns all their transcripts as one text.
fn assert_cases(folder: &str) -> String {
    let entries = fs::read_dir(Path::new(SNAPSHOTS).join(folder)).unwrap();
    let mut cases: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_dir()).collect();
    cases.sort();
    assert!(!cases.is_empty(), "{folder} has no cases");

    let (mut transcripts, mut changed) = (String::new(), Vec::new());
    for case in &cases {
        let transcript = transcript(case);
        // insta panics at a difference. Going on lets one run show every case that has changed.
        if panic::catch_unwind(|| assert_snapshot(case, &transcript)).is_err() {
            changed.push(case);
        }
        transcripts += &transcript;
    }
    assert!(changed.is_empty(), "the output has changed; INSTA_UPDATE=always accepts it: {changed:#?}");
    transcripts
}

/// Compares a transcript with the `output.snap` in the folder of its case.
fn assert_snapshot(case: &Path, transcript: &str) {
    insta::with_settings!({snapshot_path => case, prepend_module_to_snapshot => false, omit_expression => true}, {
        insta::assert_snapshot!("output", transcript);
    });
}

/// Runs the command lines of a case, and lists each with its standard output, standard error and exit status.
fn transcript(case: &Path) -> String {
    let commands = fs::read_to_string(case.join("commands")).unwrap();
    let mut transcript = String::new();
    for line in commands.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let Run { status, stdout, stderr } = run_line(case, line);
        transcript += &format!("$ {line}\n{stdout}");
        if !stderr.is_empty() {
            transcript += &format!("[standard error]\n{stderr}");
        }
        transcript += &format!("[exit status {status}]\n\n");
    }
    transcript
}

/// Runs `capikit ARGUMENTS` or `capikit ARGUMENTS < FILE` in the folder of a case.
fn run_line(case: &Path, line: &str) -> Run {
    let (line, stdin) = match line.split_once(" < ") {
        Some((line, file)) => (line, fs::read_to_string(case.join(file)).unwrap()),
        None => (line, String::new()),
    };
    let words = shlex::split(line.strip_prefix("capikit").unwrap()).unwrap();
    let mut command = command(case, &Vec::from_iter(words.iter().map(String::as_str)));
    // Otherwise a variable such as CLICOLOR_FORCE would change the output.
    command.env_clear();
    run(command, &stdin)
}
