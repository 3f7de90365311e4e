//! The state of the writer, and its basic steps: indenting, copying old text and writing comments.

use std::{collections::HashMap, iter::repeat_n, mem};

use super::{
    comments::{CommentLine, Comments, SlotComments},
    original::Original,
    style::Style,
    unquoted::UnquotedPlaceholders,
};
use crate::{
    layout::{SlotId, SlotKind},
    lines,
    map::Entry,
    syntax::Syntax,
    tree::Node,
};

/// Writes the trees that came from one document.
pub(super) struct Writer<'a> {
    pub(super) original: Original<'a>,
    pub(super) syntax: Syntax,
    pub(super) style: Style,
    pub(super) unquoted: UnquotedPlaceholders<'a>,
    /// The comments that have not been written yet.
    pub(super) comments: Comments<'a>,
    /// The anchors written so far, with the slot that they came from and the value that they have now.
    pub(super) anchors: HashMap<&'a str, (SlotId, &'a Node)>,
    /// The output so far. Its line breaks are all `\n`.
    pub(super) out: String,
}

/// One member of a list or a map.
#[derive(Clone, Copy)]
pub(super) enum Member<'a> {
    Item(&'a Node),
    Entry(&'a Entry<Node>),
    /// A merge key `<<` whose old text can be copied.
    Merge(SlotId),
}

/// Where in the output a value is written.
#[derive(Clone, Copy)]
pub(super) struct Destination {
    /// Whether the value is written as the root, an entry or an item.
    pub(super) kind: SlotKind,
    /// The column of the value's key or dash.
    pub(super) column: usize,
    /// The layout of the brackets that the value is in; `None` in block style.
    pub(super) brackets: Option<FlowLayout>,
}

/// How the members between a pair of brackets are laid out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FlowLayout {
    OneLine,
    LinePerMember,
}

impl<'a> Writer<'a> {
    pub(super) fn new(original: Original<'a>, syntax: Syntax, comments: Comments<'a>) -> Self {
        let (style, unquoted) = (Style::of(&original), UnquotedPlaceholders::of(&original));
        Self { original, syntax, style, unquoted, comments, anchors: HashMap::new(), out: String::new() }
    }

    /// Takes something out of a slot's comments. Without a slot, the result is empty.
    pub(super) fn take_comments<T: Default>(
        &mut self,
        slot: Option<SlotId>,
        take: impl FnOnce(&mut SlotComments<'a>) -> T,
    ) -> T {
        slot.and_then(|slot| self.comments.slots.get_mut(slot.index())).map(take).unwrap_or_default()
    }

    /// Writes whole lines for a slot in `column`. If the current line has begun, they go above it and take its
    /// indentation.
    pub(super) fn write_comment_lines(&mut self, lines: &[CommentLine<'_>], column: usize) {
        if lines.is_empty() {
            return;
        }
        let begun = self.out.split_off(lines::line_start(&self.out, self.out.len()));
        let column = if begun.is_empty() { column } else { lines::indentation(&begun) };
        for line in lines {
            self.out.extend(repeat_n(' ', line.indent.map_or(0, |indent| column.saturating_add_signed(indent))));
            self.out.extend([line.text, "\n"]);
        }
        self.out += &begun;
    }

    /// Fills the current line with spaces up to a column.
    pub(super) fn indent_to(&mut self, column: usize) {
        let begun = self.out.len() - lines::line_start(&self.out, self.out.len());
        self.out.extend(repeat_n(' ', column.saturating_sub(begun)));
    }

    /// Copies old text, and changes the indentation of all but its first line by `shift` columns.
    pub(super) fn copy_text(&mut self, text: &str, shift: isize) {
        for (index, line) in lines::split(text).enumerate() {
            let content = line.trim_start_matches(' ');
            let spaces = line.len() - content.len();
            self.out.push_str(if index == 0 { "" } else { "\n" });
            let moves = index > 0 && !line.is_empty();
            self.out.extend(repeat_n(' ', if moves { spaces.saturating_add_signed(shift) } else { spaces }));
            self.out.push_str(content);
        }
    }

    /// Writes the comments and blank lines before a member. A new member takes over those that stood before its first
    /// old descendant.
    pub(super) fn write_leading_comments(&mut self, member: Member<'a>, column: usize) {
        let lines = match (member.slot(), member.node()) {
            (None, Some(new)) => self.take_comments(first_slot(new), SlotComments::take_for_new_parent),
            (slot, _) => self.take_comments(slot, SlotComments::take_leading),
        };
        self.write_comment_lines(&lines, column);
    }

    /// Writes the comment beside a slot, the line break, and the comments below the slot.
    pub(super) fn end_line(&mut self, slot: Option<SlotId>, column: usize) {
        let (beside, below) =
            self.take_comments(slot, |comments| (mem::take(&mut comments.beside), mem::take(&mut comments.below)));
        self.out.extend([beside, "\n"]);
        self.write_comment_lines(&below, column);
    }

    /// Writes all comments of a slot above the current line, for a value that no comment can follow on its line.
    pub(super) fn write_comments_above(&mut self, slot: Option<SlotId>) {
        let lines = self.take_comments(slot, SlotComments::take_all);
        self.write_comment_lines(&lines, 0);
    }

    /// The slot whose comment goes at the end of a member's line.
    pub(super) fn line_owner(&self, member: Member<'a>) -> Option<SlotId> {
        member.node().map_or(member.slot(), |node| self.original.slot(node).map(|(id, _)| id))
    }
}

impl<'a> Member<'a> {
    pub(super) fn node(self) -> Option<&'a Node> {
        match self {
            Self::Item(node) | Self::Entry(Entry { node, .. }) => Some(node),
            Self::Merge(_) => None,
        }
    }

    pub(super) fn slot(self) -> Option<SlotId> {
        if let Self::Merge(id) = self { Some(id) } else { self.node()?.slot }
    }

    pub(super) fn kind(self) -> SlotKind {
        if let Self::Item(_) = self { SlotKind::Item } else { SlotKind::Entry }
    }
}

/// The slot of a node, or else that of its first descendant that has one.
fn first_slot(node: &Node) -> Option<SlotId> {
    node.slot.or_else(|| node.children().find_map(first_slot))
}
