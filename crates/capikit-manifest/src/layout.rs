//! Where each value of a document stands in the text.

use std::ops::{Index, Range};

/// The slots of one document, in the order of the text.
#[derive(Clone, Debug, Default)]
pub(crate) struct Layout(Vec<Slot>);

/// A slot of a [`Layout`]. Later ones compare greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct SlotId(u32);

/// The text of one value, with the key or the dash in front of it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    pub(crate) parent: Option<SlotId>,
    pub(crate) role: Role,
    /// The key without its colon, or the dash; otherwise nothing, right before the value.
    pub(crate) head: Span,
    pub(crate) form: Form,
    /// Without its anchor and tag. Of a block, only the start counts.
    pub(crate) value: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Root,
    Entry,
    /// The entry `<<`.
    Merge,
    Item,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Plain,
    Quoted,
    /// A scalar under `|` or `>`.
    Lines,
    Alias,
    /// A list or a map in brackets.
    Flow,
    /// A list or a map by indentation.
    Block,
}

/// A range of bytes. The limit on a file's size lets it be half as large as a `Range<usize>`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span(u32, u32);

impl Span {
    pub(crate) fn new(start: usize, end: usize) -> Self {
        Self(start as u32, end.max(start) as u32)
    }

    pub(crate) fn start(self) -> usize {
        self.0 as usize
    }

    pub(crate) fn end(self) -> usize {
        self.1 as usize
    }

    pub(crate) fn range(self) -> Range<usize> {
        self.start()..self.end()
    }

    pub(crate) fn of(self, text: &str) -> &str {
        text.get(self.range()).unwrap_or_default()
    }
}

impl Slot {
    /// What stands between the head and the value: a colon, space, an anchor, a tag.
    pub(crate) fn gap(&self) -> Span {
        Span::new(self.head.end(), self.value.start())
    }

    /// The byte that a message about it points at.
    pub(crate) fn offset(&self) -> usize {
        if self.role == Role::Entry { self.head.start() } else { self.value.start() }
    }
}

impl SlotId {
    pub(crate) const ROOT: Self = Self(0);

    /// Its id in [`Layout::only`].
    pub(crate) fn within(self, root: Self) -> Self {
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
    pub(crate) fn close(&mut self, id: SlotId, end: usize) {
        let value = &mut self.0[id.index()].value;
        *value = Span::new(value.start(), end);
    }

    /// The finished layout, leaving an empty one for the next document.
    pub(crate) fn take(&mut self) -> Self {
        let finished = Self(self.0.clone());
        self.0.clear();
        finished
    }

    /// The layout of one value, as if it were a document.
    pub(crate) fn only(&self, id: SlotId) -> Self {
        let start = self[id].value.start();
        let root = Slot { parent: None, role: Role::Root, head: Span::new(start, start), ..self[id] };
        let inside =
            self.inside(id).map(|(_, slot)| Slot { parent: slot.parent.map(|parent| parent.within(id)), ..*slot });
        Self([root].into_iter().chain(inside).collect())
    }

    pub(crate) fn get(&self, id: Option<SlotId>) -> Option<&Slot> {
        self.0.get(id?.index())
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (SlotId, &Slot)> {
        (0..).map(SlotId).zip(&self.0)
    }

    pub(crate) fn last_before(&self, offset: usize) -> Option<SlotId> {
        let before = self.0.partition_point(|slot| slot.head.start() < offset);
        before.checked_sub(1).map(|last| SlotId(last as u32))
    }

    /// The slots inside one, at any depth.
    pub(crate) fn inside(&self, id: SlotId) -> impl Iterator<Item = (SlotId, &Slot)> {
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

pub(crate) const LINE_ENDS: [char; 2] = ['\n', '\r'];

pub(crate) fn line_start(text: &str, offset: usize) -> usize {
    text.get(..offset).and_then(|before| before.rfind(LINE_ENDS)).map_or(0, |end| end + 1)
}

pub(crate) fn line_end(text: &str, offset: usize) -> usize {
    text.get(offset..).and_then(|rest| rest.find(LINE_ENDS)).map_or(text.len(), |end| offset + end)
}

/// Where the line after that of an offset starts.
pub(crate) fn next_line(text: &str, offset: usize) -> usize {
    let end = line_end(text, offset);
    text.len().min(end + if text[end..].starts_with("\r\n") { 2 } else { 1 })
}

/// The text between line ends of any sort. There is always one more of these than of those.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let (line, after) = rest?.split_at(line_end(rest?, 0));
        rest = after.strip_prefix("\r\n").or(after.get(1..));
        Some(line)
    })
}

pub(crate) fn indentation(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t']).len()
}
