//! Writing a changed document with as much of its text as still holds.
//!
//! A node's slot brings its comments, its anchor and its quotes, and the very text of a value that has not changed.

use std::{collections::HashMap, iter::repeat_n, mem};

use super::{
    scalar::{self, Quotes},
    source::{Source, Style},
    trivia::{Comments, Line, Trivia},
};
use crate::{
    layout::{self, Form, LINE_ENDS, Layout, Role, Slot, SlotId, Span},
    read::Document,
    tree::{Entry, Node, Value},
};

pub(crate) struct Writer<'a> {
    pub(super) source: Source<'a>,
    pub(super) style: Style,
    comments: Comments<'a>,
    /// The anchors written so far, with the slot that they came from and the value that they have now.
    anchors: HashMap<&'a str, (SlotId, &'a Node)>,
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
    /// A tree as YAML in block style, whatever it came from.
    pub(crate) fn plain(root: &Node) -> String {
        let layout = Layout::default();
        let mut writer = Writer::new(Source::new("", &layout, root), Comments::default());
        writer.root(root);
        writer.out
    }

    /// The text of a document that has become the first of these trees. The others are parts split off from it.
    pub(crate) fn rewrite(text: &'a str, document: &'a Document, roots: &'a [Node]) -> Vec<String> {
        let source = Source::new(text, &document.layout, &document.root);
        let mut comments = Comments::of(&source, document.span);
        let mut is_used: Vec<_> = document.layout.iter().map(|(_, slot)| slot.role == Role::Merge).collect();
        for root in roots {
            root.walk(&mut |node| {
                _ = node.slot.and_then(|slot| is_used.get_mut(slot.index())).map(|used| *used = true)
            });
        }
        comments.bequeath(&is_used);

        let mut writer = Self::new(source, comments);
        writer.copy(writer.comments.prologue, 0);
        let mut texts: Vec<_> = roots.iter().map(|root| writer.document(root)).collect();
        let left = writer.comments.slots.iter_mut().flat_map(Trivia::take_all).filter(|line| !line.is_blank());
        let left: Vec<_> = left.chain(mem::take(&mut writer.comments.epilogue)).collect();
        writer.lines(&left, 0);
        texts.first_mut().map(|first| *first += &writer.out);
        texts
    }

    fn new(source: Source<'a>, comments: Comments<'a>) -> Self {
        Self { style: source.style(), source, comments, anchors: HashMap::new(), out: String::new() }
    }

    fn document(&mut self, root: &'a Node) -> String {
        self.anchors.clear();
        self.root(root);
        mem::take(&mut self.out)
    }

    fn with_trivia<T: Default>(&mut self, slot: Option<SlotId>, take: impl FnOnce(&mut Trivia<'a>) -> T) -> T {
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
    fn copy(&mut self, text: &str, shift: isize) {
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

    /// The members of a list or a map. Entries that a `<<` still supplies are left to it.
    pub(super) fn members(&self, node: &'a Node) -> Vec<Member<'a>> {
        let items = node.items().iter().map(Member::Item);
        let Some((merge, supplied)) = self.merge(node) else {
            return items.chain(node.entries().iter().map(Member::Entry)).collect();
        };
        let is_own = |entry: &&Entry| {
            self.source.layout.get(entry.node.slot).is_some_and(|slot| slot.parent == node.slot)
                || supplied.iter().find_map(|map| map.get(&entry.key)) != Some(&entry.node)
        };
        [Member::Merge(merge)].into_iter().chain(node.entries().iter().filter(is_own).map(Member::Entry)).collect()
    }

    /// A map's `<<` and the maps that it now names, if they have no key that this one lacks.
    fn merge(&self, node: &Node) -> Option<(SlotId, Vec<&'a Node>)> {
        let (id, _) = self.source.slot(node).filter(|_| node.is_map() && !self.anchors.is_empty())?;
        let is_merge = |slot: &Slot| slot.parent == Some(id) && slot.role == Role::Merge && slot.form != Form::Block;
        let (merge, slot) = self.source.layout.inside(id).find(|(_, slot)| is_merge(slot))?;
        let names = slot.value.of(self.source.text).trim_matches(['[', ']']).split(',');
        let maps: Vec<_> = names.map(|name| self.aliased(name.trim())).collect::<Option<_>>()?;
        let fits = |map: &&Node| map.is_map() && map.entries().iter().all(|entry| node.get(&entry.key).is_some());
        maps.iter().all(fits).then_some((merge, maps))
    }

    fn aliased(&self, alias: &str) -> Option<&'a Node> {
        self.anchors.get(alias.strip_prefix('*')?).map(|&(_, node)| node)
    }

    /// Writes a member's key, or all of a `<<`. What is left to write is returned.
    pub(super) fn head(&mut self, member: Member<'a>, place: Place) -> Option<&'a Node> {
        match member {
            Member::Item(_) => {}
            Member::Entry(entry) => self.key(entry, place),
            Member::Merge(id) => {
                let slot = self.source.layout[id];
                self.copy(Span::new(slot.head.start(), slot.value.end()).of(self.source.text), 0);
            }
        }
        member.node()
    }

    fn key(&mut self, Entry { key, node }: &Entry, place: Place) {
        let start = self.out.len();
        match self.source.key(key, node) {
            Some((text, true)) => self.out.push_str(text),
            old => scalar::one_line(key, self.quotes(old.map(|(text, _)| text), place), &mut self.out),
        }
        // YAML allows 1024 characters for a key that is not announced by `?`.
        if self.out.len() - start > 1000 && place.brackets.is_none() {
            self.out.insert_str(start, "? ");
            self.out.push('\n');
            self.indent(place.column);
        }
    }

    fn quotes(&self, old: Option<&str>, place: Place) -> Quotes {
        old.and_then(Quotes::of).unwrap_or(match place.brackets {
            _ if self.style.is_quoted => Quotes::Double,
            Some(_) => Quotes::PlainInFlow,
            None => Quotes::Plain,
        })
    }

    /// The anchor of a node, the first time that it is written.
    pub(super) fn define_anchor(&mut self, node: &'a Node) -> Option<&'a str> {
        let (id, slot) = self.source.slot(node)?;
        let name =
            self.source.anchor(slot).filter(|name| self.anchors.get(name).is_none_or(|(from, _)| *from != id))?;
        self.anchors.insert(name, (id, node));
        Some(name)
    }

    /// The text of a node, if it has one that means the same here.
    pub(super) fn old_text(&self, node: &Node, place: Place) -> Option<&'a str> {
        let (id, slot) = self.source.slot(node)?;
        let text = slot.value.of(self.source.text);
        let was_in_brackets = self.source.layout.get(slot.parent).is_some_and(|parent| parent.form == Form::Flow);
        let is_linked = |(_, inner): (_, &Slot)| inner.form == Form::Alias || self.source.anchor(inner).is_some();
        let holds = match slot.form {
            Form::Alias => return (self.aliased(text) == Some(node)).then_some(text),
            Form::Block => false,
            Form::Flow => !self.source.layout.inside(id).any(is_linked),
            Form::Plain | Form::Lines => was_in_brackets || place.brackets.is_none(),
            Form::Quoted => true,
        };
        // A tag is only copied along with what else stands before the value.
        let keeps_tag = slot.role == place.role || !slot.gap().of(self.source.text).contains('!');
        (holds && keeps_tag && self.source.is_unchanged(node)).then_some(text)
    }

    /// Writes what follows a key or a dash, for any value but a list or a map in block style.
    pub(super) fn inline(&mut self, node: &'a Node, place: Place) {
        let (slot, old, anchor) = (self.source.slot(node), self.old_text(node, place), self.define_anchor(node));
        let gap = slot.filter(|(_, slot)| {
            slot.role == place.role && self.source.anchor(slot) == anchor && slot.head.end() < slot.value.end()
        });
        let inner = self.with_trivia(slot.map(|(id, _)| id), |trivia| mem::take(&mut trivia.inner));
        let text = match (old, gap) {
            (Some(_), Some((_, slot))) => Some(Span::new(slot.head.end(), slot.value.end()).of(self.source.text)),
            _ => {
                self.lines(&inner, place.column);
                self.separator(anchor, place);
                old
            }
        };
        match text.zip(slot) {
            Some((text, (id, _))) => {
                let from = if text.contains(LINE_ENDS) { self.source.column(id) } else { place.column };
                self.copy(text, place.column.cast_signed() - from.cast_signed());
                let copied = self.source.layout.inside(id).count();
                self.comments.slots[id.index() + 1..][..copied].fill(Trivia::default());
            }
            None => self.anew(node, place),
        }
    }

    fn separator(&mut self, anchor: Option<&str>, place: Place) {
        self.out.push_str(match (place.role, place.brackets) {
            (Role::Entry, Some(_)) if self.style.is_tight => ":",
            (Role::Entry, _) => ": ",
            (Role::Item, None) => " ",
            _ => "",
        });
        self.out.extend(anchor.into_iter().flat_map(|name| ["&", name, " "]));
    }

    fn anew(&mut self, node: &'a Node, place: Place) {
        match &node.value {
            Value::String(string) if place.brackets.is_none() && scalar::fits_a_block(string) => {
                self.hoist(node.slot);
                scalar::block(string, place.column + self.style.map_step.max(2), &mut self.out);
            }
            Value::String(string) => {
                let old = self.source.slot(node).map(|(_, slot)| slot.value.of(self.source.text));
                scalar::one_line(string, self.quotes(old, place), &mut self.out);
            }
            _ if node.has_children() => self.flow(node, place),
            _ => self.out += &super::json(node),
        }
    }
}

impl<'a> Member<'a> {
    fn node(self) -> Option<&'a Node> {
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
