//! Infers the habits of a document, so that what is new in it looks like the rest.

use super::original::Original;
use crate::layout::SlotKind;

/// How a document indents and quotes.
#[derive(Clone, Copy)]
pub(super) struct Style {
    /// By how many columns a map is indented below its key.
    pub(super) map_indent: usize,
    /// By how many columns the dashes of a list are indented below its key.
    pub(super) list_indent: usize,
    /// How many columns after its dash the content of an item starts.
    pub(super) item_indent: usize,
    /// Whether all strings are in quotes, as in JSON.
    pub(super) quotes_all_strings: bool,
    /// Whether no space follows a colon or a comma.
    pub(super) is_compact: bool,
}

impl Style {
    /// Takes each habit from the first place that shows it. Without such a place, the style is kubectl's.
    pub(super) fn of(original: &Original<'_>) -> Self {
        let usual = |kind, of_items| {
            let mut slots = original.layout.iter().filter(|(_, slot)| slot.kind == kind);
            slots.find_map(|(id, _)| original.member_indent(id, of_items))
        };
        let first = original.layout.iter().map(|(_, slot)| slot).find(|slot| slot.kind == SlotKind::Entry);
        let quotes_all_strings = first.is_some_and(|slot| slot.head.of(original.text).starts_with('"'));
        let map_indent = usual(SlotKind::Entry, false).unwrap_or(2).max(1);
        Self {
            map_indent,
            list_indent: usual(SlotKind::Entry, true).unwrap_or(0),
            item_indent: usual(SlotKind::Item, false).unwrap_or(2).max(2),
            quotes_all_strings,
            is_compact: quotes_all_strings && first.is_some_and(|slot| slot.gap().of(original.text) == ":"),
        }
    }
}
