//! A regular expression that `#[garde(pattern(...))]` both checks and adds to the schema of a field.

use capikit_codec::patterns::LazyRegex;
use garde::rules::{AsStr, pattern::Matcher};

/// A regular expression, compiled when it is first needed.
#[derive(Debug)]
pub struct Pattern(LazyRegex);

impl Pattern {
    /// A pattern that does not compile matches nothing.
    pub const fn new(source: &'static str) -> Self {
        Self(LazyRegex::new(source))
    }

    /// The expression as a schema states it.
    pub fn source(&self) -> &'static str {
        self.0.source()
    }
}

impl AsStr for Pattern {
    fn as_str(&self) -> &str {
        self.source()
    }
}

impl Matcher for Pattern {
    fn is_match(&self, text: &str) -> bool {
        self.0.is_match(text)
    }
}
