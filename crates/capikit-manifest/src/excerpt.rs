//! The line of a file that a finding is about.

use capikit_meta::Finding;
use capikit_validate::redact_line;

use crate::{Object, Position};

/// The most characters that are shown on either side of a position.
const REACH: usize = 80;

/// A line of a file, split at a position, and without anything that may be a secret.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Excerpt {
    /// Where the field starts.
    pub position: Position,
    /// What stands before it; `…` if that is left out.
    pub before: String,
    /// The field, and its value if the finding has that. `…` stands for what is left out.
    pub field: String,
}

impl Object<'_> {
    /// The line that shows a finding on this object.
    pub fn excerpt(&self, finding: &Finding) -> Excerpt {
        let (position, before, rest) = self.manifest.around(self.offset(self.node.locate(finding.path.segments())));

        // In flow style, what stands on either side could be any value.
        let is_layout = before.len() <= REACH && before.chars().all(|c| " \t-".contains(c));
        let own = if is_layout { rest } else { rest.split([',', '}', ']']).next().unwrap_or_default() };
        let shown = if finding.value.is_some() { redact_line(own) } else { key(own) };
        let shown = &shown[..shown.char_indices().nth(REACH).map_or(shown.len(), |(end, _)| end)];
        let is_complete = rest[shown.len()..].trim_start().is_empty();
        Excerpt {
            position,
            before: if is_layout { before.to_owned() } else { "\u{2026} ".to_owned() },
            field: if is_complete { shown.to_owned() } else { format!("{shown} \u{2026}").trim_start().to_owned() },
        }
    }
}

/// The key and colon that a text starts with, if it does.
fn key(text: &str) -> &str {
    let end = text.find(|c: char| !c.is_alphanumeric() && !"-_./\"'".contains(c)).unwrap_or(text.len());
    let is_key = text[end..]
        .strip_prefix(':')
        .is_some_and(|rest| !rest.starts_with(char::is_alphanumeric) || text.starts_with('"'));
    if is_key { &text[..=end] } else { "" }
}
