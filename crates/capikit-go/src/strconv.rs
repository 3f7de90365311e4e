//! Between numbers and their text, as in Go's `strconv` and `encoding/json`.

use std::num::IntErrorKind;

use serde_json::Number;

/// What `Atoi` gives a caller that ignores its error: too many digits saturate, and any other bad text is 0.
pub fn atoi_or_zero(text: &str) -> i64 {
    text.parse().unwrap_or_else(|error: std::num::ParseIntError| match error.kind() {
        IntErrorKind::PosOverflow => i64::MAX,
        IntErrorKind::NegOverflow => i64::MIN,
        _ => 0,
    })
}

/// What becomes of a JSON number that Go reads into an `any` and writes again.
///
/// It passes through a 64-bit float, so `3.0` becomes `3`, and an integer beyond 2^53 may be rounded.
pub fn through_float(number: &Number) -> Number {
    let Some(float) = number.as_f64() else { return number.clone() };
    // Go writes the shortest digits that stand for the float, and so does `Display`.
    let whole = float.to_string().parse::<i64>().ok().map(Number::from);
    whole.or_else(|| Number::from_f64(float)).unwrap_or_else(|| number.clone())
}

/// Whether [`through_float`] changes the digits of an integer.
pub fn is_rounded_by_float(number: &Number) -> bool {
    !number.is_f64() && number.as_f64().is_some_and(|float| float.to_string() != number.to_string())
}

/// What `ParseBool` reads.
pub fn parse_bool(text: &str) -> Option<bool> {
    match text {
        "1" | "t" | "T" | "true" | "True" | "TRUE" => Some(true),
        "0" | "f" | "F" | "false" | "False" | "FALSE" => Some(false),
        _ => None,
    }
}

/// What `ParseFloat` reads of decimal text. Unlike Rust, Go refuses a number that is too large, and a sign before `NaN`.
pub fn parse_float(text: &str) -> Option<f64> {
    let number = text.parse::<f64>().ok()?;
    let overflows = number.is_infinite() && text.contains(|c: char| c.is_ascii_digit());
    let is_signed_nan = number.is_nan() && text.starts_with(['+', '-']);
    (!overflows && !is_signed_nan).then_some(number)
}

/// What the verb `%g` writes: the shortest digits, with an exponent if that is below -4 or above 5.
pub fn format_general(number: f64) -> String {
    if number.is_infinite() {
        return if number > 0.0 { "+Inf" } else { "-Inf" }.to_owned();
    }
    let scientific = format!("{number:e}");
    match scientific.split_once('e').and_then(|(digits, exponent)| Some((digits, exponent.parse::<i32>().ok()?))) {
        Some((digits, exponent)) if !(-4..=5).contains(&exponent) => format!("{digits}e{exponent:+03}"),
        _ => number.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::{format_general, parse_float};

    #[test]
    fn floats_are_read_and_written_as_in_go() {
        assert_eq!(["1e3", "-Inf", "1e999", "-nan"].map(parse_float), [Some(1e3), Some(f64::NEG_INFINITY), None, None]);
        assert_eq!([1e6, 999_999.0, 1e-5, f64::INFINITY].map(format_general), ["1e+06", "999999", "1e-05", "+Inf"]);
    }
}
