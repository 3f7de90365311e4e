//! Prints diagnostics as a log in the Static Analysis Results Interchange Format, version 2.1.0.

use std::{collections::BTreeSet, path::Path};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use serde_json::{Value, json};

use super::Diagnostic;
use crate::files::Input;

/// The bytes that cannot stand for themselves in the path of a URI.
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

pub(super) fn log<'a>(diagnostics: impl Iterator<Item = &'a Diagnostic>) -> Value {
    let (rules, results): (BTreeSet<_>, Vec<_>) = diagnostics.map(|one| (rule_id(one), result(one))).unzip();
    let rules = Vec::from_iter(rules.into_iter().map(|id| json!({"id": id})));
    json!({
        "$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {"name": "capikit", "version": env!("CARGO_PKG_VERSION"), "rules": rules}},
            "columnKind": "unicodeCodePoints",
            "results": results,
        }],
    })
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
