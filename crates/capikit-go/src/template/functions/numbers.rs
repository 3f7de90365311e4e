//! Sprig's conversions to numbers, its arithmetic of integers, its rounding and its sequences.
//!
//! These take values of any type. What is no number counts as 0, and integers wrap around.

use bstr::ByteSlice;

use super::{
    Arguments, Table,
    Type::{Any, Float, Int, String as Str},
    fixed, variadic,
};
use crate::{
    strconv,
    template::{
        error::{Result, failure},
        format, literal,
        run::Run,
        value::{Element, Value},
    },
};

pub(super) const FUNCTIONS: Table = &[
    ("int", fixed(&[Any], |_, args| Ok(Value::Int(to_int(args.any(0)))))),
    ("int64", fixed(&[Any], |_, args| Ok(Value::Int64(to_int(args.any(0)))))),
    ("float64", fixed(&[Any], |_, args| Ok(to_float(args.any(0)).into()))),
    ("atoi", fixed(&[Str], |_, args| Ok(Value::Int(strconv::atoi_or_zero(&args.text(0).to_str_lossy()))))),
    ("toDecimal", fixed(&[Any], from_octal)),
    ("add1", fixed(&[Any], |_, args| Ok(Value::Int64(to_int(args.any(0)).wrapping_add(1))))),
    ("add", variadic(&[], Any, |_, args| Ok(reduce(args, i64::wrapping_add)))),
    ("sub", fixed(&[Any, Any], |_, args| Ok(reduce(args, i64::wrapping_sub)))),
    ("mul", variadic(&[Any], Any, |_, args| Ok(reduce(args, i64::wrapping_mul)))),
    ("div", fixed(&[Any, Any], |_, args| divide(args, i64::wrapping_div))),
    ("mod", fixed(&[Any, Any], |_, args| divide(args, i64::wrapping_rem))),
    ("max biggest", variadic(&[Any], Any, |_, args| Ok(reduce(args, i64::max)))),
    ("min", variadic(&[Any], Any, |_, args| Ok(reduce(args, i64::min)))),
    ("maxf", variadic(&[Any], Any, |_, args| Ok(greatest(args.values.iter().map(to_float)).into()))),
    ("minf", variadic(&[Any], Any, |_, args| Ok((-greatest(args.values.iter().map(|value| -to_float(value)))).into()))),
    ("ceil", fixed(&[Any], |_, args| Ok(to_float(args.any(0)).ceil().into()))),
    ("floor", fixed(&[Any], |_, args| Ok(to_float(args.any(0)).floor().into()))),
    ("round", variadic(&[Any, Int], Float, round)),
    ("until", fixed(&[Int], |run, args| int_list(run, 0, args.int(0), args.int(0).signum()))),
    ("untilStep", fixed(&[Int, Int, Int], |run, args| int_list(run, args.int(0), args.int(1), args.int(2)))),
    ("seq", variadic(&[], Int, sequence)),
];

pub(super) fn to_int(value: &Value) -> i64 {
    match value {
        Value::Bool(flag) => (*flag).into(),
        // On amd64, a float that does not fit becomes the least integer.
        Value::Float(number) if number.is_nan() => i64::MIN,
        Value::Float(number) => i64::try_from(*number as i128).unwrap_or(i64::MIN),
        Value::String(text) => {
            let text = text.to_str_lossy();
            let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
            let is_decimal = |(whole, fraction): &(&str, &str)| {
                is_digits(whole.trim_start_matches(['+', '-'])) && is_digits(fraction)
            };
            literal::parse_int(text.split_once('.').filter(is_decimal).map_or(&text, |(whole, _)| whole)).unwrap_or(0)
        }
        other => other.as_integer().unwrap_or(0) as i64,
    }
}

pub(super) fn to_float(value: &Value) -> f64 {
    match value {
        Value::Bool(flag) => (*flag).into(),
        Value::Float(number) => *number,
        Value::String(text) => literal::parse_float(&text.to_str_lossy()).unwrap_or(0.0),
        other => other.as_integer().unwrap_or(0) as f64,
    }
}

fn from_octal(run: &mut Run, args: Arguments<'_>) -> Result<Value> {
    Ok(Value::Int64(i64::from_str_radix(&format::to_text(run, args.any(0))?.to_str_lossy(), 8).unwrap_or(0)))
}

fn reduce(args: Arguments<'_>, operation: fn(i64, i64) -> i64) -> Value {
    Value::Int64(args.values.iter().map(to_int).reduce(operation).unwrap_or(0))
}

fn divide(args: Arguments<'_>, operation: fn(i64, i64) -> i64) -> Result<Value> {
    if to_int(args.any(1)) == 0 { Err(failure("divides by zero")) } else { Ok(reduce(args, operation)) }
}

/// In Go, infinity wins over NaN, NaN over any other number, and 0 over -0.
fn greatest(numbers: impl Iterator<Item = f64>) -> f64 {
    let rank = |number: &f64| (*number == f64::INFINITY, number.is_nan());
    numbers.max_by(|one, other| rank(one).cmp(&rank(other)).then(one.total_cmp(other))).unwrap_or(0.0)
}

/// It rounds up from a threshold on the signed fraction, so a negative number is always rounded down.
fn round(_: &mut Run, args: Arguments<'_>) -> Result<Value> {
    let threshold = args.values.get(2).map_or(0.5, to_float);
    let scale = 10_f64.powi(args.int(1).clamp(i32::MIN.into(), i32::MAX.into()) as i32);
    let scaled = scale * to_float(args.any(0));
    Ok((if scaled.fract() >= threshold { scaled.ceil() } else { scaled.floor() } / scale).into())
}

/// The integers from `start` to before `stop`; none if the step leads away from there.
fn steps(start: i64, stop: i64, step: i64) -> impl Iterator<Item = i64> {
    let is_before_stop = move |number: &i64| if step > 0 { *number < stop } else { step < 0 && *number > stop };
    std::iter::successors(Some(start), move |number| number.checked_add(step)).take_while(is_before_stop)
}

fn int_list(run: &Run, start: i64, stop: i64, step: i64) -> Result<Value> {
    // An absurd list is refused before any of it is made.
    run.spend(
        start.abs_diff(stop).checked_div(step.unsigned_abs()).filter(|_| (step > 0) == (stop > start)).unwrap_or(0)
            as usize,
    )?;
    run.list(Element::Int, steps(start, stop, step).map(Value::Int))
}

/// Like the command `seq`, it includes its end.
fn sequence(run: &mut Run, args: Arguments<'_>) -> Result<Value> {
    let (start, step, end) = match args.values.len() {
        1 => (1, None, args.int(0)),
        2 => (args.int(0), None, args.int(1)),
        3 => (args.int(0), Some(args.int(1)), args.int(2)),
        _ => return Ok("".into()),
    };
    let direction = if end < start { -1 } else { 1 };
    let mut text = String::new();
    for number in steps(start, end.wrapping_add(direction), step.unwrap_or(direction)) {
        text.extend([if text.is_empty() { "" } else { " " }, &number.to_string()]);
        run.check_length(text.len())?;
    }
    Ok(text.into())
}
