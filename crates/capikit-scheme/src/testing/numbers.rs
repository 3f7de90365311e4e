//! The numbers that generated objects hold. The schema of a number comes in, and a few numbers that fit it go out.

use std::iter;

use capikit_machinery::numbers::whole_numbers;
use serde_json::Value;

/// Small integers, and the least and the greatest that the schema allows. Zero is there twice, to make it common.
///
/// Without a limit, these stop at -1 and `i32::MAX`.
pub(super) fn integers(schema: &Value) -> [Value; 6] {
    let (least, greatest) = range_of_format(schema["format"].as_str());
    let min = integer_limit(schema, "minimum", "exclusiveMinimum", 1);
    let max = integer_limit(schema, "maximum", "exclusiveMaximum", -1);
    let step = schema["multipleOf"].as_f64().filter(|step| *step >= 1.0).map_or(1, |step| i128::from(step as i64));

    // A missing limit leaves room for some values, wherever the other limit is.
    let min = min.unwrap_or_else(|| max.map_or(-1, |max| if max < 0 { max.saturating_sub(30 * step) } else { -1 }));
    let min = min.clamp(least, greatest);
    let max = max.unwrap_or_else(|| (min + 30 * step).max(i32::MAX.into())).clamp(least, greatest);

    let round_down = |number: i128| number - number.rem_euclid(step);
    let (min, max) = (-round_down(-min), round_down(max));
    [0, 0, 1, 30, min, max].map(|wanted| i64::try_from(round_down(wanted).max(min).min(max)).unwrap_or_default().into())
}

/// The values of an integer `format`. Kubernetes has no integer beyond `i64`.
fn range_of_format(format: Option<&str>) -> (i128, i128) {
    match format {
        Some("int8") => (i8::MIN.into(), i8::MAX.into()),
        Some("int16") => (i16::MIN.into(), i16::MAX.into()),
        Some("int32") => (i32::MIN.into(), i32::MAX.into()),
        Some("uint8") => (0, u8::MAX.into()),
        Some("uint16") => (0, u16::MAX.into()),
        Some("uint32") => (0, u32::MAX.into()),
        Some("uint" | "uint64" | "uint128") => (0, i64::MAX.into()),
        _ => (i64::MIN.into(), i64::MAX.into()),
    }
}

/// The outermost integer that a limit allows. `inward` is 1 for a lower limit, and -1 for an upper one.
fn integer_limit(schema: &Value, keyword: &str, exclusive: &str, inward: i128) -> Option<i128> {
    let limit = schema[keyword].as_number()?;
    let float = limit.as_f64()?;
    let whole = limit.as_i128().unwrap_or(if inward > 0 { float.ceil() } else { float.floor() } as i128);
    Some(if schema[exclusive] == true && float.fract() == 0.0 { whole.saturating_add(inward) } else { whole })
}

/// Small numbers, and those at the schema's limits. Where the schema leaves the choice, an `f32` holds each exactly.
pub(super) fn floats(schema: &Value) -> [Value; 6] {
    let (min, max) = (schema["minimum"].as_f64(), schema["maximum"].as_f64());
    // The API server holds a whole number against `multipleOf` without its fraction.
    let whole_step = schema["multipleOf"].as_f64().map(f64::trunc);
    let is_allowed = |number: &f64| {
        min.is_none_or(|min| *number > min || *number == min && schema["exclusiveMinimum"] != true)
            && max.is_none_or(|max| *number < max || *number == max && schema["exclusiveMaximum"] != true)
            && whole_step.is_none_or(|step| number.fract() != 0.0 || step > 0.0 && number % step == 0.0)
    };
    let steps: Vec<f64> = match schema["multipleOf"].as_f64() {
        Some(step) => vec![step],
        None => iter::successors(Some(0.25), |step| Some(step / 2.0)).take(40).collect(),
    };
    [0.0, 0.0, 1.5, 30.0, min.unwrap_or(-2.25), max.unwrap_or(1024.5)].map(|wanted: f64| {
        let wanted = wanted.max(min.unwrap_or(f64::MIN)).min(max.unwrap_or(f64::MAX));
        let mut nearby = steps.iter().flat_map(|&step| multiples_around(wanted, step)).filter(is_allowed);
        let mut number = nearby.clone().find(survives_f32).or_else(|| nearby.next()).unwrap_or(wanted).into();
        whole_numbers(&mut number);
        number
    })
}

/// Multiples of `step`, starting with the nearest to `center`.
fn multiples_around(center: f64, step: f64) -> impl Iterator<Item = f64> + Clone {
    let offsets = (0..100).flat_map(|distance| [distance, -distance]);
    offsets.map(move |offset| ((center / step).round() + f64::from(offset)) * step)
}

/// Whether a number comes back the same from an `f32`, be that widened again or written in its shortest digits.
fn survives_f32(number: &f64) -> bool {
    let narrow = *number as f32;
    f64::from(narrow) == *number && narrow.to_string().parse() == Ok(*number)
}
