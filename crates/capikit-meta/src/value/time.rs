//! Timestamps that JSON holds as RFC 3339 text.

use std::{fmt, str::FromStr, time::SystemTime};

use capikit_codec::schema::Node;
use k8s_openapi::{
    apimachinery::pkg::apis::meta::v1 as meta,
    jiff::{SignedDuration, Timestamp, civil::DateTime, fmt::temporal::Pieces, tz::Offset},
};

use super::{out_of_range::OutOfRangeError, string_field::string_field};

const UNIX_EPOCH: DateTime = DateTime::constant(1970, 1, 1, 0, 0, 0, 0);

/// An instant, written in RFC 3339 and UTC.
///
/// Unlike k8s-openapi's `Time` it keeps fractions of a second and reads `9999-12-31T23:59:59Z`, which people write
/// for "never". The default is Go's zero time, which stands for unset.
///
/// It converts to and from k8s-openapi's `Time`, jiff's `Timestamp` and [`SystemTime`].
///
/// ```
/// let time: capikit::Time = "2026-03-01T12:00:00+02:00".parse()?;
/// assert_eq!(time.to_string(), "2026-03-01T10:00:00Z");
/// # Ok::<(), capikit::ParseTimeError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Time(DateTime);

/// Text that is not a [`Time`]. It does not quote the text, which may be a secret.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not a time; write it like 2026-03-01T10:00:00Z")]
pub struct ParseTimeError(());

impl Time {
    /// The time of the system's clock, with its fraction of a second. A clock outside the years 0 to 9999 gives the
    /// default.
    pub fn now() -> Self {
        SystemTime::now().try_into().unwrap_or_default()
    }
}

impl Default for Time {
    #[inline]
    fn default() -> Self {
        Self(DateTime::constant(1, 1, 1, 0, 0, 0, 0))
    }
}

impl FromStr for Time {
    type Err = ParseTimeError;

    fn from_str(text: &str) -> Result<Self, ParseTimeError> {
        let in_utc = || {
            // jiff also reads ISO 8601's short forms and time zone names, which the API server refuses.
            let is_rfc_3339 =
                matches!(text.as_bytes().get(10..17)?, [b'T', _, _, b':', _, _, b':']) && !text.ends_with(']');
            let pieces = Pieces::parse(text).ok().filter(|_| is_rfc_3339)?;
            let local = pieces.date().to_datetime(pieces.time()?);
            match pieces.to_numeric_offset()?.seconds() {
                0 => Some(local),
                offset => {
                    local.checked_sub(SignedDuration::from_secs(offset.into())).ok().filter(|utc| utc.year() >= 0)
                }
            }
        };
        usual(text).or_else(in_utc).map(Self).ok_or(ParseTimeError(()))
    }
}

/// The form that the API server writes, which is read many times in each object.
fn usual(text: &str) -> Option<DateTime> {
    let &[c1, c2, y1, y2, b'-', mo1, mo2, b'-', d1, d2, b'T', h1, h2, b':', m1, m2, b':', s1, s2, b'Z'] =
        text.as_bytes()
    else {
        return None;
    };
    let two = |tens: u8, ones: u8| {
        (tens.is_ascii_digit() && ones.is_ascii_digit()).then(|| ((tens - b'0') * 10 + (ones - b'0')).cast_signed())
    };
    let year = i16::from(two(c1, c2)?) * 100 + i16::from(two(y1, y2)?);
    DateTime::new(year, two(mo1, mo2)?, two(d1, d2)?, two(h1, h2)?, two(m1, m2)?, two(s1, s2)?, 0).ok()
}

/// Undoes [`usual`] for the times that have that form, several times as fast as jiff prints them.
fn usual_text(Time(time): &Time) -> Option<[u8; 20]> {
    let year = u16::try_from(time.year()).ok().filter(|_| time.subsec_nanosecond() == 0)?;
    let two = |number: u8| [b'0' + number / 10, b'0' + number % 10];
    let [[c1, c2], [y1, y2]] = [year / 100, year % 100].map(|half| two(half as u8));
    let [[mo1, mo2], [d1, d2], [h1, h2], [m1, m2], [s1, s2]] =
        [time.month(), time.day(), time.hour(), time.minute(), time.second()].map(|part| two(part.cast_unsigned()));
    Some([c1, c2, y1, y2, b'-', mo1, mo2, b'-', d1, d2, b'T', h1, h2, b':', m1, m2, b':', s1, s2, b'Z'])
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}Z", self.0)
    }
}

impl fmt::Debug for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl From<meta::Time> for Time {
    fn from(time: meta::Time) -> Self {
        time.0.into()
    }
}

/// The last 26 hours of the year 9999 become the latest time that k8s-openapi can hold.
impl From<Time> for meta::Time {
    fn from(time: Time) -> Self {
        Self(time.try_into().unwrap_or(Timestamp::MAX))
    }
}

impl From<Timestamp> for Time {
    fn from(timestamp: Timestamp) -> Self {
        Self(Offset::UTC.to_datetime(timestamp))
    }
}

/// Fails for the last 26 hours of the year 9999.
impl TryFrom<Time> for Timestamp {
    type Error = OutOfRangeError;

    fn try_from(time: Time) -> Result<Self, OutOfRangeError> {
        Offset::UTC.to_timestamp(time.0).map_err(|_| OutOfRangeError("the time is later than jiff's last timestamp"))
    }
}

/// Fails outside the years 0 to 9999, which RFC 3339 cannot write.
impl TryFrom<SystemTime> for Time {
    type Error = OutOfRangeError;

    fn try_from(time: SystemTime) -> Result<Self, OutOfRangeError> {
        // jiff's own conversion needs its feature `std`, which k8s-openapi does not always turn on.
        let utc = match time.duration_since(SystemTime::UNIX_EPOCH) {
            Ok(after) => UNIX_EPOCH.checked_add(after),
            Err(before) => UNIX_EPOCH.checked_sub(before.duration()),
        };
        let utc = utc.ok().filter(|utc| utc.year() >= 0);
        utc.map(Self).ok_or(OutOfRangeError("the time is outside the years 0 to 9999"))
    }
}

/// Fails where the platform's clock cannot hold the time, as on Windows before 1601.
impl TryFrom<Time> for SystemTime {
    type Error = OutOfRangeError;

    fn try_from(time: Time) -> Result<Self, OutOfRangeError> {
        let since_epoch = time.0.duration_since(UNIX_EPOCH);
        let step = if since_epoch.is_negative() { Self::checked_sub } else { Self::checked_add };
        step(&Self::UNIX_EPOCH, since_epoch.unsigned_abs())
            .ok_or(OutOfRangeError("the time is outside the range of the system's clock"))
    }
}

string_field!(Time {
    parse: str::parse,
    omit_blank: true,
    schema: Node::of_type("string").format("date-time"),
    ascii: usual_text,
});

#[cfg(test)]
mod tests {
    use std::time::{Duration, SystemTime};

    use k8s_openapi::{apimachinery::pkg::apis::meta::v1 as meta, jiff::Timestamp};

    use super::Time;

    fn time(text: &str) -> Time {
        text.parse().unwrap()
    }

    #[test]
    fn now_is_the_system_clock() {
        let (before, now, after) = (SystemTime::now(), Time::now(), SystemTime::now());
        assert!((before..=after).contains(&now.try_into().unwrap()), "{now}");
    }

    #[test]
    fn converts_to_and_from_system_time_on_both_sides_of_1970() {
        for (text, system) in [
            ("1970-01-01T00:00:00Z", SystemTime::UNIX_EPOCH),
            ("2001-09-09T01:46:40.5Z", SystemTime::UNIX_EPOCH + Duration::from_millis(1_000_000_000_500)),
            ("1969-12-31T23:59:58.75Z", SystemTime::UNIX_EPOCH - Duration::from_millis(1250)),
            ("9999-12-31T23:59:59Z", SystemTime::UNIX_EPOCH + Duration::from_secs(253_402_300_799)),
        ] {
            assert_eq!(Time::try_from(system), Ok(time(text)));
            assert_eq!(SystemTime::try_from(time(text)), Ok(system));
        }
    }

    #[test]
    fn refuses_a_system_time_that_rfc_3339_cannot_write() {
        let year_10000 = SystemTime::UNIX_EPOCH.checked_add(Duration::from_secs(253_402_300_800));
        let before_year_0 = SystemTime::UNIX_EPOCH.checked_sub(Duration::from_secs(62_167_219_201));
        for system in year_10000.into_iter().chain(before_year_0) {
            assert!(Time::try_from(system).is_err(), "{system:?}");
        }
    }

    #[test]
    fn converts_to_and_from_a_timestamp_until_its_range_ends() {
        let text = "2024-02-29T03:04:05.000000001Z";
        let timestamp: Timestamp = text.parse().unwrap();
        assert_eq!((Time::from(timestamp), time(text).try_into()), (time(text), Ok(timestamp)));

        let never = time("9999-12-31T23:59:59Z");
        assert!(Timestamp::try_from(never).is_err());
        assert_eq!(meta::Time::from(never).0, Timestamp::MAX);
    }

    #[test]
    fn keeps_what_the_server_accepts() {
        for text in ["9999-12-31T23:59:59Z", "2024-02-29T03:04:05.25Z", "0001-01-01T00:00:00Z"] {
            assert_eq!(text.parse::<Time>().unwrap().to_string(), text);
        }
    }

    #[test]
    fn is_written_as_it_is_displayed() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..10_000 {
            let seconds = random.i64(Timestamp::MIN.as_second()..Timestamp::MAX.as_second());
            let time = Time::from(Timestamp::new(seconds, random.i32(0..2) * 500).unwrap());
            assert_eq!(serde_json::to_value(time).unwrap(), time.to_string());
        }
    }

    #[test]
    fn refuses_what_is_not_rfc_3339() {
        for text in [
            "",
            "2024-01-02",
            "2024-01-02T03:04Z",
            "2024-01-02 03:04:05Z",
            "2024-01-02T03:04:05",
            "2023-02-29T00:00:00Z",
        ] {
            assert!(text.parse::<Time>().is_err(), "{text}");
        }
    }
}
