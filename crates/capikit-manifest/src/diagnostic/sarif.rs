//! Prints diagnostics as a log in the Static Analysis Results Interchange Format, version 2.1.0.

use std::{collections::BTreeSet, path::Path};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::Diagnostic;
use crate::files::Input;

/// The bytes that cannot stand for themselves in the path of a URI.
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

#[derive(Serialize)]
struct Log<'a> {
    #[serde(rename = "$schema")]
    schema: &'static str,
    runs: [Run<'a>; 1],
    version: &'static str,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Run<'a> {
    column_kind: &'static str,
    #[serde(serialize_with = "write_results")]
    results: Vec<&'a Diagnostic>,
    tool: Value,
}

pub(super) fn log<'a>(diagnostics: impl Iterator<Item = &'a Diagnostic>) -> String {
    let (rules, results): (BTreeSet<_>, _) = diagnostics.map(|one| (rule_id(one), one)).unzip();
    let rules = Vec::from_iter(rules.into_iter().map(|id| json!({"id": id})));
    let tool = json!({"driver": {"name": "capikit", "version": env!("CARGO_PKG_VERSION"), "rules": rules}});
    let log = Log {
        schema: "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
        runs: [Run { column_kind: "unicodeCodePoints", results, tool }],
        version: "2.1.0",
    };
    serde_json::to_string(&log).unwrap_or_default()
}

/// Builds one result at a time, because each takes kilobytes as a tree.
fn write_results<S: Serializer>(diagnostics: &[&Diagnostic], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(diagnostics.iter().copied().map(result))
}

fn rule_id(diagnostic: &Diagnostic) -> &str {
    diagnostic.rule.as_deref().unwrap_or(diagnostic.level.word())
}

fn result(diagnostic: &Diagnostic) -> Value {
    let mut result = json!({
        "ruleId": rule_id(diagnostic),
        "level": diagnostic.severity(),
        "message": {"text": literal(diagnostic.sentence_with_subject())},
    });
    if let Some(file) = &diagnostic.file {
        let artifact = match file {
            Input::Path(path) => json!({"uri": uri(path)}),
            Input::Stdin => json!({"description": {"text": "standard input"}}),
        };
        let mut location = json!({"artifactLocation": artifact});
        if let Some(position) = diagnostic.position {
            location["region"] = json!({"startLine": position.line, "startColumn": position.column});
        }
        result["locations"] = json!([{"physicalLocation": location}]);
    }
    result
}

/// A relative path stays relative, so that a service finds the file in its own checkout.
fn uri(path: &Path) -> String {
    let text = path.strip_prefix(".").unwrap_or(path).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let encoded = percent_encode(text.as_bytes(), RESERVED).to_string();
    if path.is_absolute() { format!("file:///{}", encoded.trim_start_matches('/')) } else { encoded }
}

/// In a message of SARIF, `[text](target)` is a link and `{0}` an argument. Brackets and braces are escaped only where
/// they could be read so, because many viewers show the escapes.
fn literal(mut message: String) -> String {
    if message.contains("](") {
        message = message.replace('\\', r"\\").replace('[', r"\[").replace(']', r"\]");
    }
    if message.split('{').skip(1).any(|rest| rest.starts_with(|c: char| c.is_ascii_digit())) {
        message = message.replace('{', "{{").replace('}', "}}");
    }
    message
}
