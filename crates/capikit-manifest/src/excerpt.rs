//! The line of a file that a finding is about.
//!
//! Only the field's key is taken from the line, and its value if the finding shows that too. The rest of the line,
//! whether a comment or other fields in flow style, could hold a secret. The line of a template is shown as it is
//! written, never with the values of its placeholders.

use capikit_machinery::redact::shown_key;
use capikit_meta::Finding;
use capikit_yaml::{Notation, Slot, SlotKind, placeholder};

use crate::{
    manifest::{Manifest, Object},
    position::Position,
};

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
        let (position, (before, rest)) = (self.manifest.position(offset), self.manifest.split_line_at(offset));

        // A value that came through an alias or a merge key is written somewhere else.
        let is_value_here = self.node.find(finding.path.segments()).is_some_and(|node| node.slot == id);
        let is_scalar = |slot: &&Slot| matches!(slot.notation, Notation::Plain | Notation::Quoted);
        let whole_field = slot.filter(is_scalar).filter(|_| finding.value.is_some() && is_value_here);
        let whole_field =
            whole_field.and_then(|slot| rest.get(..self.manifest.written_length(offset, slot.value.end())));
        let shown = self.manifest.placeholder_around(offset, rest).or(whole_field);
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
        let key = rest.get(..self.manifest.written_length(offset, entry.head.end())).unwrap_or_default();
        let name = key.trim_matches(['"', '\'']);
        let with_colon = rest.get(..=key.len()).filter(|text| text.ends_with(':'));
        with_colon.filter(|_| shown_key(name) == name).unwrap_or_default()
    }
}

/// These take offsets in the parsed text, and tell of the file as it is written.
impl Manifest {
    fn split_line_at(&self, offset: usize) -> (&str, &str) {
        self.source_map.as_ref().map_or_else(|| self.stream.split_line_at(offset), |map| map.split_line_at(offset))
    }

    fn written_length(&self, start: usize, end: usize) -> usize {
        let origin = |offset| self.source_map.as_ref().map_or(offset, |map| map.origin(offset));
        origin(end).saturating_sub(origin(start))
    }

    /// What to show for a field that came with the value of a placeholder: that placeholder, which the `rest` of the
    /// line starts with, up to its default.
    fn placeholder_around<'t>(&self, offset: usize, rest: &'t str) -> Option<&'t str> {
        self.source_map.as_ref()?.placeholder_at(offset)?;
        let label = placeholder::label(rest);
        let common = rest.bytes().zip(label.bytes()).take_while(|(written, label)| written == label).count();
        rest.get(..common)
    }
}
