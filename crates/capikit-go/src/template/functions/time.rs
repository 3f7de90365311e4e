//! Sprig's functions for durations, and those for times that need no clock. The local zone is UTC, as it is in the
//! controller's container.

use std::fmt;

use bstr::ByteSlice;
use capikit_meta::Duration;
use jiff::{
    SignedDuration,
    civil::{DateTime, date},
};

use super::{
    Arguments, Table,
    Type::{self, Any, String as Str},
    fixed, layout, needs,
};
use crate::{
    strconv,
    template::{
        error::{ErrorKind, Result, failure},
        run::Run,
        value::Value,
    },
};

pub(super) const FUNCTIONS: Table = &[
    ("duration", fixed(&[Any], from_seconds)),
    ("durationRound", fixed(&[Any], in_largest_unit)),
    (
        "toDate",
        fixed(&[Str, Str], |_, args| match parse(args) {
            Err(error) if error.kind() == ErrorKind::Run => Ok(Time::ZERO.into()),
            other => other,
        }),
    ),
    ("mustToDate", fixed(&[Str, Str], |_, args| parse(args))),
    ("mustDateModify must_date_modify", fixed(&[Str, Type::Time], shift)),
    ("unixEpoch", fixed(&[Type::Time], |_, args| Ok(time(args.any(0))?.unix_seconds().to_string().into()))),
];

const SECOND: u64 = 1_000_000_000;
const DAY: u64 = 24 * 3600 * SECOND;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::template) struct Time {
    pub(super) local: DateTime,
    pub(super) seconds_east: i32,
}

/// Only an `int64` or a string counts. Any other value, even an `int` or a float, is no time at all.
fn from_seconds(_: &mut Run, args: Arguments<'_>) -> Result<Value> {
    let seconds = match args.any(0) {
        Value::Int64(seconds) => *seconds,
        Value::String(text) => strconv::atoi_or_zero(&text.to_str_lossy()),
        _ => 0,
    };
    Ok(Duration::from_nanos(seconds.wrapping_mul(SECOND as i64)).to_string().into())
}

fn in_largest_unit(_: &mut Run, args: Arguments<'_>) -> Result<Value> {
    let length = match args.any(0) {
        Value::Int64(nanoseconds) => nanoseconds.unsigned_abs(),
        Value::String(text) => text.to_str_lossy().parse().map_or(0, Duration::as_nanos).unsigned_abs(),
        Value::Time(_) => return Err(ErrorKind::NotRun.because("is not run on a time, since it reads the clock")),
        _ => 0,
    };
    let units =
        [(365 * DAY, "y"), (30 * DAY, "mo"), (DAY, "d"), (3600 * SECOND, "h"), (60 * SECOND, "m"), (SECOND, "s")];
    let largest = units.iter().find(|(unit, _)| length > *unit);
    Ok(largest.map_or("0s".into(), |(unit, name)| format!("{}{name}", length / unit)).into())
}

fn parse(args: Arguments<'_>) -> Result<Value> {
    Ok(layout::parse(&args.text(0).to_str_lossy(), &args.text(1).to_str_lossy())?.into())
}

fn time(value: &Value) -> Result<Time> {
    if let Value::Time(time) = value { Ok(**time) } else { Err(needs("a time", value)) }
}

fn shift(_: &mut Run, args: Arguments<'_>) -> Result<Value> {
    let duration: Duration = args.text(0).to_str_lossy().parse().map_err(|_| failure("gets a malformed duration"))?;
    let time = time(args.any(1))?;
    let local =
        time.local.checked_add(SignedDuration::from_nanos(duration.as_nanos())).ok().filter(|local| local.year() >= 0);
    let local = local.ok_or_else(|| ErrorKind::Limit.because("it makes a time outside the years 0 to 9999"))?;
    Ok(Time { local, ..time }.into())
}

impl Time {
    const ZERO: Self = Self { local: date(1, 1, 1).at(0, 0, 0, 0), seconds_east: 0 };

    fn unix_seconds(self) -> i64 {
        let since_epoch = self.local.duration_since(date(1970, 1, 1).at(0, 0, 0, 0));
        since_epoch.as_secs() - i64::from(since_epoch.subsec_nanos() < 0) - i64::from(self.seconds_east)
    }

    /// The offset in hours and minutes, with a separator between them; `None` for UTC.
    fn offset(self, separator: &str) -> Option<String> {
        let (sign, minutes) = (if self.seconds_east < 0 { '-' } else { '+' }, self.seconds_east.abs() / 60);
        (self.seconds_east != 0).then(|| format!("{sign}{:02}{separator}{:02}", minutes / 60, minutes % 60))
    }

    pub(super) fn to_rfc3339(self) -> String {
        format!("{}{}", self.local, self.offset(":").as_deref().unwrap_or("Z"))
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let zone = self.offset("").map_or("+0000 UTC".into(), |offset| format!("{offset} {offset}"));
        write!(f, "{} {} {zone}", self.local.date(), self.local.time())
    }
}
