//! Timestamps that JSON holds as RFC 3339 text.

use std::{fmt, str::FromStr};

use capikit_codec::schema::Node;
use k8s_openapi::{
    apimachinery::pkg::apis::meta::v1 as meta,
    jiff::{SignedDuration, Timestamp, civil::DateTime, fmt::temporal::Pieces, tz::Offset},
};

use super::string_field::string_field;

/// An instant, written in RFC 3339 and UTC.
///
/// Unlike k8s-openapi's `Time` it keeps fractions of a second and reads `9999-12-31T23:59:59Z`, which people write
/// for "never". The default is Go's zero time, which stands for unset.
///
/// ```
/// let time: capikit_meta::Time = "2026-03-01T12:00:00+02:00".parse()?;
/// assert_eq!(time.to_string(), "2026-03-01T10:00:00Z");
/// # Ok::<(), capikit_meta::ParseTimeError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Time(DateTime);

/// Text that is not a [`Time`]. It does not quote the text, which may be a secret.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not a time; write it like 2026-03-01T10:00:00Z")]
pub struct ParseTimeError(());

impl Default for Time {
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
        Self(Offset::UTC.to_datetime(time.0))
    }
}

/// The last 26 hours of the year 9999 become the latest time that k8s-openapi can hold.
impl From<Time> for meta::Time {
    fn from(time: Time) -> Self {
        Self(Offset::UTC.to_timestamp(time.0).unwrap_or(Timestamp::MAX))
    }
}

string_field!(Time { parse: str::parse, omit_blank: true, schema: Node::of_type("string").format("date-time") });

#[cfg(test)]
mod tests {
    use super::Time;

    #[test]
    fn keeps_what_the_server_accepts() {
        for text in ["9999-12-31T23:59:59Z", "2024-02-29T03:04:05.25Z", "0001-01-01T00:00:00Z"] {
            assert_eq!(text.parse::<Time>().unwrap().to_string(), text);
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
