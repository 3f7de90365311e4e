//! Rewrites the source of a CEL expression into an equivalent one that avoids the bugs of the `cel` crate's parser.
//!
//! That parser reads `!!a` as `!a` and `--a` as `-a`, in time that doubles with each nesting. It also misreads quotes
//! inside strings, and most escapes inside bytes literals.

/// How deep Kubernetes lets brackets nest.
const MAX_BRACKETS: usize = 250;

/// Returns an equivalent expression that is safe to parse, or what is wrong with the brackets or quotes.
pub(super) fn respell(source: &str) -> Result<String, &'static str> {
    let mut out = String::new();
    let mut closers = Vec::new();
    let mut chars = source.chars();
    loop {
        let here = chars.as_str();
        let Some(c) = chars.next() else { return Ok(out) };
        match c {
            '/' if here.starts_with("//") => chars = here.trim_start_matches(|c| c != '\n').chars(),
            '\'' | '"' => chars = string(here, c, &mut out).ok_or("a string is not closed")?.chars(),
            '!' | '-' if let Some(before) = before_unary(&out, c) => out.truncate(before.len()),
            '(' | '[' | '{' if closers.len() == MAX_BRACKETS => return Err("its brackets nest too deeply"),
            ')' | ']' | '}' if closers.pop() != Some(c) => return Err("its brackets do not match"),
            _ => {
                closers.extend([('(', ')'), ('[', ']'), ('{', '}')].iter().find(|pair| pair.0 == c).map(|pair| pair.1));
                out.push(c);
            }
        }
    }
}

/// If `text` ends in `operator` used as a unary operator, returns the text before it, so that the caller can cancel a
/// double negation.
fn before_unary(text: &str, operator: char) -> Option<&str> {
    let before = text.trim_end().strip_suffix(operator)?;
    let word = last_word(before.trim_end());
    let follows_operand = !["", "in"].contains(&word) || before.trim_end().ends_with([')', ']', '}', '\'', '"', '`']);
    (!follows_operand).then_some(before)
}

fn last_word(text: &str) -> &str {
    text.rsplit(|c: char| !c.is_ascii_alphanumeric() && c != '_').next().unwrap_or_default()
}

/// Appends the string literal at the start of `text` to `out`, and returns the rest of `text`. Raw and triple-quoted
/// literals become ordinary ones, with hexadecimal escapes for special characters.
fn string<'a>(text: &'a str, quote: char, out: &mut String) -> Option<&'a str> {
    let prefix = last_word(out).to_lowercase();
    let is_raw = ["r", "br", "rb"].contains(&prefix.as_str());
    if is_raw {
        out.truncate(out.len() - prefix.len());
        out.push_str(&prefix.replace('r', ""));
    }
    let triple = String::from_iter([quote; 3]);
    let is_triple = text.starts_with(&triple);
    let delimiter = if is_triple { triple } else { quote.to_string() };

    let mut chars = text.strip_prefix(&delimiter)?.chars();
    out.push(quote);
    loop {
        if let Some(rest) = chars.as_str().strip_prefix(&delimiter) {
            out.push(quote);
            return Some(rest);
        }
        let hex = |c: char| format!("\\x{:02x}", u32::from(c));
        match chars.next()? {
            '\n' | '\r' if !is_triple => return None,
            '\\' if !is_raw => {
                let letter = chars.next()?;
                let meant = unescape(letter).or("\"`?".contains(letter).then_some(letter));
                out.push_str(&meant.map_or_else(|| format!("\\{letter}"), hex));
            }
            special @ ('\\' | '\'' | '"' | '\n' | '\r') => out.push_str(&hex(special)),
            plain => out.push(plain),
        }
    }
}

/// What a backslash and a letter stand for.
pub(super) fn unescape(letter: char) -> Option<char> {
    "abfnrtv'\\".chars().zip("\x07\x08\x0c\n\r\t\x0b'\\".chars()).find(|pair| pair.0 == letter).map(|pair| pair.1)
}
