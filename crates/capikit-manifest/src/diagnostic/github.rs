//! Prints a diagnostic as a workflow command of GitHub Actions, which annotates the line in a pull request.

use capikit_machinery::controls::escaped;

use super::Diagnostic;
use crate::files::Input;

pub(super) fn command(diagnostic: &Diagnostic) -> String {
    let mut properties = Vec::new();
    if let Some(Input::Path(path)) = &diagnostic.file {
        properties.push(format!("file={}", property(&path.strip_prefix(".").unwrap_or(path).to_string_lossy())));
    }
    if let Some(position) = diagnostic.position {
        properties.push(format!("line={},col={}", position.line, position.column));
    }
    properties.push(format!("title={}", property(diagnostic.rule.as_deref().unwrap_or(diagnostic.level.word()))));
    format!("::{} {}::{}\n", diagnostic.severity(), properties.join(","), data(&diagnostic.sentence_with_subject()))
}

/// The runner decodes `%0A` and its like. Line ends, with which another command could start, are spelled out already.
fn data(text: &str) -> String {
    text.replace('%', "%25")
}

/// In a property, `,` would start the next one and `::` the message.
fn property(text: &str) -> String {
    data(&escaped(text)).replace(':', "%3A").replace(',', "%2C")
}
