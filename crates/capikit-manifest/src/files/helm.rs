//! Guesses whether a file fails to parse because it is a Helm template.

use crate::syntax_error::SyntaxError;

/// The built-in objects of Helm's templates.
const HELM_OBJECTS: [&str; 4] = [".Values", ".Release.", ".Chart.", ".Capabilities."];

/// Whether `{{ }}` is the cause of a syntax error. Its presence alone proves nothing: manifests have it in strings too,
/// for cloud-init and in the patches of a ClusterClass.
pub(super) fn is_template(text: &str, error: &SyntaxError) -> bool {
    let mut lines = text.lines();
    // The parser may notice a line such as `{{ end }}` only at the next one.
    let before = lines.by_ref().take(error.position.line.saturating_sub(1)).filter(|line| !line.trim().is_empty());
    let uses_helm = |action: &str| {
        action.split_once("}}").is_some_and(|(action, _)| HELM_OBJECTS.iter().any(|object| action.contains(object)))
    };
    before.last().is_some_and(|line| line.trim_start().starts_with("{{"))
        || lines.next().is_some_and(|line| line.contains("{{"))
        || text.split("{{").skip(1).any(uses_helm)
}

/// The ASCII characters of a file in any encoding, even of one that does not decode.
pub(crate) fn ascii_only(bytes: &[u8]) -> String {
    bytes.iter().filter(|byte| matches!(byte, 1..=0x7F)).map(|&byte| char::from(byte)).collect()
}
