//! The Go templates that patches take values from.

use capikit_go::template::{Token, scan};

use crate::{Manifest, layout, tree::Node};

/// What a template gives, with a placeholder for the output of each action. `None` if actions decide its structure.
pub(super) fn outline(template: &str) -> Option<Node> {
    let parts = scan(template).map(|token| match token {
        Token::Text(text) => Some(text),
        Token::Action(action) => Some(if action.prints() { "${TEMPLATE}" } else { "" }),
        Token::Unclosed(_) => None,
    });
    let manifest = Manifest::parse(parts.collect::<Option<String>>()?.as_bytes()).ok()?;
    match manifest.documents.as_slice() {
        [document] if document.placeholder_lines.is_empty() => Some(document.root.clone()),
        _ => None,
    }
}

/// A template that gives exactly this text, whatever braces are in it.
pub(super) fn literal(text: &str) -> String {
    text.replace("{{", r#"{{ "{{" }}"#)
}

/// An action that gives a variable, such as `proxy.hosts[0]`, as a YAML string.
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

/// The template as it can follow a key on its line, if it gives one line.
pub(super) fn after_key(template: &str) -> Option<String> {
    let line = Some(template.trim_ascii()).filter(|line| !line.contains(layout::LINE_ENDS))?;
    // The marker would trim the space after the colon, and had nothing to trim before.
    Some(line.strip_prefix("{{- ").map_or_else(|| line.to_owned(), |rest| format!("{{{{ {rest}")))
}
