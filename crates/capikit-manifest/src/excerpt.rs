//! The line of a file that a finding is about.
//!
//! Only the field's key is taken from the line, and its value if the finding shows that too. The rest of the line,
//! whether a comment or other fields in flow style, could hold a secret.

use capikit_machinery::redact::shown_key;
use capikit_meta::Finding;
use capikit_yaml::{Notation, Slot, SlotKind};

use crate::{manifest::Object, position::Position};

/// The most characters that are shown on either side of a position.
const MAX_CHARACTERS: usize = 80;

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
        let id = self.node.nearest_slot(finding.path.segments());
        let (offset, slot) = (self.offset(id), self.document.layout.get(id));
        let (position, (before, rest)) = (self.manifest.position(offset), self.manifest.stream.split_line_at(offset));

        // A value that came through an alias or a merge key is written somewhere else.
        let is_value_here = self.node.find(finding.path.segments()).is_some_and(|node| node.slot == id);
        let is_scalar = |slot: &&Slot| matches!(slot.notation, Notation::Plain | Notation::Quoted);
        let whole_field = slot.filter(is_scalar).filter(|_| finding.value.is_some() && is_value_here);
        let shown = whole_field.and_then(|slot| rest.get(..slot.value.end() - offset));
        let shown = shown.unwrap_or_else(|| self.key_at(offset, slot, rest));
        let shown = &shown[..shown.char_indices().nth(MAX_CHARACTERS).map_or(shown.len(), |(end, _)| end)];

        let is_indentation = before.len() <= MAX_CHARACTERS && before.chars().all(|c| " \t-".contains(c));
        let is_complete = rest[shown.len()..].trim_start().is_empty();
        Excerpt {
            position,
            before: if is_indentation { before.to_owned() } else { "\u{2026} ".to_owned() },
            field: if is_complete { shown.to_owned() } else { format!("{shown} \u{2026}").trim_start().to_owned() },
        }
    }

    /// The key, with its colon, that the `rest` of a line starts with. That is the slot's own key or, for a list item
    /// that is a map, its first key. Empty if there is no key, or if it is more than a name and so may hold a secret.
    fn key_at<'t>(&self, offset: usize, slot: Option<&Slot>, rest: &'t str) -> &'t str {
        let first_inside = || self.document.layout.get(self.document.layout.last_before(offset + 1));
        let entry = slot.filter(|slot| slot.kind == SlotKind::Entry).or_else(first_inside);
        let Some(entry) = entry.filter(|entry| entry.kind == SlotKind::Entry && entry.head.start() == offset) else {
            return "";
        };
        let key = entry.head.of(self.manifest.text());
        let name = key.trim_matches(['"', '\'']);
        let with_colon = rest.get(..=key.len()).filter(|text| text.ends_with(':'));
        with_colon.filter(|_| shown_key(name) == name).unwrap_or_default()
    }
}
