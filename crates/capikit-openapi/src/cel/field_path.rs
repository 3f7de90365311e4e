//! Parses the `fieldPath` of a CEL rule, such as `.disk['size']`, which names the nested field at which a failure of
//! the rule is reported.

use capikit_meta::FieldPath;
use capikit_structural::Schema;

use super::syntax::control_character;

const MALFORMED: &str = "must be a path of steps like `.name` and `['name']`, with no list index";

/// Parses a `fieldPath` and checks that `schema` declares each step. Returns the path relative to `schema`, or a
/// message that says what is wrong.
pub(super) fn resolve(mut text: &str, mut schema: &Schema) -> Result<FieldPath, String> {
    if text.contains(['\n', '\r']) {
        return Err("must be on one line".to_owned());
    }
    let mut path = FieldPath::default();
    while !text.is_empty() {
        let (name, rest) = step(text).ok_or(MALFORMED)?;
        schema = schema
            .field(&name)
            .ok_or_else(|| format!("names the field `{name}`, which the schema does not declare there"))?;
        (path, text) = (path.join(name.as_str()), rest);
    }
    Ok(path)
}

/// The first name in a path, and what follows it.
fn step(text: &str) -> Option<(String, &str)> {
    if let Some(text) = text.strip_prefix('.') {
        let (name, rest) = text.split_at_checked(text.find(['.', '[', ']']).unwrap_or(text.len()))?;
        return (!name.is_empty()).then(|| (name.to_owned(), rest));
    }
    let mut chars = text.strip_prefix("['")?.chars();
    let mut name = String::new();
    loop {
        name.push(match chars.next()? {
            '\'' => return Some((name, chars.as_str().strip_prefix(']')?)),
            '\\' => match chars.next()? {
                itself @ ('\'' | '\\') => itself,
                letter => control_character(letter)?,
            },
            plain => plain,
        });
    }
}
