//! Places in a file, as messages name them.

use std::fmt;

use capikit_yaml::Location;

/// A place in a file. It displays as `line:column`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Position {
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 1.
    pub column: usize,
}

impl Position {
    pub(crate) fn new(Location { line, column }: Location) -> Self {
        Self { line, column }
    }

    pub(crate) fn location(self) -> Location {
        Location { line: self.line, column: self.column }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.line, self.column)
    }
}
