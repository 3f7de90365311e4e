//! The methods that give a part of a timestamp or a duration.

use capikit_meta::Duration as Span;
use k8s_openapi::jiff::civil::DateTime;

use super::{Args, Function, Library, ok};
use crate::cel::{
    cost::Cost,
    meter::Outcome,
    syntax::split_while,
    types::Type::{Duration, Int, String, Timestamp},
};

const MILLISECOND: i64 = 1_000_000;
const SECOND: i64 = 1000 * MILLISECOND;
const MINUTE: i64 = 60 * SECOND;
const HOUR: i64 = 60 * MINUTE;

/// The work of reading the rules of a time zone.
const ZONE_WORK: u64 = 100;

pub(super) fn declare(library: &mut Library) {
    // All but the year and the date count from 0.
    let parts: [(_, Function); 10] = [
        ("getFullYear", |args| part(args, |time| time.year())),
        ("getMonth", |args| part(args, |time| time.month() - 1)),
        ("getDayOfYear", |args| part(args, |time| time.day_of_year() - 1)),
        ("getDayOfMonth", |args| part(args, |time| time.day() - 1)),
        ("getDate", |args| part(args, |time| time.day())),
        ("getDayOfWeek", |args| part(args, |time| time.weekday().to_sunday_zero_offset())),
        ("getHours", |args| part(args, |time| time.hour())),
        ("getMinutes", |args| part(args, |time| time.minute())),
        ("getSeconds", |args| part(args, |time| time.second())),
        ("getMilliseconds", |args| part(args, |time| time.millisecond())),
    ];
    for (name, get) in parts {
        library.method(name, ([Timestamp], Int), Cost::Unit, get);
        library.method(name, ([Timestamp, String], Int), Cost::Unit, get);
    }
    // A duration gives its whole length in each unit.
    let lengths: [(_, Function); 4] = [
        ("getHours", |args| ok(args.duration(0)?.as_nanos() / HOUR)),
        ("getMinutes", |args| ok(args.duration(0)?.as_nanos() / MINUTE)),
        ("getSeconds", |args| ok(args.duration(0)?.as_nanos() / SECOND)),
        ("getMilliseconds", |args| ok(args.duration(0)?.as_nanos() / MILLISECOND)),
    ];
    for (name, get) in lengths {
        library.method(name, ([Duration], Int), Cost::Unit, get);
    }
}

/// A part of the first argument, in the time zone that the second names, or else in UTC.
fn part<T: Into<i64>>(args: &mut Args<'_>, get: fn(DateTime) -> T) -> Outcome {
    args.meter.work(if args.text(1).is_ok() { ZONE_WORK } else { 0 })?;
    ok(get(args.timestamp(0)?.in_zone(args.text(1).unwrap_or("UTC"))?).into())
}

/// Reads what the format `duration` allows besides Go's syntax: it adds up each number that has a unit after it, as in
/// `1 week 3d`, and skips the rest.
pub(in crate::cel) fn duration_in_words(mut text: &str) -> Option<Span> {
    /// The short names of a unit, how its long names start, and its nanoseconds.
    const UNITS: [(&[&str], &str, i64); 8] = [
        (&["ns"], "nano", 1),
        (&["us", "µs"], "micro", 1000),
        (&["ms"], "milli", MILLISECOND),
        (&["s"], "sec", SECOND),
        (&["m"], "min", MINUTE),
        (&["h", "hr"], "hour", HOUR),
        (&["d"], "day", 24 * HOUR),
        (&["w", "wk"], "week", 7 * 24 * HOUR),
    ];
    let mut total = None;
    while !text.is_empty() {
        let (count, rest) = split_while(text.trim_start_matches(|c: char| !c.is_ascii_digit()), |c| c.is_ascii_digit());
        let (word, rest) = split_while(rest.trim_ascii_start(), |c| c.is_ascii_alphabetic() || c == 'µ');
        let word = word.to_ascii_lowercase();
        if let Some((.., unit)) =
            UNITS.iter().find(|(short, stem, _)| short.contains(&&*word) || word.starts_with(stem))
        {
            total = Some(count.parse::<i64>().ok()?.wrapping_mul(*unit).wrapping_add(total.unwrap_or(0)));
        }
        text = rest;
    }
    total.map(Span::from_nanos)
}
