//! Reads and builds the Go templates in the `valueFrom.template` of JSON patches.

use capikit_go::template::{Token, scan};
use capikit_yaml::{LINE_ENDS, Node, Syntax};

use super::condition::operand;
use crate::manifest::Manifest;

/// The structure of a template's output, with a placeholder for what each action prints. `None` if the structure itself
/// depends on actions.
pub(super) fn outline(template: &str) -> Option<Node> {
    let parts = scan(template).map(|token| match token {
        Token::Text(text) => Some(text),
        Token::Action(action) => Some(if action.prints() { "${TEMPLATE}" } else { "" }),
        Token::Unclosed(_) => None,
    });
    parse(&parts.collect::<Option<String>>()?)
}

/// Reads YAML in which placeholders stand for single values.
pub(super) fn parse(text: &str) -> Option<Node> {
    let manifest = Manifest::parse(text.as_bytes()).ok()?;
    match manifest.stream.documents() {
        [document] if document.placeholder_lines.is_empty() => Some(document.root.clone()),
        _ => None,
    }
}

/// A template that prints exactly this text, whatever braces are in it.
pub(super) fn literal(text: &str) -> String {
    text.replace("{{", r#"{{ "{{" }}"#)
}

/// The pipeline that reads a variable such as `proxy.hosts[0]`.
pub(super) fn variable(name: &str) -> String {
    let is_field = |word: &str| {
        word.starts_with(|c: char| !c.is_ascii_digit()) && word.chars().all(|c| c.is_alphanumeric() || c == '_')
    };
    if name.split('.').all(is_field) {
        return format!(".{name}");
    }
    let steps = name
        .split(['.', '['])
        .map(|step| step.strip_suffix(']').map_or_else(|| format!(" {step:?}"), |index| format!(" {index}")));
    format!("index .{}", String::from_iter(steps))
}

/// A template that prints this text as a YAML string.
pub(super) fn quoted(text: &str) -> String {
    literal(Syntax::Json.write(&text.into()).trim_end())
}

/// Rewrites a template so that it can follow the key of a list item. `None` if it has several lines and indents them
/// itself.
pub(super) fn after_key(template: &str) -> Option<String> {
    let text = template.trim_ascii();
    // Trim markers at the ends had nothing to trim before, and would now join the value to its neighbours.
    let text = text.strip_suffix(" -}}").map_or_else(|| text.to_owned(), |rest| format!("{rest} }}}}"));
    if !text.contains(LINE_ENDS) {
        return Some(text.strip_prefix("{{- ").map_or_else(|| text.clone(), |rest| format!("{{{{ {rest}")));
    }
    let can_be_indented = !text.contains("indent") && !text.contains('`');
    can_be_indented.then(|| format!("{{{{ \"\" }}}}{}", text.replace('\n', "\n    ")))
}

/// The pipeline that gives the string which a template prints. `None` if the template has blocks.
pub(super) fn as_pipeline(template: &str) -> Option<String> {
    let pieces = scan(template.trim().trim_matches(['"', '\''])).map(|token| match token {
        Token::Text(text) => Some(format!("{text:?}")),
        Token::Action(action) if action.prints() => Some(operand(action.body())),
        _ => None,
    });
    Some(format!("print {}", pieces.collect::<Option<Vec<_>>>()?.join(" ")))
}

/// A template that prints the whole seconds of a duration like `1h30m`. Sprig has no function for that.
pub(super) fn seconds(duration: &str) -> String {
    let duration = operand(duration);
    [
        r#"{{- $units := dict "h" 3600 "m" 60 "s" 1 "ms" 0.001 }}"#,
        "{{- $seconds := 0 }}",
        &format!(r#"{{{{- range regexFindAll "[0-9.]+(ms|h|m|s)" {duration} -1 }}}}"#),
        r#"{{- $seconds = addf $seconds (mulf (regexFind "[0-9.]+" .) (get $units (regexFind "[a-z]+" .))) }}"#,
        "{{- end }}",
        "{{- int $seconds }}\n",
    ]
    .join("\n")
}
