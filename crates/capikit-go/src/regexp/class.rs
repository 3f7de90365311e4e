//! Translates Go's character classes, such as `[a-z]`, `\d` and `\p{Greek}`. Each result is a piece of pattern that is
//! also valid inside the regex crate's square brackets.

use regex::RegexBuilder;

use super::{escape, input::Input};

/// A class that matches no character.
const EMPTY_CLASS: &str = r"\P{Any}";

const POSIX: [&str; 14] = [
    "alnum", "alpha", "ascii", "blank", "cntrl", "digit", "graph", "lower", "print", "punct", "space", "upper", "word",
    "xdigit",
];

/// The Unicode scripts whose full name has four letters. Any other four-letter name is an ISO 15924 code such as
/// `Grek`, which the regex crate accepts and Go does not.
const FOUR_LETTER_SCRIPTS: [&str; 9] = ["ahom", "cham", "kawi", "lisu", "miao", "modi", "newa", "thai", "toto"];

/// Translates a bracketed class, whose `[` has already been read.
pub(super) fn bracketed(input: &mut Input<'_>) -> Result<String, String> {
    let negation = if input.eat("^") { "^" } else { "" };
    // A `]` that comes first stands for itself.
    let mut members = member(input)?;
    while !input.eat("]") {
        members += &member(input)?;
    }
    Ok(format!("[{negation}{members}]"))
}

/// Translates one member of a bracketed class: a named class, a range or a single character.
fn member(input: &mut Input<'_>) -> Result<String, String> {
    let mut ahead = *input;
    let class = if ahead.eat("[:") {
        ahead.until(":]").map(posix).transpose()?
    } else if ahead.eat(r"\") {
        escaped(&mut ahead)?
    } else {
        None
    };
    if let Some(class) = class {
        *input = ahead;
        return Ok(class);
    }
    let low = character(input)?;
    let high = if !input.0.starts_with("-]") && input.eat("-") { character(input)? } else { low };
    if low <= high { Ok(range(low, high)) } else { Err("a range of characters runs backwards".into()) }
}

fn character(input: &mut Input<'_>) -> Result<u32, String> {
    match input.next().ok_or("a `[` is never closed")? {
        '\\' => escape::code_point(input),
        literal => Ok(literal.into()),
    }
}

/// The range of code points from `low` to `high`. Surrogates are left out, because no Rust string contains them.
pub(super) fn range(low: u32, high: u32) -> String {
    let (low, high) = (char::from_u32(low).unwrap_or('\u{E000}'), char::from_u32(high).unwrap_or('\u{D7FF}'));
    if low <= high { format!("{}-{}", low.escape_unicode(), high.escape_unicode()) } else { EMPTY_CLASS.into() }
}

fn posix(name: &str) -> Result<String, String> {
    let is_known = POSIX.contains(&name.strip_prefix('^').unwrap_or(name));
    if is_known { Ok(format!("[:{name}:]")) } else { Err(format!("`[:{name}:]` is not a class of characters")) }
}

/// Translates a class such as `\d` or `\pL`, whose backslash has already been read. For any other escape it reads
/// nothing and returns `None`.
pub(super) fn escaped(input: &mut Input<'_>) -> Result<Option<String>, String> {
    let mut ahead = *input;
    let Some(letter) = ahead.next() else { return Ok(None) };
    let mut is_negated = letter.is_ascii_uppercase();
    let members = match letter.to_ascii_lowercase() {
        'd' => "0-9".into(),
        's' => r"\t\n\f\r ".into(),
        'w' => "0-9A-Za-z_".into(),
        'p' => {
            let name = if ahead.eat("{") { ahead.until("}").map(String::from) } else { ahead.next().map(String::from) };
            let name = name.ok_or(r"`\p` needs a letter, or a name in braces")?;
            is_negated ^= name.starts_with('^');
            unicode(name.strip_prefix('^').unwrap_or(&name))
                .ok_or_else(|| format!("`{name}` is not a Unicode category or script"))?
        }
        _ => return Ok(None),
    };
    *input = ahead;
    Ok(Some(format!("[{}{members}]", if is_negated { "^" } else { "" })))
}

/// Translates the name in `\p{name}`; `None` if Go does not know it. Go knows general categories and scripts, and no
/// other Unicode property.
fn unicode(name: &str) -> Option<String> {
    let name = name.replace(['_', '-', ' '], "").to_ascii_lowercase();
    if name == "cs" || name == "surrogate" {
        return Some(EMPTY_CLASS.into());
    }
    if name.starts_with("is") || !name.chars().all(|c| c.is_ascii_alphabetic()) {
        return None;
    }
    let may_be_script = name.len() != 4 || FOUR_LETTER_SCRIPTS.contains(&&*name);
    // A size limit of 0 makes the regex crate look the name up without compiling the class.
    let exists =
        |class: &String| !matches!(RegexBuilder::new(class).size_limit(0).build(), Err(regex::Error::Syntax(_)));
    let properties = ["gc"].into_iter().chain(may_be_script.then_some("sc"));
    properties.map(|property| format!(r"\p{{{property}={name}}}")).find(exists)
}
