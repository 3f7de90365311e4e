//! The recorded answers of Go, Sprig and sigs.k8s.io/yaml.

use capikit_go::template::{Data, ErrorKind, Functions, MissingKey, Template};
use data_encoding::BASE64;
use serde_json::Value;

/// How our answer to a case compares with Go's.
enum Verdict {
    Same,
    NotRun,
    Different(String),
}

fn judge(case: &Value) -> Verdict {
    let compare = |is_same, ours| if is_same { Verdict::Same } else { Verdict::Different(ours) };
    let template = match Template::parse(case["template"].as_str().unwrap(), Functions::Sprig) {
        Ok(template) => template,
        Err(error) => return compare(case["stage"] == "parse" && error.kind() == ErrorKind::Parse, error.to_string()),
    };
    let output = match template.render(&Data::from_json(&case["data"]), MissingKey::Default) {
        Ok(output) => output,
        Err(error) if error.kind() == ErrorKind::NotRun => return Verdict::NotRun,
        Err(error) => {
            // Go has one limit of its own, for a template that includes itself without end.
            let is_endless = case["error"].as_str().is_some_and(|error| error.contains("maximum template depth"));
            let kind = if is_endless { ErrorKind::Limit } else { ErrorKind::Run };
            return compare(case["stage"] == "execute" && error.kind() == kind, error.to_string());
        }
    };
    let expected = match case["output_base64"].as_str() {
        Some(encoded) => Some(BASE64.decode(encoded.as_bytes()).unwrap()),
        None => case["output"].as_str().map(Vec::from),
    };
    if expected.as_ref() != Some(&output) {
        return Verdict::Different(format!("{:?}", String::from_utf8_lossy(&output)));
    }
    let value = capikit_yaml::yaml_to_json(&output);
    let is_same = match case["json"].as_str() {
        // Go reads `-0` as an integer, and serde_json as a float.
        Some("-0") => value == Ok(0.into()),
        Some(json) => value == Ok(json.parse().unwrap()),
        None => case["yaml_error"].is_null() || value.is_err(),
    };
    compare(is_same, format!("{value:?}"))
}

/// Checks the cases in a file, and gives the templates of those that reach something that we do not run.
fn check(file: &str) -> Vec<String> {
    let (mut not_run, mut different) = (Vec::new(), Vec::new());
    for case in capikit_testdata::recorded_cases(file) {
        match judge(&case) {
            Verdict::Same => {}
            Verdict::NotRun => not_run.push(case["template"].as_str().unwrap().to_owned()),
            Verdict::Different(ours) => different.push(format!("{case}\n    ours: {ours}")),
        }
    }
    assert!(different.is_empty(), "{} cases differ:\n{}", different.len(), different.join("\n"));
    not_run
}

#[test]
fn the_answers_are_those_of_go_except_for_passwords() {
    let not_run = check("templates");
    assert!(not_run.iter().all(|text| text.contains("AES") || text.contains("derivePassword")), "{not_run:?}");
    assert_eq!(not_run.len(), 5);
}

#[test]
fn the_answers_to_templates_put_together_at_random_are_those_of_go() {
    let not_run = check("templates-mixed");
    let prints_private_fields =
        |text: &String| text.contains("printf") && (text.contains("semver") || text.contains("Date"));
    assert!(not_run.iter().all(prints_private_fields), "{not_run:?}");
    assert_eq!(not_run.len(), 10);
}
