//! A cursor over a pattern, with the small reading steps that the translator is made of.

/// The rest of a pattern. Reading takes characters off its front.
#[derive(Clone, Copy, Default)]
pub(super) struct Input<'a>(pub(super) &'a str);

impl<'a> Input<'a> {
    pub(super) fn next(&mut self) -> Option<char> {
        let mut chars = self.0.chars();
        let next = chars.next();
        self.0 = chars.as_str();
        next
    }

    /// Reads a prefix if it is there, and says whether it was.
    pub(super) fn eat(&mut self, prefix: &str) -> bool {
        self.0.strip_prefix(prefix).map(|rest| self.0 = rest).is_some()
    }

    /// The text before `end`, which is skipped too. Reads nothing if there is no `end`.
    pub(super) fn until(&mut self, end: &str) -> Option<&'a str> {
        let (before, rest) = self.0.split_once(end)?;
        self.0 = rest;
        Some(before)
    }

    /// A decimal number without leading zeros.
    fn count(&mut self) -> Option<u32> {
        let rest = self.0.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = self.0.strip_suffix(rest)?;
        self.0 = rest;
        (digits == "0" || digits.starts_with(|c| c != '0')).then(|| digits.parse().unwrap_or(u32::MAX))
    }

    /// Reads the minimum and maximum of `{n}`, `{n,}` or `{n,m}` after the `{`. For any other text it reads nothing and
    /// returns `None`, and the brace is a literal character.
    pub(super) fn bounds(&mut self) -> Option<(u32, Option<u32>)> {
        let mut ahead = *self;
        let min = ahead.count()?;
        let max = match ahead.eat(",") {
            true if ahead.0.starts_with('}') => None,
            true => Some(ahead.count()?),
            false => Some(min),
        };
        ahead.eat("}").then(|| *self = ahead)?;
        Some((min, max))
    }
}
