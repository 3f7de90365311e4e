//! Combining the `enabledIf` of several patches.

/// A template that gives `true` when any of these does. `None` if one has neither of the two usual forms.
pub(super) fn any(conditions: &[&str]) -> Option<String> {
    if let [only] = conditions {
        return Some((*only).to_owned());
    }
    let terms: Vec<_> = conditions.iter().map(|condition| term(condition)).collect::<Option<_>>()?;
    Some(format!("{{{{ if or {} }}}}true{{{{ end }}}}", terms.join(" ")))
}

/// `{{ X }}` or `{{ if X }}true{{ end }}`, as an argument that is true when that gives `true`.
fn term(condition: &str) -> Option<String> {
    let parts: Vec<_> = condition
        .split("{{")
        .flat_map(|part| part.split("}}"))
        .map(|part| part.trim_matches(['-', ' ', '\n']))
        .collect();
    match parts.as_slice() {
        ["", pipeline, ""] if !pipeline.contains(":=") => Some(format!("(eq (print ({pipeline})) \"true\")")),
        ["", test, "true", "end", ""] | ["", test, "true", "else", "false", "end", ""] if !test.contains(":=") => {
            Some(format!("({})", test.strip_prefix("if ")?))
        }
        _ => None,
    }
}
