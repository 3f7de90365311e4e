//! Checks the string formats `date`, `date-time` and `duration`.

use capikit_meta::Duration;

use super::text::{is_match, lazy_regex};

pub(super) fn is_date(text: &str) -> bool {
    let numbers = Vec::from_iter(text.splitn(3, '-').filter_map(|number| number.parse::<u16>().ok()));
    let [year, month, day] = numbers[..] else { return false };
    let is_leap = year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
    let days = match month {
        1 | 3 | 5 | 7 | 8 | 10 | 12 => 31,
        4 | 6 | 9 | 11 => 30,
        2 => 28 + u16::from(is_leap),
        _ => 0,
    };
    is_match!("^[0-9]{4}-[0-9]{2}-[0-9]{2}$", text) && (1..=days).contains(&day)
}

/// Whether a text is a `date-time`. Kubernetes is looser than RFC 3339: any character may start the fraction, the
/// offset has no range, and everything from a second `T` on is ignored.
pub(super) fn is_date_time(text: &str) -> bool {
    let mut parts = text.split(['T', 't']);
    parts.next().is_some_and(is_date)
        && parts.next().is_some_and(|time| {
            is_match!("^([01][0-9]|2[0-3])(:[0-5][0-9]){2}(.[0-9]+)?([Zz]|[+-][0-9]{2}:[0-9]{2})$", time)
        })
}

/// Reads a duration in Go's syntax. Failing that, it adds up each number that has a unit after it, as in `1 week 3d`,
/// and skips the rest.
pub(crate) fn parse_duration(text: &str) -> Option<Duration> {
    const SECOND: i64 = 1_000_000_000;
    /// The short names of a unit, how its long names start, and its nanoseconds.
    const UNITS: [(&[&str], &str, i64); 8] = [
        (&["ns"], "nano", 1),
        (&["us", "µs"], "micro", 1000),
        (&["ms"], "milli", 1_000_000),
        (&["s"], "sec", SECOND),
        (&["m"], "min", 60 * SECOND),
        (&["h", "hr"], "hour", 3600 * SECOND),
        (&["d"], "day", 24 * 3600 * SECOND),
        (&["w", "wk"], "week", 7 * 24 * 3600 * SECOND),
    ];
    if let Ok(duration) = text.parse() {
        return Some(duration);
    }
    let mut total = None;
    for term in lazy_regex!(r"([0-9]+)[\t\n\f\r ]*([A-Za-zµ]+)")?.captures_iter(text) {
        let (_, [count, word]) = term.extract();
        let (count, word) = (count.parse::<i64>().ok()?, word.to_ascii_lowercase());
        if let Some((.., unit)) =
            UNITS.iter().find(|(short, stem, _)| short.contains(&&*word) || word.starts_with(stem))
        {
            total = Some(count.wrapping_mul(*unit).wrapping_add(total.unwrap_or(0)));
        }
    }
    total.map(Duration::from_nanos)
}
