//! The verbs for numbers. Each result has its sign and its leading zeros, and is still to be padded with spaces.

use super::{Style, strings};
use crate::{
    strconv,
    template::{
        error::{ErrorKind, Result},
        unicode,
        value::Value,
    },
};

/// No float has more digits than this that are not zero.
const MAX_FLOAT_PRECISION: usize = 1100;
const DEFAULT_PRECISION: usize = 6;
/// The bits after the point in a float's mantissa.
const FRACTION_BITS: u32 = f64::MANTISSA_DIGITS - 1;

fn sign(is_negative: bool, style: Style) -> &'static str {
    match style {
        _ if is_negative => "-",
        Style { shows_plus: true, .. } => "+",
        Style { is_spaced: true, .. } => " ",
        _ => "",
    }
}

fn with_zeros(text: &str, width: usize) -> String {
    "0".repeat(width.saturating_sub(text.chars().count())) + text
}

/// `None` if the verb is not for integers.
pub(super) fn integer(value: &Value, verb: char, style: Style) -> Option<String> {
    let number = value.as_integer()?;
    let size = number.unsigned_abs();
    let (digits, alternate_prefix) = match verb {
        'v' if style.is_go_syntax && matches!(value, Value::Uint64(_) | Value::Byte(_)) => {
            return integer(value, 'x', Style { is_alternate: true, ..style });
        }
        'v' | 'd' => (size.to_string(), ""),
        'b' => (format!("{size:b}"), "0b"),
        'o' | 'O' => (format!("{size:o}"), "0"),
        'x' => (format!("{size:x}"), "0x"),
        'X' => (format!("{size:X}"), "0X"),
        'c' | 'q' | 'U' => return Some(character(number, verb, style)),
        _ => return None,
    };
    if number == 0 && style.precision == Some(0) {
        return Some(String::new());
    }
    let sign = sign(number < 0, style);
    let digits = with_zeros(&digits, style.precision.unwrap_or(style.zero_width().saturating_sub(sign.len())));
    let has_prefix = style.is_alternate && !(alternate_prefix == "0" && digits.starts_with('0'));
    Some([sign, if verb == 'O' { "0o" } else { "" }, if has_prefix { alternate_prefix } else { "" }, &digits].concat())
}

/// An integer as the character that has this code.
fn character(code: i128, verb: char, style: Style) -> String {
    let character = u32::try_from(code).ok().and_then(char::from_u32);
    if verb == 'U' {
        let digits = with_zeros(&format!("{:X}", code as u64), style.precision.unwrap_or(0).max(4));
        return match character.filter(|character| style.is_alternate && unicode::is_printable(*character)) {
            Some(character) => format!("U+{digits} '{character}'"),
            None => format!("U+{digits}"),
        };
    }
    let text = character.unwrap_or(char::REPLACEMENT_CHARACTER).to_string();
    let text = if verb == 'q' { strings::quote_with(text.as_bytes(), '\'', style.shows_plus) } else { text };
    with_zeros(&text, style.zero_width())
}

/// `None` if the verb is not for floats.
pub(super) fn float(number: f64, verb: char, style: Style) -> Result<Option<String>> {
    if !"vbeEfFgGxX".contains(verb) {
        return Ok(None);
    } else if number.is_nan() {
        return Ok(Some(format!("{}NaN", sign(false, style))));
    } else if number.is_infinite() {
        let style = Style { shows_plus: style.shows_plus || !style.is_spaced, ..style };
        return Ok(Some(format!("{}Inf", sign(number < 0.0, style))));
    } else if style.precision > Some(MAX_FLOAT_PRECISION) {
        return Err(ErrorKind::Limit.because(format!("it prints more than {MAX_FLOAT_PRECISION} digits of a float")));
    }
    let (size, precision) = (number.abs(), style.precision.unwrap_or(DEFAULT_PRECISION));
    let mut digits = match verb {
        'e' | 'E' => scientific(size, precision),
        'f' | 'F' => format!("{size:.precision$}"),
        'x' | 'X' => hexadecimal(size, style.precision),
        'b' => {
            let (mantissa, exponent) = binary_parts(size);
            format!("{mantissa}p{exponent:+}")
        }
        _ => style.precision.map_or_else(|| strconv::format_general(size), |digits| general(size, digits.max(1))),
    };
    if style.is_alternate && verb != 'b' {
        digits = with_point(&digits, if "vgGx".contains(verb) { precision } else { 0 });
    }
    if verb.is_ascii_uppercase() {
        digits.make_ascii_uppercase();
    }
    let sign = sign(number.is_sign_negative(), style);
    Ok(Some([sign, &with_zeros(&digits, style.zero_width().saturating_sub(sign.len()))].concat()))
}

/// The digits of a number, with `decimals` of them after the point, and its power of ten.
fn decimal_parts(size: f64, decimals: usize) -> (String, i32) {
    let text = format!("{size:.decimals$e}");
    let (mantissa, exponent) = text.split_once('e').unwrap_or_default();
    (mantissa.into(), exponent.parse().unwrap_or_default())
}

fn scientific(size: f64, decimals: usize) -> String {
    let (mantissa, exponent) = decimal_parts(size, decimals);
    format!("{mantissa}e{exponent:+03}")
}

/// `%g` with a number of significant digits.
fn general(size: f64, significant: usize) -> String {
    let trimmed = |digits: &str| {
        if digits.contains('.') { digits.trim_end_matches('0').trim_end_matches('.') } else { digits }.to_owned()
    };
    let (mantissa, exponent) = decimal_parts(size, significant - 1);
    match (significant - 1).checked_add_signed(-exponent as isize) {
        Some(decimals) if exponent >= -4 => trimmed(&format!("{size:.decimals$}")),
        _ => format!("{}e{exponent:+03}", trimmed(&mantissa)),
    }
}

/// What the flag `#` does: there is always a point, and zeros after it make up the significant digits.
fn with_point(digits: &str, significant: usize) -> String {
    let exponent_start = digits.find('p').or_else(|| digits.find('e')).unwrap_or(digits.len());
    let (mantissa, exponent) = digits.split_at(exponent_start);
    let present = mantissa.trim_start_matches(['0', '.']).bytes().filter(|byte| *byte != b'.').count().max(1);
    let point = if mantissa.contains('.') { "" } else { "." };
    [mantissa, point, &"0".repeat(significant.saturating_sub(present)), exponent].concat()
}

/// The integer and the power of two whose product a float is.
fn binary_parts(size: f64) -> (u64, i64) {
    const LOWEST_EXPONENT: i64 = -1074;
    let (biased, fraction) = (size.to_bits() >> FRACTION_BITS, size.to_bits() & ((1 << FRACTION_BITS) - 1));
    match biased {
        0 => (fraction, LOWEST_EXPONENT),
        _ => (fraction | 1 << FRACTION_BITS, LOWEST_EXPONENT + biased as i64 - 1),
    }
}

/// `%x`, as in `0x1.8p+01`.
fn hexadecimal(size: f64, precision: Option<usize>) -> String {
    const FRACTION_DIGITS: usize = FRACTION_BITS as usize / 4;
    let (mut mantissa, mut exponent) = binary_parts(size);
    if let Some(dropped) = precision.and_then(|kept| FRACTION_DIGITS.checked_sub(kept)) {
        let unit = (1_u64 << (4 * dropped)) as f64;
        mantissa = ((mantissa as f64 / unit).round_ties_even() * unit) as u64;
    }
    // Shift the leading one to just before the point.
    (mantissa, exponent) = match mantissa.checked_ilog2() {
        Some(top) => (((u128::from(mantissa) << FRACTION_BITS) >> top) as u64, exponent + i64::from(top)),
        None => (0, 0),
    };
    let digits = format!("{mantissa:0width$x}", width = FRACTION_DIGITS + 1);
    let (whole, fraction) = digits.split_at(1);
    let fraction = match precision {
        Some(kept) => format!("{fraction:0<kept$.kept$}"),
        None => fraction.trim_end_matches('0').into(),
    };
    format!("0x{whole}{}{fraction}p{exponent:+03}", if fraction.is_empty() { "" } else { "." })
}
