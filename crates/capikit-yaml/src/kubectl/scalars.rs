//! Checks the text of one key or value.

use std::net::IpAddr;

use super::{Cause, Differences};
use crate::{scalar, span::Span, tree::Value};

/// The fewest digits of an integer that may not fit in 64 bits, in any base up to 16.
const LONG_NUMBER: usize = 16;
/// The most characters of a key that a message shows.
const MAX_SHOWN: usize = 24;

/// Checks the escapes of a scalar in double quotes.
pub(super) fn check_escapes(text: &str, span: Span, found: &mut Differences) {
    let quoted = span.of(text);
    let mut escaped = None;
    for (index, _) in quoted.match_indices('\\') {
        if escaped == Some(index) {
            continue;
        }
        escaped = Some(index + 1);
        match &quoted.as_bytes()[index + 1..] {
            [b'/', ..] => found.add(span.start() + index, Cause::EscapedSlash),
            [b'u', b'd' | b'D', b'8' | b'9' | b'a' | b'b' | b'A' | b'B', ..] => {
                found.add(span.start() + index, Cause::EscapedSurrogate);
            }
            _ => {}
        }
    }
}

/// Checks an unquoted scalar between brackets, where go-yaml takes each `?`, and a `:` at the start, for punctuation.
/// `may_be_key` tells whether a key could start where the scalar does.
pub(super) fn check_in_brackets(text: &str, span: Span, may_be_key: bool, found: &mut Differences) {
    let written = span.of(text);
    let marked_key = written.strip_prefix('?').filter(|_| may_be_key);
    let rest = marked_key.unwrap_or(written);
    if rest.starts_with(':') {
        let is_address = written.split_once('/').map_or(written.parse::<IpAddr>().is_ok(), |(address, bits)| {
            address.parse::<IpAddr>().is_ok() && bits.parse::<u8>().is_ok()
        });
        found.add(span.start(), Cause::LeadingColon { address: is_address.then(|| written.into()) });
    } else if rest.contains('?') || marked_key.is_some_and(|key| key.is_empty() || key.starts_with(['*', '"', '\''])) {
        found.add(span.start(), Cause::QuestionMark);
    } else if marked_key.is_some() {
        found.add(span.start(), Cause::LeadingQuestionMark);
    }

    let after = text.get(span.end()..).unwrap_or_default().trim_start_matches([' ', '\t', '\r', '\n']);
    if matches!(after.as_bytes(), [b':', b',' | b']' | b'}', ..]) {
        found.add(text.len() - after.len(), Cause::TrailingColon);
    }
}

/// Checks an unquoted key without a tag. kubectl reads it as any value, and then makes a string of that.
pub(super) fn check_key(written: &str, offset: usize, found: &mut Differences) {
    let read = match scalar::resolve(written) {
        Some(Ok(Value::Bool(flag))) => flag.to_string(),
        Some(Ok(Value::Number(digits))) => match scalar::number_as_key(written, &digits) {
            Some(key) => key,
            None => return found.add(offset, Cause::LargeIntegerKey),
        },
        _ => return,
    };
    if read != written {
        let ellipsis = if written.len() > MAX_SHOWN { capikit_machinery::redact::ELLIPSIS } else { "" };
        found.add(offset, Cause::RespelledKey { written: format!("{written:.MAX_SHOWN$}{ellipsis}"), read });
    }
}

/// Checks an unquoted value without a tag.
pub(super) fn check_value(written: &str, offset: usize, found: &mut Differences) {
    if written.len() >= LONG_NUMBER
        && let Some(Ok(Value::Number(digits))) = scalar::resolve(written)
        && !digits.contains(['.', 'e', 'E'])
        && digits.parse::<i64>().is_err()
    {
        found.add(offset, Cause::RoundedNumber);
    }
}

/// Checks that a scalar, with or without quotes, has the type that its tag states.
pub(super) fn check_tag(tag: &str, written: &str, offset: usize, found: &mut Differences) {
    let content = written.trim_matches(['"', '\'']);
    if content.contains(['$', '\\']) || written.starts_with(['|', '>']) {
        return;
    }
    let fits = match (tag, scalar::resolve(content).and_then(Result::ok)) {
        ("!!int", Some(Value::Number(digits))) => scalar::is_integer(content, &digits),
        ("!!float", Some(Value::Number(_))) | ("!!bool", Some(Value::Bool(_))) | ("!!null", Some(Value::Null)) => true,
        ("!!int" | "!!float" | "!!bool" | "!!null", _) => false,
        _ => true,
    };
    if !fits {
        found.add(offset, Cause::TagMismatch);
    }
}
