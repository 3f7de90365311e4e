//! Keys, and the values that follow them on their line: copied where they are unchanged, and otherwise written anew.

use std::mem;

use super::{
    scalar::{self, Quotes},
    trivia::Trivia,
    writer::{Member, Place, Writer},
};
use crate::{
    Format,
    layout::{Form, LINE_ENDS, Role, Slot, Span},
    tree::{Entry, Node, Value},
};

/// YAML allows 1024 characters for a key that is not announced by `?`.
const MAX_IMPLICIT_KEY_BYTES: usize = 1000;

impl<'a> Writer<'a> {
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
            Some((text, true)) if Quotes::of(text).is_some() || self.can_copy_unquoted(node, place) => {
                self.out.push_str(text);
            }
            old => self.one_line(key, node, old.map(|(text, _)| text), place),
        }
        if self.out.len() - start > MAX_IMPLICIT_KEY_BYTES && self.format == Format::Yaml {
            self.out.insert_str(start, "? ");
            if place.brackets.is_none() {
                self.out.push('\n');
                self.indent(place.column);
            }
        }
    }

    /// Writes a node's key or value on one line, in the quotes of its old text if that had any.
    fn one_line(&mut self, string: &str, node: &Node, old_text: Option<&str>, place: Place) {
        let is_in_brackets = place.brackets.is_some();
        let is_plain = if self.unquoted.cover(string, node.slot) {
            scalar::fits_plain_as_template(string, is_in_brackets)
        } else {
            !self.style.is_quoted && scalar::fits_plain(string, is_in_brackets)
        };
        let quotes = old_text.and_then(Quotes::of).unwrap_or(if is_plain { Quotes::None } else { Quotes::Double });
        scalar::one_line(string, quotes, &mut self.out);
    }

    /// Text without quotes cannot be copied into brackets, where a comma or a question mark would end it.
    fn can_copy_unquoted(&self, node: &Node, place: Place) -> bool {
        place.brackets.is_none() || self.source.was_in_brackets(node)
    }

    /// The text of a node, if it has one that means the same here.
    pub(super) fn old_text(&self, node: &Node, place: Place) -> Option<&'a str> {
        let (id, slot) = self.source.slot(node)?;
        let text = slot.value.of(self.source.text);
        let is_linked = |(_, inner): (_, &Slot)| inner.form == Form::Alias || self.source.anchor(inner).is_some();
        let holds = match slot.form {
            Form::Alias => return (self.aliased(text) == Some(node)).then_some(text),
            Form::Block => false,
            Form::Flow => !self.source.layout.inside(id).any(is_linked),
            Form::Plain | Form::Lines => self.can_copy_unquoted(node, place),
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
            // After a key with a `?`, the colon starts a line.
            let is_explicit =
                slot.gap().of(self.source.text).split(':').next().is_some_and(|before| before.contains(LINE_ENDS));
            slot.role == place.role
                && self.source.anchor(slot) == anchor
                && slot.head.end() < slot.value.end()
                && !(is_explicit && slot.role == Role::Entry)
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
                self.one_line(string, node, old, place);
            }
            _ if node.has_children() => self.flow(node, place),
            _ => self.out += &super::json(node),
        }
    }
}
