//! Answers the writer's questions about the old text: what a slot held, in which column, and with which anchor.

use crate::{
    layout::{Layout, Notation, Slot, SlotId, SlotKind},
    lines,
    span::Span,
    tree::Node,
};

/// A document as it was read, before any change.
pub(super) struct Original<'a> {
    pub(super) text: &'a str,
    pub(super) layout: &'a Layout,
    /// The key and the value that each slot had.
    old_entries: Vec<Option<(&'a str, &'a Node)>>,
}

impl<'a> Original<'a> {
    pub(super) fn new(text: &'a str, layout: &'a Layout, root: &'a Node) -> Self {
        let mut old_entries = vec![None; layout.len()];
        root.walk(&mut |node| {
            let keyed = node.entries().iter().map(|entry| (&*entry.key, &entry.node));
            for (key, node) in [("", node)].into_iter().chain(keyed) {
                node.slot
                    .and_then(|slot| old_entries.get_mut(slot.index()))
                    .map(|old_entries| old_entries.get_or_insert((key, node)));
            }
        });
        Self { text, layout, old_entries }
    }

    /// The key and the value that a node's slot had.
    fn old_entry(&self, node: &Node) -> Option<(&'a str, &'a Node)> {
        self.old_entry_at(node.slot?)
    }

    /// The key and the value that a slot had. The key of an item is empty.
    pub(super) fn old_entry_at(&self, id: SlotId) -> Option<(&'a str, &'a Node)> {
        *self.old_entries.get(id.index())?
    }

    /// Whether a node stood between brackets, where fewer strings can do without quotes.
    pub(super) fn was_in_brackets(&self, node: &Node) -> bool {
        let parent = self.layout.get(node.slot).and_then(|slot| self.layout.get(slot.parent));
        parent.is_some_and(|parent| parent.notation == Notation::Flow)
    }

    /// The slot of a node. `None` also if a scalar has become a list or a map, or the reverse, because then only the
    /// slot's comments still apply.
    pub(super) fn slot(&self, node: &Node) -> Option<(SlotId, &'a Slot)> {
        let (_, old) = self.old_entry(node)?;
        node.slot.zip(self.layout.get(node.slot)).filter(|_| old.is_collection() == node.is_collection())
    }

    /// Whether a node has the data that its slot had.
    pub(super) fn is_unchanged(&self, node: &Node) -> bool {
        self.old_entry(node).is_some_and(|(_, old)| old == node)
    }

    /// The text of the key that a node's slot had, and whether that text can be copied for `key`.
    pub(super) fn key_text(&self, key: &str, node: &Node) -> Option<(&'a str, bool)> {
        let slot = self.layout.get(node.slot).filter(|slot| slot.kind == SlotKind::Entry)?;
        let text = slot.head.of(self.text);
        // The anchor of a key is not kept, so an alias that is used as a key cannot be kept either.
        Some((text, self.old_entry(node)?.0 == key && !text.starts_with('*')))
    }

    /// The column of a slot's key or dash. Between brackets it is the indentation of the slot's line.
    pub(super) fn column(&self, id: SlotId) -> usize {
        let slot = &self.layout[id];
        let start = lines::line_start(self.text, slot.head.start());
        match self.layout.get(slot.parent) {
            // An entry starts at its `?`, its anchor or its tag.
            Some(Slot { notation: Notation::Block, .. }) => Span::new(start, slot.head.start())
                .of(self.text)
                .bytes()
                .take_while(|byte| b" \t-:".contains(byte))
                .count(),
            _ => lines::indentation(&self.text[start..]),
        }
    }

    /// The first member of a list or a map, and whether it starts on a later line than its parent.
    pub(super) fn first_member(&self, id: SlotId) -> Option<(SlotId, bool)> {
        let (first, slot) = self.layout.descendants(id).next()?;
        let between = self.text.get(self.layout[id].head.end()..slot.head.start())?;
        Some((first, between.contains(lines::LINE_ENDS)))
    }

    /// By how many columns the members of a slot are indented from it. `None` if the text does not show that, or the
    /// members are not of the wanted sort: items if `of_items`, and otherwise entries.
    pub(super) fn member_indent(&self, id: SlotId, of_items: bool) -> Option<usize> {
        let (first, is_on_new_line) = self.first_member(id)?;
        let shows_indentation = is_on_new_line || self.layout[id].notation == Notation::Block;
        (shows_indentation && (self.layout[first].kind == SlotKind::Item) == of_items)
            .then(|| self.column(first).checked_sub(self.column(id)))?
    }

    /// The name of a slot's anchor.
    pub(super) fn anchor(&self, slot: &Slot) -> Option<&'a str> {
        let without_comments = lines::split(slot.gap().of(self.text)).filter_map(|line| line.split('#').next());
        without_comments.flat_map(str::split_whitespace).find_map(|word| word.strip_prefix('&'))
    }
}
