//! What a scalar without quotes means to Kubernetes, which reads YAML 1.1 in Go's way: `no` is a boolean, and `0644` is
//! the number 420.

use serde_json::value::RawValue;

use crate::tree::Value;

/// `.inf` or `.nan`, which JSON cannot hold.
pub(crate) struct NotFinite;

/// The value of a scalar without quotes; `None` if it is a string.
pub(crate) fn resolve(text: &str) -> Option<Result<Value, NotFinite>> {
    let value = match text {
        "" | "~" | "null" | "Null" | "NULL" => Value::Null,
        "y" | "Y" | "yes" | "Yes" | "YES" | "on" | "On" | "ON" | "true" | "True" | "TRUE" => Value::Bool(true),
        "n" | "N" | "no" | "No" | "NO" | "off" | "Off" | "OFF" | "false" | "False" | "FALSE" => Value::Bool(false),
        ".nan" | ".NaN" | ".NAN" => return Some(Err(NotFinite)),
        _ if matches!(unsigned(text), ".inf" | ".Inf" | ".INF") => return Some(Err(NotFinite)),
        _ if text.starts_with('.') && !has_underscores_only_between_digits(text) => return None,
        _ if text.starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c)) => {
            let digits = text.replace('_', "");
            Value::Number(non_decimal_integer(&digits).or_else(|| decimal(&digits))?.into())
        }
        _ => return None,
    };
    Some(Ok(value))
}

/// Whether Go takes the number with these `digits`, which is `written` in this way, for an integer and not for a float.
pub(crate) fn is_integer(written: &str, digits: &str) -> bool {
    let written = written.replace('_', "");
    let is_decimal = unsigned(&written) == unsigned(digits) && !written.contains(['.', 'e', 'E']);
    let fits = digits.parse::<i64>().is_ok() || digits.parse::<u64>().is_ok();
    fits && (is_decimal || non_decimal_integer(&written).is_some())
}

/// The string that kubectl makes of a key that is a number; `None` for an integer above `i64::MAX`, which it refuses.
pub(crate) fn number_as_key(written: &str, digits: &str) -> Option<String> {
    if is_integer(written, digits) {
        return digits.parse::<i64>().ok().map(|integer| integer.to_string());
    }
    // Go prints the shortest digits that identify a float of 32 bits, with an exponent if it is very small or large.
    let float = digits.parse::<f64>().ok()? as f32;
    let scientific = format!("{float:e}");
    let Some((mantissa, exponent)) = scientific.split_once('e') else { return Some(format!("{}.inf", sign(digits))) };
    Some(match exponent.parse::<i32>().ok()? {
        -4..6 => float.to_string(),
        exponent => format!("{mantissa}e{exponent:+03}"),
    })
}

/// Go drops underscores anywhere in a number, except in one that starts with a dot.
fn has_underscores_only_between_digits(text: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    text.match_indices('_').all(|(at, _)| text[..at].ends_with(is_digit) && text[at + 1..].starts_with(is_digit))
}

fn unsigned(text: &str) -> &str {
    text.strip_prefix(['+', '-']).unwrap_or(text)
}

fn sign(text: &str) -> &str {
    if text.starts_with('-') { "-" } else { "" }
}

/// The decimal digits of a binary, octal or hexadecimal integer. A leading zero means octal.
fn non_decimal_integer(text: &str) -> Option<String> {
    // Go's reader also takes a sign after the prefix of a binary number.
    if let Some(signed) = text.strip_prefix("0b").filter(|digits| digits.starts_with(['+', '-'])) {
        return i64::from_str_radix(signed, 2).ok().map(|number| number.to_string());
    }
    let rest = unsigned(text).strip_prefix('0')?;
    let (digits, base) = match rest.as_bytes().first()? {
        b'x' | b'X' => (&rest[1..], 16),
        b'o' | b'O' => (&rest[1..], 8),
        b'b' | b'B' => (&rest[1..], 2),
        _ => (rest, 8),
    };
    let number = u64::from_str_radix(digits, base).ok().filter(|_| !digits.starts_with('+'))?;
    let integer = format!("{}{number}", sign(text));
    // Only a number without a sign may use all 64 bits.
    (unsigned(text) == text || integer.parse::<i64>().is_ok()).then_some(integer)
}

/// A decimal number with all its digits, respelled only as far as JSON demands.
fn decimal(text: &str) -> Option<String> {
    let (mantissa, exponent) = unsigned(text).split_at(unsigned(text).find(['e', 'E']).unwrap_or(unsigned(text).len()));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    if whole.is_empty() && fraction.is_empty() || !whole.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let whole = Some(whole.trim_start_matches('0')).filter(|digits| !digits.is_empty()).unwrap_or("0");
    let number = format!("{}{whole}{}{fraction}{exponent}", sign(text), if fraction.is_empty() { "" } else { "." });
    // Go takes a number beyond the range of a float for a string, which is what a commit hash like 12e4567 needs.
    let is_number =
        number.parse::<f64>().is_ok_and(f64::is_finite) && serde_json::from_str::<&RawValue>(&number).is_ok();
    is_number.then_some(number)
}

#[cfg(test)]
mod tests {
    use super::{Value, resolve};

    #[test]
    fn numbers_read_as_in_go_and_keep_their_digits() {
        for (text, json) in [
            ("0644", "420"),
            ("-0x1F", "-31"),
            ("0b101", "5"),
            ("0b-11", "-3"),
            ("089", "89"),
            ("1_000", "1000"),
            ("+1.30", "1.30"),
            (".5", "0.5"),
            ("1.", "1"),
            ("1e3", "1e3"),
            ("0", "0"),
            ("123456789012345678901234567890", "123456789012345678901234567890"),
        ] {
            assert!(matches!(resolve(text), Some(Ok(Value::Number(digits))) if digits == json), "{text}");
        }
    }

    #[test]
    fn look_alikes_are_strings() {
        for text in ["1.2.3", "10.0.0.0/8", "1:30", "yEs", "-", ".", "12e4567", "2026-01-01", "5m", "0x", "-inf", "1e"]
        {
            assert!(resolve(text).is_none(), "{text}");
        }
    }
}
