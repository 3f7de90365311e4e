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
