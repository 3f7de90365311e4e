//! Where each value of a document stands in the text.
//!
//! The reader records one slot for each value. In `  name: &n "edge"`, the slot's head is `name`, its gap is `: &n `
//! and its value is `"edge"`.

use std::{mem, ops::Index};

use crate::span::Span;

const MAX_COPIED_SLOTS: usize = 1 << 16;

/// The slots of one document, in the order of the text. The descendants of a slot therefore follow it directly.
#[derive(Clone, Debug, Default)]
pub struct Layout(Vec<Slot>);

/// The id of a slot in a [`Layout`]. A slot later in the text has a greater id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SlotId(u32);

/// The text of one value, with the key or the dash in front of it.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    /// The list or map that the value is in; `None` for the root.
    pub parent: Option<SlotId>,
    /// What the value is to its parent.
    pub kind: SlotKind,
    /// The key without its colon, or the dash. If there is neither, this is an empty span right before the value.
    pub head: Span,
    /// How the value is written.
    pub notation: Notation,
    /// The value without its anchor and tag. For a list or map in block style, only the start is reliable.
    pub value: Span,
}

/// What the value of a [`Slot`] is to its parent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SlotKind {
    /// The whole document.
    Root,
    /// The value of a key in a map.
    Entry,
    /// The value of the merge key `<<`.
    Merge,
    /// An item of a list.
    Item,
}

/// How the value of a [`Slot`] is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// A scalar without quotes.
    Plain,
    /// A scalar in single or double quotes.
    Quoted,
    /// A scalar under `|` or `>`.
    BlockScalar,
    /// An alias, such as `*name`.
    Alias,
    /// A list or a map in brackets.
    Flow,
    /// A list or a map by indentation.
    Block,
}

impl Slot {
    /// What stands between the head and the value: a colon, space, an anchor, a tag.
    pub(crate) fn gap(&self) -> Span {
        Span::new(self.head.end(), self.value.start())
    }

    /// Whether the head is a key.
    pub(crate) fn has_key(&self) -> bool {
        matches!(self.kind, SlotKind::Entry | SlotKind::Merge)
    }

    /// Whether the value is one token: a scalar or an alias.
    pub(crate) fn is_scalar(&self) -> bool {
        !matches!(self.notation, Notation::Flow | Notation::Block)
    }

    /// The byte that a message about this slot points at: the key of an entry, and otherwise the value.
    pub fn offset(&self) -> usize {
        if self.kind == SlotKind::Entry { self.head.start() } else { self.value.start() }
    }
}

impl SlotId {
    /// The slot of the whole document.
    pub const ROOT: Self = Self(0);

    /// The id that this slot has in the [`Layout::subtree`] of `root`.
    pub(crate) fn relative_to(self, root: Self) -> Self {
        Self(self.0.saturating_sub(root.0))
    }

    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

impl Layout {
    pub(crate) fn push(&mut self, slot: Slot) -> SlotId {
        self.0.push(slot);
        SlotId(self.0.len() as u32 - 1)
    }

    /// Records where a list or a map turned out to end.
    pub(crate) fn set_end(&mut self, id: SlotId, end: usize) {
        let value = &mut self.0[id.index()].value;
        *value = Span::new(value.start(), end);
    }

    /// Takes the finished layout, without spare capacity. The buffer stays for the next document, unless it is so large
    /// that a copy would add to the peak of memory.
    pub(crate) fn take(&mut self) -> Self {
        let mut slots = if self.len() > MAX_COPIED_SLOTS { mem::take(&mut self.0) } else { self.0.drain(..).collect() };
        slots.shrink_to_fit();
        Self(slots)
    }

    /// The layout of one value, as if it were a document.
    pub(crate) fn subtree(&self, id: SlotId) -> Self {
        let start = self[id].value.start();
        let root = Slot { parent: None, kind: SlotKind::Root, head: Span::new(start, start), ..self[id] };
        let inside = self
            .descendants(id)
            .map(|(_, slot)| Slot { parent: slot.parent.map(|parent| parent.relative_to(id)), ..*slot });
        Self([root].into_iter().chain(inside).collect())
    }

    /// The slot with an id, such as that of a node; `None` if the node has none.
    pub fn get(&self, id: Option<SlotId>) -> Option<&Slot> {
        self.0.get(id?.index())
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (SlotId, &Slot)> {
        (0..).map(SlotId).zip(&self.0)
    }

    /// The last slot whose head starts before an offset.
    pub fn last_before(&self, offset: usize) -> Option<SlotId> {
        let before = self.0.partition_point(|slot| slot.head.start() < offset);
        before.checked_sub(1).map(|last| SlotId(last as u32))
    }

    /// The slot whose key or scalar has the byte at an offset.
    pub fn scalar_at(&self, offset: usize) -> Option<SlotId> {
        let has_offset = |slot: &Slot| {
            slot.head.range().contains(&offset) || slot.is_scalar() && slot.value.range().contains(&offset)
        };
        self.last_before(offset + 1).filter(|&id| has_offset(&self[id]))
    }

    /// The slots inside a list or a map, at any depth.
    pub(crate) fn descendants(&self, id: SlotId) -> impl Iterator<Item = (SlotId, &Slot)> {
        let later = (id.0 + 1..).map(SlotId).zip(self.0.get(id.index() + 1..).unwrap_or_default());
        later.take_while(move |(_, slot)| slot.parent >= Some(id))
    }
}

impl Index<SlotId> for Layout {
    type Output = Slot;

    fn index(&self, id: SlotId) -> &Slot {
        &self.0[id.index()]
    }
}
