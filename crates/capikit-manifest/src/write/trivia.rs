//! Comments, blank lines and lines that placeholders stand for, each given to the slot that it is about.

use std::mem;

use super::source::Source;
use crate::layout::{self, Form, Role, SlotId, Span};

/// A line that holds no value.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'a> {
    pub(super) text: &'a str,
    /// How much further in than its slot it starts; `None` if the text has all its indentation and does not move.
    pub(super) indent: Option<isize>,
}

impl<'a> Line<'a> {
    fn comment(text: &'a str) -> Option<Self> {
        Some(Self { text: &text[text.find('#')?..], indent: Some(0) })
    }

    /// A whole line between two values, near a slot in this column.
    fn of(line: &'a str, column: usize) -> Option<Self> {
        let (indent, text) = (layout::indentation(line), line.trim_start());
        match text.as_bytes().first() {
            Some(b'#') if indent > 0 || column == 0 => {
                Some(Self { text, indent: Some(indent.cast_signed() - column.cast_signed()) })
            }
            Some(b'#' | b'$') | None => Some(Self { text: line, indent: None }),
            Some(_) => Self::comment(text),
        }
    }

    pub(super) fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Trivia<'a> {
    /// From slots before this one that are gone.
    pub(super) inherited: Vec<Line<'a>>,
    pub(super) above: Vec<Line<'a>>,
    /// Between its key and its value, so that a copy of the two has them.
    pub(super) inner: Vec<Line<'a>>,
    /// The rest of its line.
    pub(super) beside: &'a str,
    pub(super) below: Vec<Line<'a>>,
}

impl<'a> Trivia<'a> {
    /// Takes all that belongs before the slot.
    pub(super) fn take_leading(&mut self) -> Vec<Line<'a>> {
        [mem::take(&mut self.inherited), mem::take(&mut self.above)].concat()
    }

    /// Takes what belongs before a new block that the slot is the first in: all but its own comment.
    pub(super) fn take_outer(&mut self) -> Vec<Line<'a>> {
        let own = self.above.iter().rposition(Line::is_blank).map_or(0, |blank| blank + 1);
        self.inherited.drain(..).chain(self.above.drain(..own)).collect()
    }

    pub(super) fn take_all(&mut self) -> Vec<Line<'a>> {
        let Self { inherited, above, inner, beside, below } = mem::take(self);
        [inherited, above, inner, Vec::from_iter(Line::comment(beside)), below].concat()
    }
}

/// The trivia of a document, by slot.
#[derive(Default)]
pub(super) struct Comments<'a> {
    pub(super) slots: Vec<Trivia<'a>>,
    /// The text before the first value, and the lines after the last.
    pub(super) prologue: &'a str,
    pub(super) epilogue: Vec<Line<'a>>,
}

impl<'a> Comments<'a> {
    pub(super) fn of(source: &Source<'a>, span: Span) -> Self {
        let (text, layout) = (source.text, source.layout);
        let Some(root) = layout.get(Some(SlotId::ROOT)) else { return Self::default() };
        let start = match layout.inside(SlotId::ROOT).next() {
            Some((id, first)) if root.form == Form::Block => {
                layout::line_start(text, first.head.start()) + source.column(id)
            }
            _ => root.value.start(),
        };
        let slots = vec![Trivia::default(); layout.len()];
        let comments = Self { slots, prologue: Span::new(span.start(), start).of(text), epilogue: Vec::new() };
        let mut scan = Scan { source, comments, at: start, line_owner: None, last_value: None };

        let mut open_brackets = Vec::new();
        for (id, slot) in layout.iter() {
            while let Some(closed) = open_brackets.pop_if(|open| slot.parent < Some(*open)) {
                scan.close(closed);
            }
            scan.enter(id);
            open_brackets.extend((slot.form == Form::Flow).then_some(id));
        }
        open_brackets.into_iter().rev().for_each(|closed| scan.close(closed));
        scan.finish(span.end())
    }

    /// Hands on the trivia of each slot that is gone: to the next one, or at the end of a block to the last value.
    pub(super) fn bequeath(&mut self, source: &Source<'_>, is_used: &[bool]) {
        let (mut estate, mut column, mut last_value) = (Vec::new(), 0, None);
        for heir in source.layout.iter().map(|(id, _)| Some(id)).chain([None]) {
            if let Some(gone) = heir.filter(|id| !is_used[id.index()]) {
                let lines = self.slots[gone.index()].take_all();
                column = if estate.is_empty() && !lines.is_empty() { source.column(gone) } else { column };
                estate.extend(lines);
                continue;
            }
            estate.dedup_by(|a, b| a.is_blank() && b.is_blank());
            let ends_block = !estate.is_empty() && heir.is_none_or(|next| source.column(next) < column);
            match (last_value.filter(|_| ends_block), heir) {
                (Some(last), _) => {
                    let indent = (column.cast_signed() - source.column(last).cast_signed()).min(0);
                    let comments = estate.drain(..).filter(|line| !line.is_blank());
                    let moved = comments.map(|line| Line { indent: line.indent.and(Some(indent)), ..line });
                    self.slots[last.index()].below.extend(moved);
                }
                (None, Some(next)) => {
                    let trivia = &mut self.slots[next.index()];
                    estate.pop_if(|last| last.is_blank() && trivia.above.first().is_some_and(Line::is_blank));
                    trivia.inherited = mem::take(&mut estate);
                }
                (None, None) => drop(self.epilogue.splice(..0, estate.drain(..))),
            }
            let is_outside_brackets = |id: &SlotId| {
                source.layout.get(source.layout[*id].parent).is_some_and(|parent| parent.form == Form::Block)
            };
            last_value = heir
                .filter(is_outside_brackets)
                .map_or(last_value, |id| (source.layout[id].form != Form::Block).then_some(id));
        }
    }
}

struct Scan<'s, 'a> {
    source: &'s Source<'a>,
    comments: Comments<'a>,
    at: usize,
    /// The slot that a comment at the end of the current line is about.
    line_owner: Option<SlotId>,
    /// The slot whose value has just ended.
    last_value: Option<SlotId>,
}

impl<'a> Scan<'_, 'a> {
    fn trivia(&mut self, id: SlotId) -> &mut Trivia<'a> {
        &mut self.comments.slots[id.index()]
    }

    fn enter(&mut self, id: SlotId) {
        let (text, slot) = (self.source.text, &self.source.layout[id]);
        if slot.role != Role::Root {
            let mut lines = self.lines_until(slot.head.start());
            // What is left is the indentation of the slot's own line.
            if lines.pop().is_some() && !lines.is_empty() {
                let column = self.source.column(id);
                self.keep_below(&mut lines, column);
                self.trivia(id).above.extend(lines.iter().filter_map(|line| Line::of(line, column)));
            }
        }
        if slot.form != Form::Block {
            let header = if slot.form == Form::Lines { layout::lines(slot.value.of(text)).next() } else { None };
            self.trivia(id).inner =
                layout::lines(slot.gap().of(text)).chain(header).filter_map(Line::comment).collect();
        }
        (self.at, self.line_owner, self.last_value) = match slot.form {
            Form::Block if slot.role == Role::Root => (self.at, None, None),
            Form::Block => (slot.head.end(), Some(id), None),
            Form::Flow => (slot.value.start(), None, None),
            _ => (slot.value.end(), Some(id), Some(id)),
        };
    }

    fn close(&mut self, id: SlotId) {
        let end = self.source.layout[id].value.end();
        let (lines, owner) = (self.lines_until(end), self.last_value);
        let comments =
            lines.into_iter().filter(|line| line.contains(['#', '$'])).filter_map(|line| Line::of(line.trim(), 0));
        match owner {
            Some(last) => self.trivia(last).below.extend(comments),
            None => self.trivia(id).inner.extend(comments),
        }
        (self.at, self.line_owner, self.last_value) = (end, Some(id), Some(id));
    }

    fn finish(mut self, end: usize) -> Comments<'a> {
        let mut lines = self.lines_until(end);
        lines.pop_if(|last| last.is_empty());
        self.keep_below(&mut lines, 0);
        self.comments.epilogue = lines.into_iter().map(|text| Line { text, indent: None }).collect();
        self.comments
    }

    /// The lines up to an offset, after the rest of the current one has gone to its owner.
    fn lines_until(&mut self, end: usize) -> Vec<&'a str> {
        let mut lines = layout::lines(Span::new(self.at, end).of(self.source.text)).peekable();
        let Some(owner) = self.line_owner else { return lines.collect() };
        let rest = lines.next().unwrap_or_default();
        if let Some(start) = rest.find('#').or(lines.peek().map(|_| rest.len())) {
            self.trivia(owner).beside = &rest[rest[..start].trim_end().len()..];
        }
        lines.collect()
    }

    /// Gives the value that has just ended its lines: those further in than what follows, and placeholders.
    fn keep_below(&mut self, lines: &mut Vec<&'a str>, next_column: usize) {
        let Some(last) = self.last_value else { return };
        let is_deeper = |line: &&str| !line.trim().is_empty() && layout::indentation(line) > next_column;
        let placeholder = lines.iter().rposition(|line| line.trim_start().starts_with('$'));
        let count = lines.iter().copied().take_while(is_deeper).count().max(placeholder.map_or(0, |last| last + 1));
        if count > 0 {
            let column = self.source.column(last);
            self.trivia(last).below.extend(lines.drain(..count).filter_map(|line| Line::of(line, column)));
        }
    }
}
