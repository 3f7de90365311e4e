//! Splits the text of a CEL expression into tokens.

use super::{CompileError, CompileResult, quoted};
use crate::cel::value::Value;

/// Longer symbols come before those that they start with.
const SYMBOLS: [&str; 24] = [
    "==", "!=", "<=", ">=", "&&", "||", "<", ">", "[", "]", "{", "}", "(", ")", ".", ",", "-", "!", "?", ":", "+", "*",
    "/", "%",
];

#[derive(Clone)]
pub(super) enum Token<'a> {
    Name(&'a str),
    /// Punctuation, or an operator, which includes `in`.
    Symbol(&'static str),
    /// An `int` without its sign, on which it depends whether the number is in range.
    Digits(u64),
    Literal(Value),
    End,
}

/// The tokens with their positions, which count characters from 1. The last is [`Token::End`].
pub(super) fn tokens(source: &str) -> CompileResult<Vec<(Token<'_>, usize)>> {
    let (mut rest, mut position, mut tokens) = (source, 1, Vec::new());
    while !rest.is_empty() {
        let after = if rest.starts_with("//") {
            rest.trim_start_matches(|c| c != '\n')
        } else if let Some(after) = rest.strip_prefix([' ', '\t', '\r', '\n', '\x0C']) {
            after
        } else {
            let (token, after) = token(rest).map_err(|why| CompileError::at(position, why))?;
            tokens.push((token, position));
            after
        };
        position += before(rest, after).chars().count();
        rest = after;
    }
    tokens.push((Token::End, position));
    Ok(tokens)
}

/// The token that a text starts with, and what follows it.
fn token(text: &str) -> Result<(Token<'_>, &str), String> {
    if let Some(literal) = quoted::literal(text) {
        let (value, rest) = literal?;
        return Ok((Token::Literal(value), rest));
    }
    if starts_with_digit(text.strip_prefix('.').unwrap_or(text)) {
        return number(text).ok_or_else(|| "the number is out of range".to_owned());
    }
    if let Some(found) = SYMBOLS.iter().find_map(|symbol| Some((Token::Symbol(symbol), text.strip_prefix(symbol)?))) {
        return Ok(found);
    }
    let (word, rest) = split_while(text, |c| c.is_ascii_alphanumeric() || c == '_');
    let token = match word {
        "" => return Err(format!("{:?} is not part of CEL", text.chars().next().unwrap_or_default())),
        "in" => Token::Symbol("in"),
        "null" => Token::Literal(Value::Null),
        "true" | "false" => Token::Literal(Value::Bool(word == "true")),
        name => Token::Name(name),
    };
    Ok((token, rest))
}

fn number(text: &str) -> Option<(Token<'_>, &str)> {
    let hexadecimal = text.strip_prefix("0x").filter(|digits| digits.starts_with(|c: char| c.is_ascii_hexdigit()));
    let radix = if hexadecimal.is_some() { 16 } else { 10 };
    let (digits, rest) = split_while(hexadecimal.unwrap_or(text), |c| c.is_digit(radix));

    let after_fraction = rest.strip_prefix('.').and_then(skip_digits).unwrap_or(rest);
    let exponent =
        after_fraction.strip_prefix(['e', 'E']).map(|signed| signed.strip_prefix(['+', '-']).unwrap_or(signed));
    let after_double = exponent.and_then(skip_digits).unwrap_or(after_fraction);
    if radix == 10 && after_double.len() < rest.len() {
        let double = before(text, after_double).parse().ok().filter(|double: &f64| double.is_finite())?;
        return Some((Token::Literal(Value::Double(double)), after_double));
    }

    let whole = u64::from_str_radix(digits, radix).ok()?;
    Some(match rest.strip_prefix(['u', 'U']) {
        Some(rest) => (Token::Literal(Value::Uint(whole)), rest),
        None => (Token::Digits(whole), rest),
    })
}

/// What a text has before a rest of it.
fn before<'a>(text: &'a str, rest: &str) -> &'a str {
    text.get(..text.len().saturating_sub(rest.len())).unwrap_or_default()
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

/// What follows one or more digits.
fn skip_digits(text: &str) -> Option<&str> {
    starts_with_digit(text).then(|| text.trim_start_matches(|c: char| c.is_ascii_digit()))
}

/// The longest start of a text whose characters all pass a test, and the rest.
pub(in crate::cel) fn split_while(text: &str, test: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !test(c)).unwrap_or(text.len()))
}
