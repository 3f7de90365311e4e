//! Reads and builds the Go templates in the `valueFrom.template` of JSON patches.

use capikit_go::template::{Token, scan};
use capikit_yaml::{LINE_ENDS, Node};

use crate::manifest::Manifest;

/// The structure of a template's output, with a placeholder for what each action prints. `None` if the structure itself
/// depends on actions.
pub(super) fn outline(template: &str) -> Option<Node> {
    let parts = scan(template).map(|token| match token {
        Token::Text(text) => Some(text),
        Token::Action(action) => Some(if action.prints() { "${TEMPLATE}" } else { "" }),
        Token::Unclosed(_) => None,
    });
    let manifest = Manifest::parse(parts.collect::<Option<String>>()?.as_bytes()).ok()?;
    match manifest.stream.documents() {
        [document] if document.placeholder_lines.is_empty() => Some(document.root.clone()),
        _ => None,
    }
}

/// A template that prints exactly this text, whatever braces are in it.
pub(super) fn literal(text: &str) -> String {
    text.replace("{{", r#"{{ "{{" }}"#)
}

/// An action that prints a variable, such as `proxy.hosts[0]`, as a YAML string.
pub(super) fn quoted_variable(name: &str) -> String {
    let is_field = |word: &str| {
        word.starts_with(|c: char| !c.is_ascii_digit()) && word.chars().all(|c| c.is_alphanumeric() || c == '_')
    };
    if name.split('.').all(is_field) {
        return format!("{{{{ .{name} | quote }}}}");
    }
    let steps = name
        .split(['.', '['])
        .map(|step| step.strip_suffix(']').map_or_else(|| format!(" {step:?}"), |index| format!(" {index}")));
    format!("{{{{ index .{} | quote }}}}", String::from_iter(steps))
}

/// Rewrites a template so that it can follow a key on the same line. `None` if it has several lines.
pub(super) fn after_key(template: &str) -> Option<String> {
    let line = Some(template.trim_ascii()).filter(|line| !line.contains(LINE_ENDS))?;
    // A leading `{{-` had nothing to trim before, and would now remove the space after the colon.
    Some(line.strip_prefix("{{- ").map_or_else(|| line.to_owned(), |rest| format!("{{{{ {rest}")))
}
