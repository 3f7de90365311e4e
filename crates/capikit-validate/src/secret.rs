//! Keeping secrets out of findings.

use capikit_meta::{FieldPath, Segment};
use serde_json::Value;

const MAX_SHOWN: usize = 256;

/// Fields that hold tokens, passwords, URLs with those, file contents or scripts, and parts of the names that users give to such things.
const SECRET_FIELDS: [&str; 8] =
    ["url", "proxyurl", "server", "content", "data", "bootstrapdata", "additionalconfig", "config"];
const SECRET_WORDS: [&str; 8] =
    ["token", "pass", "pasw", "secretkey", "credential", "private", "commands", "conversion-data"];

fn is_secret(name: &str) -> bool {
    let name = name.to_lowercase();
    SECRET_FIELDS.contains(&&*name) || name.ends_with("secret") || SECRET_WORDS.iter().any(|word| name.contains(word))
}

/// The value at a path, if a finding may show it.
pub(crate) fn shown(path: &FieldPath, object: &Value) -> Option<Value> {
    let mut value = object;
    for segment in path.segments() {
        value = match segment {
            // What users pass around under a name of their own could be anything.
            Segment::Key(key) if key == "value" => return None,
            Segment::Key(key) if is_secret(key) => return None,
            Segment::Key(key) => value.get(key)?,
            Segment::Index(index) => value.get(index)?,
        };
    }
    match value {
        Value::Bool(_) | Value::Number(_) => Some(value.clone()),
        Value::String(text) if text.len() <= MAX_SHOWN && !text.contains('\n') => Some(value.clone()),
        _ => None,
    }
}

/// A line of a manifest as it may be shown beside a finding: cut off after the first key whose value may be a secret.
///
/// ```
/// assert_eq!(capikit_validate::redact_line("- {name: admin, passwd: hunter2}"), "- {name: admin, passwd:");
/// ```
#[doc(hidden)]
pub fn redact_line(line: &str) -> &str {
    let is_cut = |&(colon, _): &(usize, &str)| {
        let before = line[..colon].trim_end_matches(['"', '\'', ' ']);
        let key = before.rsplit(|c: char| !c.is_alphanumeric() && !"-_".contains(c)).next().unwrap_or_default();
        key == "value" || is_secret(key)
    };
    line.match_indices(':').find(is_cut).map_or(line, |(colon, _)| &line[..=colon])
}
