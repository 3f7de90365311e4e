//! Escapes the name of a property, which need not be a CEL identifier, into the identifiers that a rule uses for it.

use std::iter;

const KEYWORDS: &str = "as break const continue else false for function if import in let loop namespace null package \
                        return true var void while";

/// Each identifier that stands for a property: `a-b` is `a__dash__b`, and the keyword `if` is also `__if__`.
pub(super) fn spellings(property: &str) -> impl Iterator<Item = String> {
    let escapes = [("__", "__underscores__"), (".", "__dot__"), ("-", "__dash__"), ("/", "__slash__")];
    let escaped = escapes.iter().fold(property.to_owned(), |name, (plain, escape)| name.replace(plain, escape));
    iter::once(escaped).chain(KEYWORDS.split(' ').any(|word| word == property).then(|| format!("__{property}__")))
}
