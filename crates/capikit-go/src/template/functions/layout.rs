//! Reads a time by one of Go's layouts, which show how 15:04:05 on Monday, January 2, 2006 at -0700 would be written.

use jiff::civil::DateTime;

use super::Time;
use crate::template::error::{ErrorKind, Result, failure};

const MONTHS: &str = "January February March April May June July August September October November December";
const WEEKDAYS: &str = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday";

/// The parts of a layout that stand for something. Each comes before those that it starts with.
const ELEMENTS: &str = "January Jan Monday Mon MST 2006 _2006 __2 _2 002 01 02 03 04 05 06 15 1 2 3 4 5 PM pm \
                        -070000 -07:00:00 -0700 -07:00 -07 Z070000 Z07:00:00 Z0700 Z07:00 Z07";

pub(super) fn parse(mut layout: &str, text: &str) -> Result<Time> {
    let mismatch = || failure("gets a text that is no time in this layout");
    let mut reader = Reader { rest: text, month: 1, day: 1, ..Reader::default() };
    while !layout.is_empty() {
        let (element, rest) = split_element(layout);
        if matches!(element, "002" | "__2") || element == "MST" && !reader.rest.starts_with("UTC") {
            return Err(ErrorKind::NotRun.because("is not run on a day of the year, or on the name of a zone"));
        }
        reader.read(element, rest).ok_or_else(mismatch)?;
        layout = rest;
    }
    reader.finish().ok_or_else(mismatch)
}

/// Splits off an element, a fraction of a second such as `.000`, a run of spaces, or else one character.
fn split_element(layout: &str) -> (&str, &str) {
    let starts_word = |element: &str| {
        matches!(element, "Jan" | "Mon") && layout[element.len()..].starts_with(|c: char| c.is_ascii_lowercase())
    };
    let element = ELEMENTS.split(' ').find(|element| layout.starts_with(element) && !starts_word(element));
    let spaces = Some(layout.len() - layout.trim_start_matches(' ').len()).filter(|count| *count > 0);
    let length = element.map(str::len).or(spaces).or_else(|| fraction_length(layout));
    layout.split_at(length.unwrap_or(layout.ceil_char_boundary(1)))
}

fn fraction_length(layout: &str) -> Option<usize> {
    let (digits, _) = split_digits(layout.strip_prefix(['.', ','])?, usize::MAX);
    let is_all = |digit| !digits.is_empty() && digits.bytes().all(|byte| byte == digit);
    (is_all(b'0') || is_all(b'9')).then_some(digits.len() + 1)
}

fn split_digits(text: &str, most: usize) -> (&str, &str) {
    text.split_at(text.bytes().take(most).take_while(u8::is_ascii_digit).count())
}

#[derive(Default)]
struct Reader<'a> {
    rest: &'a str,
    year: i16,
    month: i8,
    day: i8,
    hour: i8,
    minute: i8,
    second: i8,
    nanosecond: i32,
    is_afternoon: Option<bool>,
    seconds_east: i32,
}

impl Reader<'_> {
    /// Reads what one element stands for. `later` is the rest of the layout.
    fn read(&mut self, element: &str, later: &str) -> Option<()> {
        // An element with a leading zero needs two digits.
        let least = if element.starts_with('0') { 2 } else { 1 };
        match element {
            "2006" => self.year = self.number(4, 4)?,
            "_2006" => self.eat("_").and_then(|()| self.read("2006", later))?,
            "06" => self.year = self.number(2, 2).map(|year: i16| year + if year >= 69 { 1900 } else { 2000 })?,
            "January" | "Jan" => self.month = self.name(MONTHS, element == "Jan")?,
            "Monday" | "Mon" => _ = self.name(WEEKDAYS, element == "Mon")?,
            "1" | "01" => self.month = self.number(least, 2).filter(|month| (1..=12).contains(month))?,
            "2" | "02" => self.day = self.number(least, 2)?,
            "_2" => {
                _ = self.eat(" ");
                self.day = self.number(1, 2)?;
            }
            "15" => self.hour = self.number(1, 2).filter(|hour| *hour < 24)?,
            "3" | "03" => self.hour = self.number(least, 2).filter(|hour| *hour <= 12)?,
            "4" | "04" => self.minute = self.number(least, 2)?,
            "5" | "05" => {
                self.second = self.number(least, 2)?;
                if fraction_length(later).is_none() {
                    _ = self.fraction(None);
                }
            }
            "PM" => self.is_afternoon = Some(self.eat("AM").map(|()| false).or_else(|| self.eat("PM").map(|()| true))?),
            "pm" => self.is_afternoon = Some(self.eat("am").map(|()| false).or_else(|| self.eat("pm").map(|()| true))?),
            "MST" => self.eat("UTC").map(|()| self.seconds_east = 0)?,
            _ => match element.as_bytes() {
                [b'Z', b'0', ..] if self.eat("Z").is_some() => {}
                [b'Z' | b'-', b'0', ..] => self.seconds_east = self.offset(element)?,
                [b'.' | b',', b'0', ..] => self.fraction(Some(element.len() - 1))?,
                [b'.' | b',', b'9', ..] => _ = self.fraction(None),
                [b' ', ..] if self.rest.is_empty() => {}
                [b' ', ..] => self.rest = self.rest.strip_prefix(' ')?.trim_start_matches(' '),
                _ => self.eat(element)?,
            },
        }
        Some(())
    }

    fn eat(&mut self, prefix: &str) -> Option<()> {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest)
    }

    fn number<T: std::str::FromStr>(&mut self, least_digits: usize, most_digits: usize) -> Option<T> {
        let (digits, rest) = split_digits(self.rest, most_digits);
        self.rest = rest;
        digits.parse().ok().filter(|_| digits.len() >= least_digits)
    }

    /// Reads one of some names in any case, and gives its number, counted from 1.
    fn name(&mut self, names: &str, is_short: bool) -> Option<i8> {
        let (number, rest) = (1..).zip(names.split(' ')).find_map(|(number, name)| {
            let name = if is_short { &name[..3] } else { name };
            let (written, rest) = self.rest.split_at_checked(name.len())?;
            written.eq_ignore_ascii_case(name).then_some((number, rest))
        })?;
        self.rest = rest;
        Some(number)
    }

    /// Reads a fraction of a second, with exactly so many digits or with any.
    fn fraction(&mut self, count: Option<usize>) -> Option<()> {
        let (digits, rest) = split_digits(self.rest.strip_prefix(['.', ','])?, count.unwrap_or(usize::MAX));
        self.nanosecond = format!("{digits:0<9.9}").parse().ok().filter(|_| digits.len() >= count.unwrap_or(1))?;
        self.rest = rest;
        Some(())
    }

    fn offset(&mut self, element: &str) -> Option<i32> {
        let sign = self.eat("+").map(|()| 1).or_else(|| self.eat("-").map(|()| -1))?;
        let parts = element.bytes().filter(u8::is_ascii_digit).count() / 2;
        let mut seconds = 0;
        for (index, (unit, most)) in [(3600, 24), (60, 60), (1, 60)].into_iter().take(parts).enumerate() {
            self.eat(if index > 0 && element.contains(':') { ":" } else { "" })?;
            seconds += unit * self.number::<i32>(2, 2).filter(|number| *number <= most)?;
        }
        Some(sign * seconds)
    }

    fn finish(self) -> Option<Time> {
        let hour = match (self.is_afternoon, self.hour) {
            (Some(true), hour @ ..12) => hour + 12,
            (Some(false), 12) => 0,
            (_, hour) => hour,
        };
        let local =
            DateTime::new(self.year, self.month, self.day, hour, self.minute, self.second, self.nanosecond).ok()?;
        self.rest.is_empty().then_some(Time { local, seconds_east: self.seconds_east })
    }
}
