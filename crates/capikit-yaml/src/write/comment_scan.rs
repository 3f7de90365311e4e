//! Finds the comments of a document, and decides which slot each is about.
//!
//! The scan visits the slots in the order of the text, and looks at what stands between them. A comment at the end of a
//! line is about the value on that line. A whole line is about the next slot, unless it is indented further than that
//! slot or is a placeholder: then it stays below the previous value.

use super::{
    comments::{CommentLine, Comments, SlotComments},
    original::Original,
};
use crate::{
    layout::{Notation, SlotId, SlotKind},
    lines,
    span::Span,
};

/// Collects the comments of the document that has this span of the text.
pub(super) fn scan<'a>(original: &Original<'a>, span: Span) -> Comments<'a> {
    let (text, layout) = (original.text, original.layout);
    let Some(root) = layout.get(Some(SlotId::ROOT)) else { return Comments::default() };
    let start = match layout.descendants(SlotId::ROOT).next() {
        Some((id, first)) if root.notation == Notation::Block => {
            lines::line_start(text, first.head.start()) + original.column(id)
        }
        _ => root.value.start(),
    };
    let slots = vec![SlotComments::default(); layout.len()];
    let comments = Comments { slots, prologue: Span::new(span.start(), start).of(text), epilogue: Vec::new() };
    let mut scan = Scanner { original, comments, at: start, line_owner: None, last_value: None };

    let mut open_brackets = Vec::new();
    for (id, slot) in layout.iter() {
        while let Some(closed) = open_brackets.pop_if(|open| slot.parent < Some(*open)) {
            scan.close_bracket(closed);
        }
        scan.enter(id);
        open_brackets.extend((slot.notation == Notation::Flow).then_some(id));
    }
    open_brackets.into_iter().rev().for_each(|closed| scan.close_bracket(closed));
    scan.finish(span.end())
}

struct Scanner<'s, 'a> {
    original: &'s Original<'a>,
    comments: Comments<'a>,
    /// The offset up to which the text has been scanned.
    at: usize,
    /// The slot that a comment at the end of the current line is about.
    line_owner: Option<SlotId>,
    /// The slot whose value has just ended.
    last_value: Option<SlotId>,
}

impl<'a> Scanner<'_, 'a> {
    fn comments_of(&mut self, id: SlotId) -> &mut SlotComments<'a> {
        &mut self.comments.slots[id.index()]
    }

    /// Collects the comments up to a slot's value, and moves past the value if it is a scalar.
    fn enter(&mut self, id: SlotId) {
        let (text, slot) = (self.original.text, &self.original.layout[id]);
        if slot.kind != SlotKind::Root {
            let mut lines = self.lines_until(slot.head.start());
            // What is left is the indentation of the slot's own line.
            if lines.pop().is_some() && !lines.is_empty() {
                let column = self.original.column(id);
                self.attach_to_last_value(&mut lines, column);
                self.comments_of(id).above.extend(lines.iter().filter_map(|line| CommentLine::of(line, column)));
            }
        }
        if slot.notation != Notation::Block {
            let header =
                if slot.notation == Notation::BlockScalar { lines::split(slot.value.of(text)).next() } else { None };
            self.comments_of(id).inner =
                lines::split(slot.gap().of(text)).chain(header).filter_map(CommentLine::comment).collect();
        }
        (self.at, self.line_owner, self.last_value) = match slot.notation {
            Notation::Block if slot.kind == SlotKind::Root => (self.at, None, None),
            Notation::Block => (slot.head.end(), Some(id), None),
            Notation::Flow => (slot.value.start(), None, None),
            _ => (slot.value.end(), Some(id), Some(id)),
        };
    }

    /// Collects the comments before the closing bracket of a list or a map in flow style.
    fn close_bracket(&mut self, id: SlotId) {
        let end = self.original.layout[id].value.end();
        let (lines, owner) = (self.lines_until(end), self.last_value);
        let comments = lines
            .into_iter()
            .filter(|line| line.contains(['#', '$']))
            .filter_map(|line| CommentLine::of(line.trim(), 0));
        match owner {
            Some(last) => self.comments_of(last).below.extend(comments),
            None => self.comments_of(id).inner.extend(comments),
        }
        (self.at, self.line_owner, self.last_value) = (end, Some(id), Some(id));
    }

    /// Collects the comments between the last value and the end of the document.
    fn finish(mut self, end: usize) -> Comments<'a> {
        let mut lines = self.lines_until(end);
        lines.pop_if(|last| last.is_empty());
        self.attach_to_last_value(&mut lines, 0);
        self.comments.epilogue = lines.into_iter().map(|text| CommentLine { text, indent: None }).collect();
        self.comments
    }

    /// Gives the rest of the current line to the slot that owns it, and returns the further lines up to an offset.
    fn lines_until(&mut self, end: usize) -> Vec<&'a str> {
        let mut lines = lines::split(Span::new(self.at, end).of(self.original.text)).peekable();
        let Some(owner) = self.line_owner else { return lines.collect() };
        let rest = lines.next().unwrap_or_default();
        if let Some(start) = rest.find('#').or(lines.peek().map(|_| rest.len())) {
            self.comments_of(owner).beside = &rest[rest[..start].trim_end().len()..];
        }
        lines.collect()
    }

    /// Moves the first of `lines` below the value that has just ended: those that are indented further than the next
    /// slot, and all up to the last placeholder.
    fn attach_to_last_value(&mut self, lines: &mut Vec<&'a str>, next_column: usize) {
        let Some(last) = self.last_value else { return };
        let is_deeper = |line: &&str| !line.trim().is_empty() && lines::indentation(line) > next_column;
        let placeholder = lines.iter().rposition(|line| line.trim_start().starts_with('$'));
        let count = lines.iter().copied().take_while(is_deeper).count().max(placeholder.map_or(0, |last| last + 1));
        if count > 0 {
            let column = self.original.column(last);
            self.comments_of(last).below.extend(lines.drain(..count).filter_map(|line| CommentLine::of(line, column)));
        }
    }
}
