//! The method `format`, which fills in clauses such as `%s` and `%.2f`.

use capikit_go::strconv;

use super::{conversions::to_text, strings::quote};
use crate::cel::{
    meter::{Fault, Outcome},
    syntax::split_while,
    types::{Generic, Type},
    value::Value,
};

const MAX_PRECISION: usize = 100;
const DEFAULT_PRECISION: usize = 6;

/// The most that is written for one unit of a value's weight, as for the largest double.
pub(super) const MAX_VALUE_BYTES: usize = 420 + MAX_PRECISION;

/// A place for a value, such as `%.2f`.
#[derive(Clone, Copy)]
pub(in crate::cel) struct Clause {
    pub(in crate::cel) letter: char,
    precision: Option<usize>,
}

/// Splits a format string into pieces of plain text, each with the clause that follows it.
pub(in crate::cel) fn parse(mut template: &str) -> Result<Vec<(&str, Option<Clause>)>, &'static str> {
    const MALFORMED: &str = "a `%` in the format string must start one of %s, %d, %f, %e, %b, %o, %x, %X and %%";
    let mut pieces = Vec::new();
    while let Some((plain, after)) = template.split_once('%') {
        if let Some(rest) = after.strip_prefix('%') {
            pieces.extend([(plain, None), ("%", None)]);
            template = rest;
            continue;
        }
        let (precision, after) = match after.strip_prefix('.').map(|digits| split_while(digits, |c| c.is_ascii_digit()))
        {
            Some((digits, after)) => (Some(digits.parse().map_err(|_| MALFORMED)?), after),
            None => (None, after),
        };
        let mut chars = after.chars();
        let letter = chars.next().filter(|letter| "sdfeboxX".contains(*letter)).ok_or(MALFORMED)?;
        pieces.push((plain, Some(Clause { letter, precision })));
        template = chars.as_str();
    }
    pieces.push((template, None));
    Ok(pieces)
}

pub(super) fn format(template: &str, values: &[Value]) -> Outcome<String> {
    let (mut text, mut values) = (String::new(), values.iter());
    for (plain, clause) in parse(template).map_err(Fault::failed)? {
        text += plain;
        if let Some(clause) = clause {
            text += &clause.apply(values.next().ok_or(Fault::failed("format() gets too few values"))?)?;
        }
    }
    Ok(text)
}

impl Clause {
    /// Whether the type check lets the clause have a value of this type.
    pub(in crate::cel) fn takes(self, ty: &Type) -> bool {
        match ty {
            Type::Dyn => true,
            Type::Int | Type::Uint => !"fe".contains(self.letter),
            Type::Bool => "sb".contains(self.letter),
            Type::Double => "sfe".contains(self.letter),
            Type::String => "sfexX".contains(self.letter),
            Type::Bytes => "sxX".contains(self.letter),
            Type::Null | Type::Duration | Type::Timestamp => self.letter == 's',
            Type::Generic(generic, _) => self.letter == 's' && *generic != Generic::Optional,
            _ => false,
        }
    }

    fn apply(self, value: &Value) -> Outcome<String> {
        if !self.takes(&value.ty()) {
            return Err(Fault::WRONG_TYPE);
        }
        let hexadecimal = |bytes: &[u8]| String::from_iter(bytes.iter().map(|byte| format!("{byte:02x}")));
        let text = match (self.letter, value) {
            ('s', _) => return plain(value),
            ('f' | 'e', Value::Double(number)) => return self.real(*number),
            ('f' | 'e', Value::String(text)) if ["NaN", "Infinity", "-Infinity"].contains(&&**text) => {
                return self.real(strconv::parse_float(text).unwrap_or(f64::NAN));
            }
            (_, Value::Bool(truth)) => self.whole((*truth).into()),
            (_, Value::Int(number)) => self.whole((*number).into()),
            (_, Value::Uint(number)) => self.whole((*number).into()),
            ('x' | 'X', Value::String(text)) => hexadecimal(text.as_bytes()),
            (_, Value::Bytes(bytes)) => hexadecimal(bytes),
            _ => return Err(Fault::WRONG_TYPE),
        };
        Ok(if self.letter == 'X' { text.to_uppercase() } else { text })
    }

    fn whole(self, number: i128) -> String {
        let (sign, size) = (if number < 0 { "-" } else { "" }, number.unsigned_abs());
        match self.letter {
            'b' => format!("{sign}{size:b}"),
            'o' => format!("{sign}{size:o}"),
            'd' => number.to_string(),
            _ => format!("{sign}{size:x}"),
        }
    }

    /// Kubernetes writes doubles for American readers. For `%e`, it takes the precision for a width.
    fn real(self, number: f64) -> Outcome<String> {
        let precision = self.precision.unwrap_or(DEFAULT_PRECISION);
        if precision > MAX_PRECISION {
            return Err(Fault::Unsupported("it formats a double with a precision above 100"));
        }
        let size = match self.letter {
            _ if number.is_nan() => "NaN".to_owned(),
            _ if number.is_infinite() => "∞".to_owned(),
            'e' => scientific(number.abs()),
            _ => with_thousands(number.abs(), precision),
        };
        let text = if number < 0.0 { format!("-{size}") } else { size };
        Ok(if self.letter == 'e' { format!("{text:>precision$}") } else { text })
    }
}

/// A number like `1.234500×10⁰³`.
fn scientific(number: f64) -> String {
    let text = format!("{number:.DEFAULT_PRECISION$e}");
    let (mantissa, exponent) = text.split_once('e').unwrap_or_default();
    let (minus, digits) = exponent.strip_prefix('-').map_or(("", exponent), |digits| ("⁻", digits));
    let raise = |digit: char| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit.to_digit(10)? as usize);
    let raised = String::from_iter(format!("{digits:0>2}").chars().filter_map(raise));
    format!("{mantissa}×10{minus}{raised}")
}

/// A number like `1,234.50`.
fn with_thousands(number: f64, precision: usize) -> String {
    let text = format!("{number:.precision$}");
    let (whole, fraction) = split_while(&text, |c| c != '.');
    Vec::from_iter(whole.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy)).join(",") + fraction
}

/// What `%s` gives.
fn plain(value: &Value) -> Outcome<String> {
    match value {
        Value::Null => Ok("null".to_owned()),
        Value::List(list) => {
            Ok(format!("[{}]", list.items().iter().map(member).collect::<Outcome<Vec<_>>>()?.join(", ")))
        }
        Value::Map(map) => {
            let entries = map.entries().map(|(key, value)| Ok((member(&key.to_value())?, member(value)?)));
            let mut entries = entries.collect::<Outcome<Vec<_>>>()?;
            entries.sort();
            Ok(format!(
                "{{{}}}",
                Vec::from_iter(entries.iter().map(|(key, value)| format!("{key}:{value}"))).join(", ")
            ))
        }
        Value::Ip(_) | Value::Cidr(_) => Err(Fault::WRONG_TYPE),
        _ => to_text(value),
    }
}

/// A value inside a list or a map, which is written much like a literal.
fn member(value: &Value) -> Outcome<String> {
    Ok(match value {
        Value::String(text) => quote(text),
        Value::Bytes(_) => format!("b{}", quote(&to_text(value)?)),
        Value::Double(number) if number.is_finite() => format!("{number:.DEFAULT_PRECISION$}"),
        Value::Double(_) => quote(&to_text(value)?),
        Value::Duration(_) => format!("duration({})", quote(&to_text(value)?)),
        Value::Timestamp(_) => format!("timestamp({})", quote(&to_text(value)?)),
        _ => plain(value)?,
    })
}
