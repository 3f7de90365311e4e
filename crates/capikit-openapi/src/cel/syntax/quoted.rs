//! Reads the string and bytes literals of CEL: in single, double or triple quotes, and raw or with escapes.

use crate::cel::value::Value;

const BAD_ESCAPE: &str = "the string has an unknown escape; write `\\\\` for a backslash, or use a raw string: r'…'";

/// The literal that a text starts with and what follows it, or `None` if it starts with something else.
pub(super) fn literal(text: &str) -> Option<Result<(Value, &str), &'static str>> {
    let (is_bytes, text) = text.strip_prefix(['b', 'B']).map_or((false, text), |rest| (true, rest));
    let (is_raw, text) = text.strip_prefix(['r', 'R']).map_or((false, text), |rest| (true, rest));
    let (quote, text) =
        ["'''", "\"\"\"", "'", "\""].into_iter().find_map(|quote| Some((quote, text.strip_prefix(quote)?)))?;
    Some(content(text, quote, is_raw, is_bytes).map(|(bytes, rest)| {
        let value = if is_bytes { Value::Bytes(bytes.into()) } else { Value::from(&*String::from_utf8_lossy(&bytes)) };
        (value, rest)
    }))
}

fn content<'a>(
    mut text: &'a str,
    quote: &str,
    is_raw: bool,
    is_bytes: bool,
) -> Result<(Vec<u8>, &'a str), &'static str> {
    let mut bytes = Vec::new();
    loop {
        if let Some(rest) = text.strip_prefix(quote) {
            return Ok((bytes, rest));
        }
        let mut chars = text.chars();
        let next = chars.next().filter(|c| quote.len() > 1 || !matches!(c, '\n' | '\r'));
        text = chars.as_str();
        match next.ok_or("the string has no closing quote")? {
            '\\' if !is_raw => {
                let (escaped, rest) = escape(text, is_bytes).ok_or(BAD_ESCAPE)?;
                match u8::try_from(escaped) {
                    Ok(byte) if is_bytes => bytes.push(byte),
                    _ => bytes.extend(escaped.encode_utf8(&mut [0; 4]).bytes()),
                }
                text = rest;
            }
            '\r' => {
                bytes.push(b'\n');
                text = text.strip_prefix('\n').unwrap_or(text);
            }
            plain => bytes.extend(plain.encode_utf8(&mut [0; 4]).bytes()),
        }
    }
}

/// The character that the text after a backslash stands for, and the rest of that text.
fn escape(text: &str, is_bytes: bool) -> Option<(char, &str)> {
    let mut chars = text.chars();
    let (digits, count, radix) = match chars.next()? {
        'x' | 'X' => (chars.as_str(), 2, 16),
        'u' if !is_bytes => (chars.as_str(), 4, 16),
        'U' if !is_bytes => (chars.as_str(), 8, 16),
        '0'..='3' => (text, 3, 8),
        itself @ ('\\' | '\'' | '"' | '`' | '?') => return Some((itself, chars.as_str())),
        letter => return Some((control_character(letter)?, chars.as_str())),
    };
    let (digits, rest) = digits.split_at_checked(count).filter(|(digits, _)| !digits.starts_with('+'))?;
    Some((char::from_u32(u32::from_str_radix(digits, radix).ok()?)?, rest))
}

/// The control character that a letter stands for after a backslash.
pub(in crate::cel) fn control_character(letter: char) -> Option<char> {
    "abtnvfr".chars().zip('\x07'..).find_map(|(known, control)| (known == letter).then_some(control))
}
