//! Goes past a JSON value whose content is not wanted, and checks its syntax.
//!
//! Each function takes the text from some point on and gives what follows, or `None` if the text is no JSON. That keeps
//! the position in registers, which matters because `managedFields` can be most of an object.

use serde::de::IgnoredAny;

use super::string;

/// Skips a value, in which so many `levels` of objects and lists may nest.
#[inline(always)]
pub(super) fn value(bytes: &[u8], levels: u8) -> Option<&[u8]> {
    match space(bytes) {
        [b'"', rest @ ..] => string::skip(rest),
        // Every leaf of `managedFields` is an empty object.
        [b'{', b'}', rest @ ..] if levels > 0 => Some(rest),
        [b'{', rest @ ..] => entries(rest, levels.checked_sub(1)?),
        [b'[', rest @ ..] => items(rest, levels.checked_sub(1)?),
        other => literal(other),
    }
}

/// Skips the rest of an object.
fn entries(mut bytes: &[u8], levels: u8) -> Option<&[u8]> {
    if let Some(rest) = token(b'}', bytes) {
        return Some(rest);
    }
    loop {
        let after_key = string::skip(token(b'"', bytes)?)?;
        match space(value(token(b':', after_key)?, levels)?) {
            [b',', rest @ ..] => bytes = rest,
            rest => return rest.strip_prefix(b"}"),
        }
    }
}

/// Skips the rest of a list.
fn items(mut bytes: &[u8], levels: u8) -> Option<&[u8]> {
    if let Some(rest) = token(b']', bytes) {
        return Some(rest);
    }
    loop {
        match space(value(bytes, levels)?) {
            [b',', rest @ ..] => bytes = rest,
            rest => return rest.strip_prefix(b"]"),
        }
    }
}

fn literal(bytes: &[u8]) -> Option<&[u8]> {
    match bytes {
        [b'n', ..] => bytes.strip_prefix(b"null"),
        [b't', ..] => bytes.strip_prefix(b"true"),
        [b'f', ..] => bytes.strip_prefix(b"false"),
        _ => {
            let (number, rest) = bytes.split_at(number_length(bytes));
            // Unlike reading, this lets a number be beyond the range of a float.
            serde_json::from_slice::<IgnoredAny>(number).is_ok().then_some(rest)
        }
    }
}

/// How many of the first bytes can be part of a number.
#[inline]
pub(super) fn number_length(bytes: &[u8]) -> usize {
    bytes.iter().take_while(|byte| matches!(byte, b'0'..=b'9' | b'-' | b'+' | b'.' | b'e' | b'E')).count()
}

/// Skips a bracket, a colon or a quote.
#[inline(always)]
fn token(expected: u8, bytes: &[u8]) -> Option<&[u8]> {
    space(bytes).strip_prefix(&[expected])
}

/// Skips any white space.
#[inline(always)]
pub(super) fn space(bytes: &[u8]) -> &[u8] {
    if let [b'!'..=u8::MAX, ..] = bytes { bytes } else { some_space(bytes) }
}

/// The API server sends no white space, so this stays out of line.
#[cold]
#[inline(never)]
fn some_space(bytes: &[u8]) -> &[u8] {
    &bytes[bytes.iter().take_while(|byte| b" \n\t\r".contains(byte)).count()..]
}
