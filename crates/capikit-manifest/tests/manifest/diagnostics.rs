//! Printing diagnostics: text from the input stays text in each format.

use capikit_manifest::{Diagnostic, DiagnosticFormat, Manifest, Migration, files::Input};
use capikit_meta::{FieldPath, Finding, Severity};
use capikit_scheme::Scheme;
use serde_json::Value;

fn hostile() -> Diagnostic {
    let message = "100%0A\n::error::forged \u{1b}[2J [click](https://example.com) {0}";
    let finding = Finding::new(Severity::Error, "a/b", FieldPath::from_iter(["spec"]), message);
    Diagnostic::from(&finding).in_file(Input::Path("./my dir/a,b:c#é.yaml".into()))
}

#[test]
fn a_workflow_command_is_one_line_with_its_separators_escaped() {
    assert_eq!(
        DiagnosticFormat::Github.render([&hostile()]),
        "::error file=my dir/a%2Cb%3Ac#é.yaml,title=a/b::\
         spec: 100%250A\\n::error::forged \\u{1b}[2J [click](https://example.com) {0}\n"
    );
}

#[test]
fn sarif_has_a_uri_and_neither_links_nor_arguments() {
    let log: Value = DiagnosticFormat::Sarif.render([&hostile()]).parse().unwrap();
    let result = &log["runs"][0]["results"][0];

    assert_eq!(
        result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"],
        "my%20dir/a%2Cb%3Ac%23%C3%A9.yaml"
    );
    assert!(result["message"]["text"].as_str().unwrap().ends_with(r"\[click\](https://example.com) {{0}}"));
    assert_eq!(log["runs"][0]["tool"]["driver"]["rules"][0]["id"], result["ruleId"]);
}

#[test]
fn no_plain_format_has_a_control_character_but_its_line_ends() {
    use DiagnosticFormat::{Github, Json, Sarif, Text};
    for format in [Text, Json, Sarif, Github] {
        let text = format.render([&hostile()]);
        assert!(!text.contains('\u{1b}') && !text.contains("\n::error::forged"), "{text}");
    }
}

#[test]
fn a_note_names_its_field_once() {
    let machine = "apiVersion: cluster.x-k8s.io/v1beta1\nkind: Machine\nspec: {nodeDrainTimeout: 1.5s}\n";
    let files = [Manifest::parse(machine.as_bytes()).unwrap()];
    let conversion = Migration::new(&Scheme::cluster_api(), "v1beta2").run(&files).remove(0);
    let line = Diagnostic::from(&conversion.notes[0]).in_file(Input::Stdin).to_string();

    assert!(line.starts_with("<stdin>:3:8: Machine: lost: spec.nodeDrainTimeout: \"1.5s\""), "{line}");
}
