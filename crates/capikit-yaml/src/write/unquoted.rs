//! Which placeholders stood without quotes in the input.
//!
//! Such a placeholder must stay unquoted, because quotes would make a string of the number or list that it stands for.
//! Any other must be quoted, because it may be no placeholder at all: Kubernetes reads the shell line
//! `FIRST=${LINE%% #*}` up to the `#` unless it has quotes.

use std::collections::HashMap;

use super::original::Original;
use crate::{
    layout::{Notation, SlotId},
    placeholder,
};

/// For each placeholder of a document, whether it had no quotes. By default none is known, so all get quotes.
#[derive(Default)]
pub(super) struct UnquotedPlaceholders<'a> {
    /// Whether a placeholder is unquoted in the key and the value of one slot.
    in_slot: HashMap<(SlotId, &'a str), bool>,
    /// Whether a placeholder is unquoted in all its slots. This decides for a new string that was made from another.
    everywhere: HashMap<&'a str, bool>,
}

impl<'a> UnquotedPlaceholders<'a> {
    pub(super) fn of(original: &Original<'a>) -> Self {
        let mut found = Self::default();
        let mut anchored_notations = HashMap::new();
        for (id, slot) in original.layout.iter() {
            let Some((key, node)) = original.old_entry_at(id) else { continue };
            found.record(id, key, slot.head.of(original.text) == key);

            let Some(string) = node.as_str().filter(|string| placeholder::is_in(string)) else { continue };
            anchored_notations.extend(original.anchor(slot).map(|name| (name, slot.notation)));
            let notation = match slot.notation {
                Notation::Alias => {
                    anchored_notations.get(slot.value.of(original.text).trim_start_matches('*')).copied()
                }
                notation => Some(notation),
            };
            found.record(id, string, notation == Some(Notation::Plain));
        }
        found
    }

    fn record(&mut self, slot: SlotId, string: &'a str, is_unquoted: bool) {
        for placeholder in placeholder::find(string).map(|range| &string[range]) {
            *self.in_slot.entry((slot, placeholder)).or_insert(true) &= is_unquoted;
            *self.everywhere.entry(placeholder).or_insert(true) &= is_unquoted;
        }
    }

    /// Whether a string has placeholders, and each of them stood unquoted in the slot that the string comes from.
    pub(super) fn contains_all(&self, string: &str, slot: Option<SlotId>) -> bool {
        let stood_unquoted = |placeholder| {
            let own = slot.and_then(|slot| self.in_slot.get(&(slot, placeholder)));
            own.or_else(|| self.everywhere.get(placeholder)) == Some(&true)
        };
        placeholder::is_in(string) && placeholder::find(string).map(|range| &string[range]).all(stood_unquoted)
    }
}
