//! Cuts a line of YAML before any value. capikit's reports do not use this, but 0.1.0 exports it.

/// A line of a manifest up to the colon of its first key, since without a schema any value may be a secret.
///
/// A line that has no such key gives the empty string. `Object::excerpt` of capikit-manifest shows more.
#[doc(hidden)]
pub fn redact_line(line: &str) -> &str {
    let through_colon = line.split_inclusive(':').next().filter(|start| start.ends_with(':')).unwrap_or_default();
    let key = through_colon.trim_start_matches([' ', '-', '{']).trim_end_matches(':');
    let ends_a_key = line[through_colon.len()..].chars().next().is_none_or(char::is_whitespace);
    if ends_a_key && key.chars().all(|c| c.is_alphanumeric() || "-_./".contains(c)) { through_colon } else { "" }
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_the_first_key_is_left() {
        for (line, shown) in [
            ("- {name: admin, passwd: hunter2}", "- {name:"),
            ("  files:", "  files:"),
            ("- admin:hunter2", ""),
            ("- echo hunter2: done", ""),
            ("hunter2", ""),
        ] {
            assert_eq!(super::redact_line(line), shown);
        }
    }
}
