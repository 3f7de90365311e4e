//! Checks the string formats `date`, `date-time` and `duration`.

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

/// Whether a text is a duration in Go's syntax, or contains a number followed by a unit, as in `3 days`.
pub(super) fn is_duration(text: &str) -> bool {
    const SYMBOLS: [&str; 11] = ["ns", "us", "µs", "ms", "s", "m", "h", "hr", "d", "w", "wk"];
    const STEMS: [&str; 8] = ["nano", "micro", "milli", "sec", "min", "hour", "day", "week"];
    let is_unit = |unit: String| SYMBOLS.contains(&&*unit) || STEMS.iter().any(|stem| unit.starts_with(stem));
    let terms = || {
        let term = lazy_regex!(r"([0-9]+)[\t\n\f\r ]*([A-Za-zµ]+)");
        term.into_iter().flat_map(|term| term.captures_iter(text)).map(|found| found.extract().1)
    };
    text.parse::<capikit_meta::Duration>().is_ok()
        || terms().all(|[count, _]| count.parse::<i64>().is_ok())
            && terms().any(|[_, unit]| is_unit(unit.to_ascii_lowercase()))
}
