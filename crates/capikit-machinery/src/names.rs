//! Checks the syntax of object names and labels.
//!
//! Each function takes the text, and says what is wrong with it in words that can follow the path of its field.

/// The result of checking a name. `Err` says what is wrong.
pub type Verdict = Result<(), String>;

/// Whether the text starts and ends with an `edge` character, and has only `edge` and `inner` characters between.
fn has_shape(text: &str, edge: fn(char) -> bool, inner: &str) -> bool {
    text.starts_with(edge) && text.ends_with(edge) && text.chars().all(|c| edge(c) || inner.contains(c))
}

fn is_lower(c: char) -> bool {
    c.is_ascii_lowercase() || c.is_ascii_digit()
}

fn require(holds: bool, text: &str, max: usize, shape: &str) -> Verdict {
    match (holds, text.len() <= max) {
        (true, true) => Ok(()),
        (true, false) => Err(format!("can have at most {max} characters, and has {}", text.len())),
        (false, _) => Err(format!("must be {shape}, starting and ending with a letter or digit")),
    }
}

/// Checks an RFC 1123 label, such as the name of a namespace.
pub fn dns_label(text: &str) -> Verdict {
    require(has_shape(text, is_lower, "-"), text, 63, "lower-case letters, digits and `-`")
}

/// Checks an RFC 1123 subdomain, which is what most objects have for a name.
pub fn dns_subdomain(text: &str) -> Verdict {
    let holds = text.split('.').all(|label| has_shape(label, is_lower, "-"));
    require(holds, text, 253, "lower-case letters, digits, `-` and `.`")
}

/// Checks the value of a label, which may be empty.
pub fn label_value(text: &str) -> Verdict {
    if text.is_empty() { Ok(()) } else { label_name(text) }
}

fn label_name(text: &str) -> Verdict {
    require(has_shape(text, |c| c.is_ascii_alphanumeric(), "-_."), text, 63, "letters, digits, `-`, `_` and `.`")
}

/// Checks the key of a label or annotation: a name, with an optional domain and `/` before it.
pub fn label_key(text: &str) -> Verdict {
    let Some((domain, name)) = text.split_once('/') else { return label_name(text) };
    dns_subdomain(domain).map_err(|why| format!("before the `/` {why}"))?;
    label_name(name).map_err(|why| format!("after the `/` {why}"))
}
