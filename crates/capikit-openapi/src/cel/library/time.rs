//! The methods that give a part of a timestamp or a duration.

use k8s_openapi::jiff::civil::DateTime;

use super::{Args, Function, Library, ok};
use crate::cel::{
    cost::Cost,
    meter::Outcome,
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
