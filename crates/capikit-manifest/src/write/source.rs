//! What the text of a document says about how to write it again.

use crate::{
    layout::{self, Form, Layout, Role, Slot, SlotId, Span},
    tree::Node,
};

/// A document as it was read.
pub(super) struct Source<'a> {
    pub(super) text: &'a str,
    pub(super) layout: &'a Layout,
    /// The key and the value that each slot had.
    read: Vec<Option<(&'a str, &'a Node)>>,
}

/// The habits of a document, for what is new in it.
#[derive(Clone, Copy)]
pub(super) struct Style {
    /// How much further in than a key its map starts, and its list.
    pub(super) map_step: usize,
    pub(super) list_step: usize,
    /// The same for what follows a dash.
    pub(super) item_step: usize,
    /// Whether all strings are in quotes, as in JSON.
    pub(super) is_quoted: bool,
    /// Whether no space follows a colon or a comma.
    pub(super) is_tight: bool,
}

impl<'a> Source<'a> {
    pub(super) fn new(text: &'a str, layout: &'a Layout, root: &'a Node) -> Self {
        let mut read = vec![None; layout.len()];
        root.walk(&mut |node| {
            let keyed = node.entries().iter().map(|entry| (&*entry.key, &entry.node));
            for (key, node) in [("", node)].into_iter().chain(keyed) {
                node.slot.and_then(|slot| read.get_mut(slot.index())).map(|read| read.get_or_insert((key, node)));
            }
        });
        Self { text, layout, read }
    }

    fn read(&self, node: &Node) -> Option<(&'a str, &'a Node)> {
        self.read_at(node.slot?)
    }

    /// The key and the value that a slot had. The key of an item is empty.
    pub(super) fn read_at(&self, id: SlotId) -> Option<(&'a str, &'a Node)> {
        *self.read.get(id.index())?
    }

    /// Whether a node stood between brackets, where fewer strings can do without quotes.
    pub(super) fn was_in_brackets(&self, node: &Node) -> bool {
        let parent = self.layout.get(node.slot).and_then(|slot| self.layout.get(slot.parent));
        parent.is_some_and(|parent| parent.form == Form::Flow)
    }

    /// The slot of a node, unless a scalar has become a collection or the reverse. Then only its comments apply.
    pub(super) fn slot(&self, node: &Node) -> Option<(SlotId, &'a Slot)> {
        let (_, old) = self.read(node)?;
        node.slot.zip(self.layout.get(node.slot)).filter(|_| old.is_collection() == node.is_collection())
    }

    pub(super) fn is_unchanged(&self, node: &Node) -> bool {
        self.read(node).is_some_and(|(_, old)| old == node)
    }

    /// The text of the key that a node had, and whether that is this key.
    pub(super) fn key(&self, key: &str, node: &Node) -> Option<(&'a str, bool)> {
        let slot = self.layout.get(node.slot).filter(|slot| slot.role == Role::Entry)?;
        let text = slot.head.of(self.text);
        // The anchor of a key is not kept, so neither is an alias that stands for one.
        Some((text, self.read(node)?.0 == key && !text.starts_with('*')))
    }

    /// The column of a slot's key or dash. Between brackets it is that of the first thing on the line.
    pub(super) fn column(&self, id: SlotId) -> usize {
        let slot = &self.layout[id];
        let start = layout::line_start(self.text, slot.head.start());
        match self.layout.get(slot.parent) {
            // An entry starts at its `?`, its anchor or its tag.
            Some(Slot { form: Form::Block, .. }) => Span::new(start, slot.head.start())
                .of(self.text)
                .bytes()
                .take_while(|byte| b" \t-:".contains(byte))
                .count(),
            _ => layout::indentation(&self.text[start..]),
        }
    }

    /// The first slot inside one, and whether it starts a new line.
    pub(super) fn first_inside(&self, id: SlotId) -> Option<(SlotId, bool)> {
        let (first, slot) = self.layout.inside(id).next()?;
        let between = self.text.get(self.layout[id].head.end()..slot.head.start())?;
        Some((first, between.contains(layout::LINE_ENDS)))
    }

    /// How much further in than a slot the items, or else the entries, inside it stand.
    pub(super) fn step(&self, id: SlotId, of_items: bool) -> Option<usize> {
        let (first, is_on_new_line) = self.first_inside(id)?;
        let is_telling = is_on_new_line || self.layout[id].form == Form::Block;
        (is_telling && (self.layout[first].role == Role::Item) == of_items)
            .then(|| self.column(first).checked_sub(self.column(id)))?
    }

    /// The name of a slot's anchor.
    pub(super) fn anchor(&self, slot: &Slot) -> Option<&'a str> {
        let lines = layout::lines(slot.gap().of(self.text)).filter_map(|line| line.split('#').next());
        lines.flat_map(str::split_whitespace).find_map(|word| word.strip_prefix('&'))
    }

    pub(super) fn style(&self) -> Style {
        let usual = |role, of_items| {
            let mut slots = self.layout.iter().filter(|(_, slot)| slot.role == role);
            slots.find_map(|(id, _)| self.step(id, of_items))
        };
        let first = self.layout.iter().map(|(_, slot)| slot).find(|slot| slot.role == Role::Entry);
        let is_quoted = first.is_some_and(|slot| slot.head.of(self.text).starts_with('"'));
        let map_step = usual(Role::Entry, false).unwrap_or(2).max(1);
        Style {
            map_step,
            list_step: usual(Role::Entry, true).unwrap_or(0),
            item_step: usual(Role::Item, false).unwrap_or(2).max(2),
            is_quoted,
            is_tight: is_quoted && first.is_some_and(|slot| slot.gap().of(self.text) == ":"),
        }
    }
}
