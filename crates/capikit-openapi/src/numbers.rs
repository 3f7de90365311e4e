//! Checks a number against `minimum`, `maximum` and `multipleOf`, with the API server's arithmetic.
//!
//! The server keeps these keywords as floats. For a value that is an integer it cuts off their fractions first, so `0`
//! satisfies `minimum: 0.5`, and no integer satisfies `multipleOf: 0.1`.

use std::cmp::Ordering;

use capikit_structural::Schema;
use serde_json::Number;

use crate::problem::Constraint;

/// Beyond this, a float cannot hold every integer.
const MAX_EXACT: f64 = ((1_u64 << 53) - 1) as f64;

/// The relative error up to which a float still counts as the integer below it.
const TOLERANCE: f64 = 1e-9;

/// Each keyword that a number breaks, with the message for it.
pub(crate) fn problems(schema: &Schema, number: &Number) -> Vec<(Constraint, String)> {
    let mut problems = Vec::new();
    for (bound, is_exclusive, beyond, [inclusive_words, exclusive_words]) in [
        (&schema.minimum, schema.exclusive_minimum, Ordering::Less, ["at least", "more than"]),
        (&schema.maximum, schema.exclusive_maximum, Ordering::Greater, ["at most", "less than"]),
    ] {
        let Some((bound, order)) = bound.as_ref().and_then(|bound| Some((bound, compare(number, bound)?))) else {
            continue;
        };
        if order == beyond || is_exclusive && order.is_eq() {
            let words = if is_exclusive { exclusive_words } else { inclusive_words };
            problems.push((Constraint::Range, format!("must be {words} {bound}")));
        }
    }
    let not_a_multiple = schema.multiple_of.as_ref().and_then(|factor| multiple_problem(number, factor));
    problems.extend(not_a_multiple.map(|message| (Constraint::MultipleOf, message)));
    problems
}

/// Whether a float is an integer, or is a positive one with a rounding error on top.
pub(crate) fn is_nearly_whole(float: f64) -> bool {
    float.fract() == 0.0 || float >= 1.0 && float.fract() / (float + float.trunc()) < TOLERANCE
}

fn compare(number: &Number, bound: &Number) -> Option<Ordering> {
    let bound = bound.as_f64()?;
    match number.as_i64() {
        Some(integer) => Some(integer.cmp(&(bound as i64))),
        None => number.as_f64()?.partial_cmp(&bound),
    }
}

fn multiple_problem(number: &Number, written_factor: &Number) -> Option<String> {
    let (float, factor) = number.as_f64().zip(written_factor.as_f64())?;
    let whole_factor = factor as i64;
    let is_multiple = match number.as_i64() {
        Some(integer) => whole_factor > 0 && integer % whole_factor == 0,
        None => {
            // Multiplying by the inverse rounds as the server does.
            let quotient = if factor < 1.0 { 1.0 / factor * float } else { float / factor };
            factor > 0.0 && quotient.abs() <= MAX_EXACT && is_nearly_whole(quotient)
        }
    };
    let message = format!("must be a multiple of {written_factor}");
    match (is_multiple, number.is_i64() && factor.fract() != 0.0) {
        (true, _) => None,
        (false, true) => Some(format!("{message}, which the API server cuts to {whole_factor} for a whole number")),
        (false, false) => Some(message),
    }
}
