//! Sets of characters. What is written for one can stand inside the regex crate's brackets.

use regex::RegexBuilder;

use super::{escape, input::Input};

const NOTHING: &str = r"\P{Any}";

const POSIX: [&str; 14] = [
    "alnum", "alpha", "ascii", "blank", "cntrl", "digit", "graph", "lower", "print", "punct", "space", "upper", "word",
    "xdigit",
];

/// Any other script name of this length is an ISO 15924 code, which Go does not know.
const FOUR_LETTER_SCRIPTS: [&str; 9] = ["ahom", "cham", "kawi", "lisu", "miao", "modi", "newa", "thai", "toto"];

/// Reads what follows a `[`.
pub(super) fn bracketed(input: &mut Input<'_>) -> Result<String, String> {
    let negation = if input.eat("^") { "^" } else { "" };
    // A `]` that comes first stands for itself.
    let mut members = member(input)?;
    while !input.eat("]") {
        members += &member(input)?;
    }
    Ok(format!("[{negation}{members}]"))
}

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

/// The code points from `low` to `high`, without the surrogates, which no text has.
pub(super) fn range(low: u32, high: u32) -> String {
    let (low, high) = (char::from_u32(low).unwrap_or('\u{E000}'), char::from_u32(high).unwrap_or('\u{D7FF}'));
    if low <= high { format!("{}-{}", low.escape_unicode(), high.escape_unicode()) } else { NOTHING.into() }
}

fn posix(name: &str) -> Result<String, String> {
    let is_known = POSIX.contains(&name.strip_prefix('^').unwrap_or(name));
    if is_known { Ok(format!("[:{name}:]")) } else { Err(format!("`[:{name}:]` is not a class of characters")) }
}

/// Reads what follows a backslash, if it names a class.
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

/// Go knows general categories and scripts, and no other property.
fn unicode(name: &str) -> Option<String> {
    let name = name.replace(['_', '-', ' '], "").to_ascii_lowercase();
    if name == "cs" || name == "surrogate" {
        return Some(NOTHING.into());
    }
    if name.starts_with("is") || !name.chars().all(|c| c.is_ascii_alphabetic()) {
        return None;
    }
    let may_be_script = name.len() != 4 || FOUR_LETTER_SCRIPTS.contains(&&*name);
    // With no room to compile in, all that is done is to look the name up.
    let exists =
        |class: &String| !matches!(RegexBuilder::new(class).size_limit(0).build(), Err(regex::Error::Syntax(_)));
    let properties = ["gc"].into_iter().chain(may_be_script.then_some("sc"));
    properties.map(|property| format!(r"\p{{{property}={name}}}")).find(exists)
}
