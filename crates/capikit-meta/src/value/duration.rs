//! Durations that JSON holds in Go's syntax, such as `1h30m`.

use std::{fmt, str::FromStr, time};

use capikit_codec::schema::{Hint, Node};
use k8s_openapi::jiff::SignedDuration;

use super::{out_of_range::OutOfRangeError, string_field::string_field};

const MICROSECOND: u64 = 1_000;
const MILLISECOND: u64 = 1_000 * MICROSECOND;
const SECOND: u64 = 1_000 * MILLISECOND;
const MINUTE: u64 = 60 * SECOND;
const HOUR: u64 = 60 * MINUTE;

/// A signed span of time, to the nanosecond, that reads and prints as Go's does.
///
/// It converts to and from jiff's `SignedDuration` and [`std::time::Duration`].
///
/// ```
/// let timeout: capikit::Duration = "90m".parse()?;
/// assert_eq!(timeout.as_secs(), 5400);
/// assert_eq!(timeout.to_string(), "1h30m0s");
/// # Ok::<(), capikit::ParseDurationError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Duration(i64);

/// Text that is not a [`Duration`], or one longer than 292 years. It does not quote the text, which may be a secret.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not a duration; write numbers with the units h, m, s, ms, us or ns, like 1h30m, up to 2562047h")]
pub struct ParseDurationError(());

impl Duration {
    /// A duration of whole seconds, which is how v1beta2 states them.
    pub const fn from_secs(seconds: i32) -> Self {
        Self(seconds as i64 * SECOND as i64)
    }

    /// A duration of any length that Go can hold.
    pub const fn from_nanos(nanoseconds: i64) -> Self {
        Self(nanoseconds)
    }

    fn checked_from_nanos(nanoseconds: impl TryInto<i64>) -> Result<Self, OutOfRangeError> {
        nanoseconds.try_into().map(Self).map_err(|_| OutOfRangeError("the duration is longer than 292 years"))
    }

    /// The whole seconds, rounded toward zero.
    pub const fn as_secs(self) -> i64 {
        self.0 / SECOND as i64
    }

    /// The exact length.
    pub const fn as_nanos(self) -> i64 {
        self.0
    }
}

impl FromStr for Duration {
    type Err = ParseDurationError;

    fn from_str(text: &str) -> Result<Self, ParseDurationError> {
        let (sign, terms) = match text.strip_prefix('-') {
            Some(terms) => (-1, terms),
            None => (1, text.strip_prefix('+').unwrap_or(text)),
        };
        let length = if terms == "0" { Some(0) } else { sum(terms) };
        let signed = length.and_then(|length| i64::try_from(sign * i128::from(length)).ok());
        signed.map(Self).ok_or(ParseDurationError(()))
    }
}

/// The nanoseconds in one or more terms like `1.5h`.
fn sum(mut terms: &str) -> Option<u64> {
    let in_number = |c: char| c.is_ascii_digit() || c == '.';
    let mut total = 0_u64;
    loop {
        let (number, rest) = terms.split_at(terms.find(|c| !in_number(c))?);
        let (unit, rest) = rest.split_at(rest.find(in_number).unwrap_or(rest.len()));
        let unit = match unit {
            "ns" => 1,
            "us" | "\u{b5}s" | "\u{3bc}s" => MICROSECOND,
            "ms" => MILLISECOND,
            "s" => SECOND,
            "m" => MINUTE,
            "h" => HOUR,
            _ => return None,
        };
        total = total.checked_add(scale(number, unit)?)?;
        if rest.is_empty() {
            return Some(total);
        }
        terms = rest;
    }
}

fn scale(number: &str, unit: u64) -> Option<u64> {
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    if whole.len() + fraction.len() == 0 || fraction.contains('.') {
        return None;
    }
    let digits = |text: &str| if text.is_empty() { Some(0) } else { text.parse::<u64>().ok() };
    // Further digits are below a nanosecond, even of an hour.
    let fraction = fraction.get(..18).unwrap_or(fraction);
    let part = u128::from(digits(fraction)?) * u128::from(unit) / 10_u128.pow(fraction.len().try_into().ok()?);
    digits(whole)?.checked_mul(unit)?.checked_add(part.try_into().ok()?)
}

impl fmt::Display for Duration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let length = self.0.unsigned_abs();
        f.write_str(if self.0 < 0 { "-" } else { "" })?;
        if length >= HOUR {
            write!(f, "{}h", length / HOUR)?;
        }
        if length >= MINUTE {
            write!(f, "{}m", length % HOUR / MINUTE)?;
        }
        let (unit, name) = match length {
            1..MICROSECOND => (1, "ns"),
            MICROSECOND..MILLISECOND => (MICROSECOND, "\u{b5}s"),
            MILLISECOND..SECOND => (MILLISECOND, "ms"),
            _ => (SECOND, "s"),
        };
        write!(f, "{}", length % MINUTE / unit)?;
        if !length.is_multiple_of(unit) {
            let fraction = format!("{:0width$}", length % unit, width = unit.ilog10() as usize);
            write!(f, ".{}", fraction.trim_end_matches('0'))?;
        }
        f.write_str(name)
    }
}

impl fmt::Debug for Duration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl From<Duration> for SignedDuration {
    fn from(duration: Duration) -> Self {
        Self::from_nanos(duration.0)
    }
}

/// Fails beyond 292 years.
impl TryFrom<SignedDuration> for Duration {
    type Error = OutOfRangeError;

    fn try_from(duration: SignedDuration) -> Result<Self, OutOfRangeError> {
        Self::checked_from_nanos(duration.as_nanos())
    }
}

/// Fails beyond 292 years.
impl TryFrom<time::Duration> for Duration {
    type Error = OutOfRangeError;

    fn try_from(duration: time::Duration) -> Result<Self, OutOfRangeError> {
        Self::checked_from_nanos(duration.as_nanos())
    }
}

/// Fails for a negative duration.
impl TryFrom<Duration> for time::Duration {
    type Error = OutOfRangeError;

    fn try_from(duration: Duration) -> Result<Self, OutOfRangeError> {
        duration.0.try_into().map(Self::from_nanos).map_err(|_| OutOfRangeError("the duration is negative"))
    }
}

string_field!(Duration { parse: str::parse, omit_blank: false, schema: Node::of_type("string").hint(Hint::Duration) });

#[cfg(test)]
mod tests {
    use std::time;

    use k8s_openapi::jiff::SignedDuration;

    use super::Duration;

    #[test]
    fn converts_to_and_from_jiff_within_its_own_range() {
        for nanoseconds in [i64::MIN, -1_500_000_000, 0, 1, i64::MAX] {
            let (ours, theirs) = (Duration::from_nanos(nanoseconds), SignedDuration::from_nanos(nanoseconds));
            assert_eq!((SignedDuration::from(ours), Duration::try_from(theirs)), (theirs, Ok(ours)));
        }
        for (end, step) in [(i64::MIN, -1), (i64::MAX, 1)] {
            assert!(Duration::try_from(SignedDuration::from_nanos(end) + SignedDuration::from_nanos(step)).is_err());
        }
    }

    #[test]
    fn converts_to_and_from_std_where_both_can_hold_it() {
        let (ours, theirs) = ("1m30.5s".parse::<Duration>().unwrap(), time::Duration::from_millis(90_500));
        assert_eq!((time::Duration::try_from(ours), Duration::try_from(theirs)), (Ok(theirs), Ok(ours)));

        assert!(time::Duration::try_from(Duration::from_nanos(-1)).is_err());
        assert!(Duration::try_from(time::Duration::from_nanos(1 << 63)).is_err());
    }

    #[test]
    fn reads_and_prints_as_go_does() {
        for (text, printed) in [
            ("0", "0s"),
            ("-0", "0s"),
            ("+5s", "5s"),
            ("3600s", "1h0m0s"),
            ("-5m", "-5m0s"),
            ("1.5h", "1h30m0s"),
            (".5s", "500ms"),
            ("5.s", "5s"),
            ("1m0.001s", "1m0.001s"),
            ("1500us", "1.5ms"),
            ("1\u{3bc}s", "1\u{b5}s"),
            ("999ns", "999ns"),
            ("1s1h1s", "1h0m2s"),
            ("0.1234567899999999999999999s", "123.456789ms"),
            ("9223372036854775807ns", "2562047h47m16.854775807s"),
            ("-9223372036854775808ns", "-2562047h47m16.854775808s"),
        ] {
            assert_eq!(text.parse::<Duration>().unwrap().to_string(), printed);
        }
    }

    #[test]
    fn refuses_what_go_refuses() {
        for text in
            ["", "-", "5", "s", ".s", "1d", "1 s", "1h5", "1.2.3s", "--1s", "1S", "2562048h", "9223372036854775808ns"]
        {
            assert!(text.parse::<Duration>().is_err(), "{text}");
        }
    }
}
