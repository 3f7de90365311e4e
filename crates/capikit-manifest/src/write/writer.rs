//! Writing a changed document with as much of its text as still holds.
//!
//! A node's slot brings its comments, its anchor and its quotes, and the very text of a value that has not changed.

use std::{collections::HashMap, iter::repeat_n, mem};

use super::{
    source::{Source, Style},
    trivia::{Comments, Line, Trivia},
    unquoted::UnquotedPlaceholders,
};
use crate::{
    Format,
    layout::{self, Layout, Role, SlotId},
    read::Document,
    tree::{Entry, Node},
};

pub(crate) struct Writer<'a> {
    pub(super) source: Source<'a>,
    pub(super) format: Format,
    pub(super) style: Style,
    pub(super) unquoted: UnquotedPlaceholders<'a>,
    pub(super) comments: Comments<'a>,
    /// The anchors written so far, with the slot that they came from and the value that they have now.
    pub(super) anchors: HashMap<&'a str, (SlotId, &'a Node)>,
    /// With `\n` for each line end.
    pub(super) out: String,
}

/// One member of a list or a map.
#[derive(Clone, Copy)]
pub(super) enum Member<'a> {
    Item(&'a Node),
    Entry(&'a Entry),
    /// A `<<` that can stay.
    Merge(SlotId),
}

/// Where a value goes.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) role: Role,
    /// That of its key or dash.
    pub(super) column: usize,
    pub(super) brackets: Option<Brackets>,
}

/// How the members between a pair of brackets are laid out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Brackets {
    OneLine,
    LineEach,
}

impl<'a> Writer<'a> {
    /// A tree as YAML in block style, with quotes around everything that looks like a placeholder.
    pub(crate) fn plain(root: &Node) -> String {
        Writer::without_layout(root, UnquotedPlaceholders::default())
    }

    /// A tree that came from a document, as YAML in block style. Placeholders that stood unquoted there stay so.
    pub(crate) fn plain_from(text: &str, document: &Document, root: &Node) -> String {
        Writer::without_layout(root, UnquotedPlaceholders::of(&Source::new(text, &document.layout, &document.root)))
    }

    fn without_layout(root: &Node, unquoted: UnquotedPlaceholders<'_>) -> String {
        let layout = Layout::default();
        let writer = Writer::new(Source::new("", &layout, root), Format::Yaml, Comments::default());
        Writer { unquoted, ..writer }.document(root)
    }

    /// The text of a document that has become the first of these trees. The others are parts split off from it.
    pub(crate) fn rewrite(text: &'a str, format: Format, document: &'a Document, roots: &'a [Node]) -> Vec<String> {
        let source = Source::new(text, &document.layout, &document.root);
        let mut comments = Comments::of(&source, document.span);
        let mut is_used: Vec<_> = document.layout.iter().map(|(_, slot)| slot.role == Role::Merge).collect();
        for root in roots {
            root.walk(&mut |node| {
                _ = node.slot.and_then(|slot| is_used.get_mut(slot.index())).map(|used| *used = true)
            });
        }
        comments.bequeath(&source, &is_used);

        let mut writer = Self::new(source, format, comments);
        writer.copy(writer.comments.prologue, 0);
        let mut texts: Vec<_> = roots.iter().map(|root| writer.document(root)).collect();
        let left = writer.comments.slots.iter_mut().flat_map(Trivia::take_all).filter(|line| !line.is_blank());
        let left: Vec<_> = left.chain(mem::take(&mut writer.comments.epilogue)).collect();
        writer.lines(&left, 0);
        if let Some(first) = texts.first_mut() {
            *first += &writer.out;
        }
        texts
    }

    fn new(source: Source<'a>, format: Format, comments: Comments<'a>) -> Self {
        let (style, unquoted) = (source.style(), UnquotedPlaceholders::of(&source));
        Self { source, format, style, unquoted, comments, anchors: HashMap::new(), out: String::new() }
    }

    fn document(&mut self, root: &'a Node) -> String {
        self.anchors.clear();
        self.root(root);
        mem::take(&mut self.out)
    }

    pub(super) fn with_trivia<T: Default>(
        &mut self,
        slot: Option<SlotId>,
        take: impl FnOnce(&mut Trivia<'a>) -> T,
    ) -> T {
        slot.and_then(|slot| self.comments.slots.get_mut(slot.index())).map(take).unwrap_or_default()
    }

    /// Writes whole lines, before the current one if that has begun.
    pub(super) fn lines(&mut self, lines: &[Line<'_>], column: usize) {
        if lines.is_empty() {
            return;
        }
        let begun = self.out.split_off(layout::line_start(&self.out, self.out.len()));
        let column = if begun.is_empty() { column } else { layout::indentation(&begun) };
        for line in lines {
            self.out.extend(repeat_n(' ', line.indent.map_or(0, |indent| column.saturating_add_signed(indent))));
            self.out.extend([line.text, "\n"]);
        }
        self.out += &begun;
    }

    pub(super) fn indent(&mut self, column: usize) {
        let begun = self.out.len() - layout::line_start(&self.out, self.out.len());
        self.out.extend(repeat_n(' ', column.saturating_sub(begun)));
    }

    /// Copies text, moving all but its first line sideways.
    pub(super) fn copy(&mut self, text: &str, shift: isize) {
        for (index, line) in layout::lines(text).enumerate() {
            let content = line.trim_start_matches(' ');
            let spaces = line.len() - content.len();
            self.out.push_str(if index == 0 { "" } else { "\n" });
            let moves = index > 0 && !line.is_empty();
            self.out.extend(repeat_n(' ', if moves { spaces.saturating_add_signed(shift) } else { spaces }));
            self.out.push_str(content);
        }
    }

    /// The comments and blank lines before a member.
    pub(super) fn leading(&mut self, member: Member<'a>, column: usize) {
        let lines = match (member.slot(), member.node()) {
            (None, Some(new)) => self.with_trivia(first_slot(new), Trivia::take_outer),
            (slot, _) => self.with_trivia(slot, Trivia::take_leading),
        };
        self.lines(&lines, column);
    }

    /// The comment beside a slot, the end of the line, and the comments below.
    pub(super) fn end_line(&mut self, slot: Option<SlotId>, column: usize) {
        let (beside, below) =
            self.with_trivia(slot, |trivia| (mem::take(&mut trivia.beside), mem::take(&mut trivia.below)));
        self.out.extend([beside, "\n"]);
        self.lines(&below, column);
    }

    /// Puts all comments of a slot above the current line, for want of a line of its own.
    pub(super) fn hoist(&mut self, slot: Option<SlotId>) {
        let lines = self.with_trivia(slot, Trivia::take_all);
        self.lines(&lines, 0);
    }

    /// The slot whose line ends with a member.
    pub(super) fn line_owner(&self, member: Member<'a>) -> Option<SlotId> {
        member.node().map_or(member.slot(), |node| self.source.slot(node).map(|(id, _)| id))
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

    pub(super) fn role(self) -> Role {
        if let Self::Item(_) = self { Role::Item } else { Role::Entry }
    }
}

fn first_slot(node: &Node) -> Option<SlotId> {
    node.slot.or_else(|| node.children().find_map(first_slot))
}
