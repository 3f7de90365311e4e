//! The functions that convert between types, such as `int` and `string`.

use capikit_go::strconv;

use super::{A, Function, Library, Timestamp as Instant, in_range, ok};
use crate::cel::{
    cost::Cost,
    meter::{Fault, Outcome},
    types::{
        Type::{self, Bool, Bytes, Cidr, Double, Duration, Dyn, Int, Ip, String, Timestamp, Uint},
        type_of,
    },
    value::Value,
};

pub(super) fn declare(library: &mut Library) {
    let mut convert = |name, from: Type, to: Type, run: Function| {
        let cost = match (&from, &to) {
            (String, Bytes) => Cost::Encode,
            (Bytes, String) => Cost::Decode,
            (_, Dyn) => Cost::Identity,
            _ => Cost::Unit,
        };
        library.function(name, ([from], to), cost, run).is_conversion = true;
    };
    let unchanged: Function = |args| args.value(0).cloned();
    convert("dyn", A, Dyn, unchanged);
    convert("type", A, type_of(A), |args| Ok(Value::Type(args.value(0)?.ty().name())));
    for ty in [Bool, Bytes, Double, Int, Uint, String] {
        convert(ty.name(), ty.clone(), ty, unchanged);
    }
    convert("duration", Duration, Duration, unchanged);
    convert("timestamp", Timestamp, Timestamp, unchanged);

    convert("bool", String, Bool, |args| {
        parsed(strconv::parse_bool(args.text(0)?), "bool() gets a text that is no bool")
    });
    convert("bytes", String, Bytes, |args| Ok(Value::Bytes(args.text(0)?.as_bytes().into())));

    convert("double", Int, Double, |args| ok(args.int(0)? as f64));
    convert("double", Uint, Double, |args| ok(args.uint(0)? as f64));
    convert("double", String, Double, |args| match args.text(0)? {
        text if text.contains(['x', 'X']) && text.contains(['p', 'P']) => {
            Err(Fault::Unsupported("it reads a double in hexadecimal"))
        }
        text => parsed(strconv::parse_float(text), "double() gets a text that is no number"),
    });

    convert("int", Uint, Int, |args| in_range(i64::try_from(args.uint(0)?).ok()));
    convert("int", Double, Int, |args| {
        in_range(Some(args.double(0)?).filter(|real| real.abs() < i64::MAX as f64).map(|real| real as i64))
    });
    convert("int", String, Int, |args| parsed(args.text(0)?.parse::<i64>().ok(), "int() gets a text that is no int"));
    convert("int", Duration, Int, |args| ok(args.duration(0)?.as_nanos()));
    convert("int", Timestamp, Int, |args| ok(args.timestamp(0)?.unix_seconds()));

    convert("uint", Int, Uint, |args| in_range(u64::try_from(args.int(0)?).ok()));
    convert("uint", Double, Uint, |args| {
        in_range(Some(args.double(0)?).filter(|real| (0.0..u64::MAX as f64).contains(real)).map(|real| real as u64))
    });
    convert("uint", String, Uint, |args| {
        let unsigned = Some(args.text(0)?).filter(|text| !text.starts_with('+'));
        parsed(unsigned.and_then(|text| text.parse::<u64>().ok()), "uint() gets a text that is no uint")
    });

    convert("duration", String, Duration, |args| {
        let why = "duration() gets a text that is not like 1h30m, with the units h, m, s, ms, us or ns";
        parsed(args.text(0)?.parse().ok().map(Value::Duration), why)
    });
    convert("timestamp", Int, Timestamp, |args| in_range(Instant::from_unix_seconds(args.int(0)?)));
    convert("timestamp", String, Timestamp, |args| {
        let why = "timestamp() gets a text that is not like 2026-03-01T10:00:00Z";
        parsed(Instant::parse(args.text(0)?).filter(Instant::is_in_range), why)
    });

    for from in [Bool, Bytes, Double, Duration, Int, Timestamp, Uint, Ip, Cidr] {
        convert("string", from, String, |args| ok(to_text(args.value(0)?)?));
    }
}

fn parsed(value: Option<impl Into<Value>>, why: &'static str) -> Outcome {
    value.map(Into::into).ok_or(Fault::failed(why))
}

/// What `string()` gives.
pub(super) fn to_text(value: &Value) -> Outcome<std::string::String> {
    Ok(match value {
        Value::Bool(truth) => truth.to_string(),
        Value::Int(number) => number.to_string(),
        Value::Uint(number) => number.to_string(),
        Value::Double(number) => strconv::format_general(*number),
        Value::String(text) => text.to_string(),
        Value::Bytes(bytes) => str::from_utf8(bytes).map_err(|_| Fault::failed("the bytes are not UTF-8"))?.to_owned(),
        Value::Duration(duration) => {
            let fraction = (duration.as_nanos() % 1_000_000_000) as f64 / 1e9;
            format!("{}s", duration.as_secs() as f64 + fraction)
        }
        Value::Timestamp(timestamp) => timestamp.to_text()?,
        Value::Type(name) => (*name).to_owned(),
        Value::Ip(address) => address.to_string(),
        Value::Cidr(cidr) => format!("{}/{}", cidr.address, cidr.prefix_length),
        _ => return Err(Fault::WRONG_TYPE),
    })
}
