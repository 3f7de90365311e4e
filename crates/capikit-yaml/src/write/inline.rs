//! Writes keys, and the values that follow a key or a dash on its line. Unchanged text is copied, and anything else is
//! written from its data.

use std::mem;

use super::{
    comments::SlotComments,
    strings::{self, Quotes},
    writer::{Destination, Member, Writer},
};
use crate::{
    layout::{Notation, Slot, SlotKind},
    lines::LINE_ENDS,
    map::Entry,
    span::Span,
    syntax::Syntax,
    tree::{Node, Value},
};

/// YAML allows 1024 characters for a key that is not announced by `?`.
const MAX_IMPLICIT_KEY_BYTES: usize = 1000;

impl<'a> Writer<'a> {
    /// Writes the key of an entry, or a merge key together with its value. Returns the value that is still to be
    /// written.
    pub(super) fn write_head(&mut self, member: Member<'a>, destination: Destination) -> Option<&'a Node> {
        match member {
            Member::Item(_) => {}
            Member::Entry(entry) => self.write_key(entry, destination),
            Member::Merge(id) => {
                let slot = self.original.layout[id];
                self.copy_text(Span::new(slot.head.start(), slot.value.end()).of(self.original.text), 0);
            }
        }
        member.node()
    }

    /// Writes a key, as it was spelled if it has not changed.
    fn write_key(&mut self, Entry { key, node }: &Entry<Node>, destination: Destination) {
        let start = self.out.len();
        match self.original.key_text(key, node) {
            Some((text, true)) if Quotes::of(text).is_some() || self.can_copy_unquoted(node, destination) => {
                self.out.push_str(text);
            }
            old => self.write_string(key, node, old.map(|(text, _)| text), destination),
        }
        if self.out.len() - start > MAX_IMPLICIT_KEY_BYTES && self.syntax == Syntax::Yaml {
            self.out.insert_str(start, "? ");
            if destination.brackets.is_none() {
                self.out.push('\n');
                self.indent_to(destination.column);
            }
        }
    }

    /// Writes a node's key or string value on one line, in the quotes of its old text if that had any.
    fn write_string(&mut self, string: &str, node: &Node, old_text: Option<&str>, destination: Destination) {
        let is_in_brackets = destination.brackets.is_some();
        let is_plain = if self.unquoted.contains_all(string, node.slot) {
            strings::fits_plain_as_template(string, is_in_brackets)
        } else {
            !self.style.quotes_all_strings && strings::fits_plain(string, is_in_brackets)
        };
        let quotes = old_text.and_then(Quotes::of).unwrap_or(if is_plain { Quotes::None } else { Quotes::Double });
        strings::one_line(string, quotes, &mut self.out);
    }

    /// Whether a node's unquoted text can be copied. It cannot move into brackets, where a comma or a question mark
    /// would end it.
    fn can_copy_unquoted(&self, node: &Node, destination: Destination) -> bool {
        destination.brackets.is_none() || self.original.was_in_brackets(node)
    }

    /// The old text of a node's value, if that text still gives the same value at the destination.
    pub(super) fn reusable_text(&self, node: &Node, destination: Destination) -> Option<&'a str> {
        let (id, slot) = self.original.slot(node)?;
        let text = slot.value.of(self.original.text);
        // Only between brackets may a further line start in any column, and is a lone `?` a string.
        let needs_brackets =
            || text == "?" || [slot.gap().of(self.original.text), text].iter().any(|part| part.contains(LINE_ENDS));
        if destination.brackets.is_none() && self.original.was_in_brackets(node) && needs_brackets() {
            return None;
        }
        let has_anchor_or_alias =
            |(_, inner): (_, &Slot)| inner.notation == Notation::Alias || self.original.anchor(inner).is_some();
        let is_copyable = match slot.notation {
            Notation::Alias => return (self.value_of_alias(text) == Some(node)).then_some(text),
            Notation::Block => false,
            Notation::Flow => !self.original.layout.descendants(id).any(has_anchor_or_alias),
            // The slot of a missing value ends at its colon. That leaves out a tag, and between brackets it leaves out
            // the space without which the colon would be part of the key.
            Notation::Plain if text.is_empty() => node.is_null() && destination.brackets.is_none(),
            Notation::Plain | Notation::BlockScalar => self.can_copy_unquoted(node, destination),
            Notation::Quoted => true,
        };
        // A tag is in the gap before the value, and the gap is copied only to a slot of the same kind.
        let keeps_tag = slot.kind == destination.kind || !slot.gap().of(self.original.text).contains('!');
        (is_copyable && keeps_tag && self.original.is_unchanged(node)).then_some(text)
    }

    /// Writes what follows a key or a dash, for any value but a list or a map in block style.
    pub(super) fn write_inline(&mut self, node: &'a Node, destination: Destination) {
        let (slot, old, anchor) =
            (self.original.slot(node), self.reusable_text(node, destination), self.define_anchor(node));
        // The gap between the key and the value can be copied too, if it still has the right colon and anchor.
        let gap = slot.filter(|(_, slot)| {
            // After a key with a `?`, the colon starts a line.
            let is_explicit =
                slot.gap().of(self.original.text).split(':').next().is_some_and(|before| before.contains(LINE_ENDS));
            slot.kind == destination.kind
                && self.original.anchor(slot) == anchor
                && slot.head.end() < slot.value.end()
                && !(is_explicit && slot.kind == SlotKind::Entry)
        });
        let inner = self.take_comments(slot.map(|(id, _)| id), |comments| mem::take(&mut comments.inner));
        let text = match (old, gap) {
            (Some(_), Some((_, slot))) => Some(Span::new(slot.head.end(), slot.value.end()).of(self.original.text)),
            _ => {
                self.write_comment_lines(&inner, destination.column);
                self.write_gap(anchor, destination);
                old
            }
        };
        match text.zip(slot) {
            Some((text, (id, _))) => {
                let from = if text.contains(LINE_ENDS) { self.original.column(id) } else { destination.column };
                self.copy_text(text, destination.column.cast_signed() - from.cast_signed());
                // The copy includes the comments of all slots inside the value, so those must not be written again.
                let copied = self.original.layout.descendants(id).count();
                self.comments.slots[id.index() + 1..][..copied].fill(SlotComments::default());
            }
            None => self.write_new_value(node, destination),
        }
    }

    /// Writes a new gap between a key or a dash and its value: the colon, a space and the anchor.
    fn write_gap(&mut self, anchor: Option<&str>, destination: Destination) {
        self.out.push_str(match (destination.kind, destination.brackets) {
            (SlotKind::Entry, Some(_)) if self.style.is_compact => ":",
            (SlotKind::Entry, _) => ": ",
            (SlotKind::Item, None) => " ",
            _ => "",
        });
        self.out.extend(anchor.into_iter().flat_map(|name| ["&", name, " "]));
    }

    /// Writes a value that has no old text to copy.
    fn write_new_value(&mut self, node: &'a Node, destination: Destination) {
        match &node.value {
            Value::String(string) if destination.brackets.is_none() && strings::fits_a_block(string) => {
                self.write_comments_above(node.slot);
                strings::block_scalar(string, destination.column + self.style.map_indent.max(2), &mut self.out);
            }
            Value::String(string) => {
                let old = self.original.slot(node).map(|(_, slot)| slot.value.of(self.original.text));
                self.write_string(string, node, old, destination);
            }
            _ if node.has_children() => self.write_flow(node, destination),
            _ => self.out += &node.to_json(),
        }
    }
}
