//! Escapes the name of a property, which need not be a CEL identifier, into the identifier that a rule uses for it.

use std::borrow::Cow;

const KEYWORDS: [&str; 21] = [
    "as",
    "break",
    "const",
    "continue",
    "else",
    "false",
    "for",
    "function",
    "if",
    "import",
    "in",
    "let",
    "loop",
    "namespace",
    "null",
    "package",
    "return",
    "true",
    "var",
    "void",
    "while",
];
const ESCAPES: [(&str, &str); 4] = [("__", "__underscores__"), (".", "__dot__"), ("-", "__dash__"), ("/", "__slash__")];

pub(super) fn is_keyword(name: &str) -> bool {
    KEYWORDS.contains(&name)
}

/// `a-b` becomes `a__dash__b`, and the keyword `if` becomes `__if__`.
///
/// A name with other characters, such as a space, gives no identifier, and so no rule can select that property.
pub(super) fn escape(property: &str) -> Cow<'_, str> {
    if is_keyword(property) {
        return format!("__{property}__").into();
    }
    let needed = ESCAPES.iter().filter(|(plain, _)| property.contains(plain));
    needed.fold(property.into(), |name, (plain, escaped)| name.replace(plain, escaped).into())
}
