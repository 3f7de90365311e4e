//! Go's literals: numbers in any base, characters and strings. Sprig reads numbers in strings by the same rules.

use std::str::Chars;

use super::{
    error::{Result, malformed},
    value::Value,
};
use crate::strconv;

/// A number in a template. Like a constant in Go, it takes the type of the parameter that it is given for.
#[derive(Clone, Debug)]
pub(super) struct Number {
    /// Its value where any type will do; `None` if it is too large for an `int`.
    pub(super) untyped: Option<Value>,
    pub(super) as_int: Option<i64>,
    pub(super) as_float: Option<f64>,
}

impl Number {
    pub(super) fn parse(text: &str) -> Option<Self> {
        if let Some(parts) = text.strip_suffix('i') {
            let (real, imaginary) = complex_parts(parts)?;
            let as_float = (imaginary == 0.0).then_some(real);
            let untyped = Some(Value::Complex(real, imaginary));
            return Some(Self { untyped, as_int: as_float.and_then(exact_int), as_float });
        }
        let is_hexadecimal = text.starts_with("0x") || text.starts_with("0X");
        let looks_like_float = text.contains(['.', 'p', 'P']) || !is_hexadecimal && text.contains(['e', 'E']);
        let (as_int, float) = match (parse_int(text), parse_unsigned(text)) {
            (Some(int), _) => (Some(int), int as f64),
            (None, Some(large)) => (None, large as f64),
            (None, None) => parse_float(text).filter(|_| looks_like_float).map(|float| (exact_int(float), float))?,
        };
        let untyped = if looks_like_float { Some(Value::Float(float)) } else { as_int.map(Value::Int) };
        Some(Self { untyped, as_int, as_float: Some(float) })
    }

    /// Reads a character in single quotes, which stands for its code.
    pub(super) fn parse_character(quoted: &str) -> Result<Self> {
        let code = match unquote(quoted)?.as_slice() {
            [byte] => Some(u32::from(*byte)),
            bytes => str::from_utf8(bytes).ok().and_then(|text| text.parse::<char>().ok()).map(u32::from),
        };
        let code = code.ok_or_else(|| malformed("single quotes hold one character; put a string in double quotes"))?;
        Ok(Self { untyped: Some(Value::Int(code.into())), as_int: Some(code.into()), as_float: Some(code.into()) })
    }
}

fn exact_int(float: f64) -> Option<i64> {
    i64::try_from(float as i128).ok().filter(|_| float.fract() == 0.0)
}

/// The parts of `1+2i` or `2i`, given without the `i`.
fn complex_parts(text: &str) -> Option<(f64, f64)> {
    let mut splits = text.match_indices(['+', '-']).map(|(sign, _)| text.split_at(sign));
    let both = splits.find_map(|(real, imaginary)| parse_float(real).zip(parse_float(imaginary)));
    both.or_else(|| Some((0.0, parse_float(text)?)))
}

/// Whether there is a minus sign, and what follows any sign.
fn split_sign(text: &str) -> (bool, &str) {
    (text.starts_with('-'), text.strip_prefix(['+', '-']).unwrap_or(text))
}

/// The base that `0x`, `0o` or `0b` states, and what follows that.
fn split_base(text: &str) -> Option<(u32, &str)> {
    let (prefix, digits) = text.split_at_checked(2)?;
    let bases = [("0x", 16), ("0o", 8), ("0b", 2)];
    bases.into_iter().find(|(known, _)| prefix.eq_ignore_ascii_case(known)).map(|(_, base)| (base, digits))
}

/// The text without its underscores; `None` if one is neither between digits nor between a base and a digit.
fn without_underscores(text: &str) -> Option<String> {
    let base = split_base(split_sign(text).1).map(|(base, _)| base);
    let is_digit = |c: char| c.is_digit(base.unwrap_or(10).max(10));
    let separates = |(at, _)| {
        let (before, after) = (&text[..at], &text[at + 1..]);
        let follows_base = base.is_some() && split_sign(before).1.len() == "0x".len();
        (follows_base || before.ends_with(is_digit)) && after.starts_with(is_digit)
    };
    text.match_indices('_').all(separates).then(|| text.replace('_', ""))
}

fn parse_unsigned(text: &str) -> Option<u64> {
    let text = without_underscores(text).filter(|text| !text.contains('+'))?;
    let (base, digits) = split_base(&text).unwrap_or((if text.starts_with('0') { 8 } else { 10 }, &text));
    u64::from_str_radix(digits, base).ok()
}

/// What `ParseInt` reads with base 0, in which a leading zero means octal.
pub(super) fn parse_int(text: &str) -> Option<i64> {
    let (is_negative, digits) = split_sign(text);
    let size = i128::from(parse_unsigned(digits)?);
    i64::try_from(if is_negative { -size } else { size }).ok()
}

/// What `ParseFloat` reads, with underscores and in hexadecimal too.
pub(super) fn parse_float(text: &str) -> Option<f64> {
    let text = without_underscores(text)?;
    let (is_negative, unsigned) = split_sign(&text);
    let Some((16, hexadecimal)) = split_base(unsigned) else { return strconv::parse_float(&text) };
    let (mantissa, exponent) = hexadecimal.split_once(['p', 'P']).filter(|(mantissa, _)| !mantissa.contains('+'))?;
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = u128::from_str_radix(&[whole, fraction].concat(), 16).ok()?;
    let exponent = exponent.parse::<f64>().ok().filter(|_| exponent.parse::<i64>().is_ok())?;
    let size = digits as f64 * (exponent - 4.0 * fraction.len() as f64).exp2();
    size.is_finite().then_some(if is_negative { -size } else { size })
}

/// The bytes that a literal in any of the three kinds of quotes stands for.
pub(super) fn unquote(quoted: &str) -> Result<Vec<u8>> {
    let mut rest = quoted.chars();
    let quote = rest.next();
    let mut bytes = Vec::with_capacity(quoted.len());
    while let Some(next) = rest.next() {
        match next {
            _ if Some(next) == quote => return Ok(bytes),
            '\r' if quote == Some('`') => {}
            '\n' if quote != Some('`') => break,
            '\\' if quote != Some('`') => unescape(&mut rest, quote, &mut bytes)
                .ok_or_else(|| malformed("a string has an unknown escape; write `\\\\`"))?,
            _ => push_char(&mut bytes, next),
        }
    }
    Err(malformed("a string lacks its closing quote"))
}

/// The escapes of one letter, with what each stands for.
pub(super) const LETTER_ESCAPES: [(char, char); 8] =
    [('a', '\x07'), ('b', '\x08'), ('f', '\x0c'), ('n', '\n'), ('r', '\r'), ('t', '\t'), ('v', '\x0b'), ('\\', '\\')];

/// Reads what follows a backslash.
fn unescape(rest: &mut Chars<'_>, quote: Option<char>, bytes: &mut Vec<u8>) -> Option<()> {
    let letter = rest.next()?;
    let mut code = |first: u32, digits: usize, base: u32| {
        (0..digits).try_fold(first, |code, _| Some(code * base + rest.next()?.to_digit(base)?))
    };
    match letter {
        'x' => bytes.push(code(0, 2, 16)?.try_into().ok()?),
        '0'..='3' => bytes.push(code(letter.to_digit(8)?, 2, 8)?.try_into().ok()?),
        'u' => push_char(bytes, char::from_u32(code(0, 4, 16)?)?),
        'U' => push_char(bytes, char::from_u32(code(0, 8, 16)?)?),
        _ if Some(letter) == quote => push_char(bytes, letter),
        _ => push_char(bytes, LETTER_ESCAPES.iter().find(|(known, _)| *known == letter)?.1),
    }
    Some(())
}

fn push_char(bytes: &mut Vec<u8>, character: char) {
    bytes.extend(character.encode_utf8(&mut [0; 4]).bytes());
}
