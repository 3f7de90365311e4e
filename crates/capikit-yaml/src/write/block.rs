//! Writes a document's root, and lists and maps in block style, which nest by indentation.

use std::mem;

use super::writer::{Destination, Member, Writer};
use crate::{
    layout::{Notation, SlotId, SlotKind},
    tree::Node,
};

impl<'a> Writer<'a> {
    /// Writes a tree as one document, and returns all output so far.
    pub(super) fn write_document(&mut self, root: &'a Node) -> String {
        self.anchors.clear();
        self.write_root(root);
        mem::take(&mut self.out)
    }

    fn write_root(&mut self, root: &'a Node) {
        let starts_on_own_line =
            root.slot.and_then(|id| self.original.first_member(id)).is_some_and(|(_, below)| below);
        let column = root.slot.filter(|_| starts_on_own_line).map_or(0, |id| self.original.column(id));
        let destination = Destination { kind: SlotKind::Root, column, brackets: None };
        if self.is_block(root, destination) {
            let first = self.original.first_member(SlotId::ROOT).filter(|_| root.slot == Some(SlotId::ROOT));
            self.write_block(root, first.map_or(0, |(first, _)| self.original.column(first)));
        } else {
            self.write_inline(root, destination);
            self.end_line(root.slot, 0);
        }
    }

    /// Whether a node is written in block style. A list or map that had brackets keeps them, unless it was empty.
    fn is_block(&self, node: &Node, destination: Destination) -> bool {
        let had_brackets = match self.original.slot(node) {
            Some((id, slot)) => slot.notation == Notation::Flow && self.original.first_member(id).is_some(),
            None => destination.kind == SlotKind::Root && self.style.quotes_all_strings,
        };
        node.has_children() && !had_brackets && self.reusable_text(node, destination).is_none()
    }

    /// Writes the members of a list or a map, each on a new line and with its key or dash in `column`.
    fn write_block(&mut self, node: &'a Node, column: usize) {
        for member in self.members(node) {
            let destination = Destination { kind: member.kind(), column, brackets: None };
            self.write_leading_comments(member, column);
            self.indent_to(column);
            self.out.push_str(if let Member::Item(_) = member { "-" } else { "" });
            match self.write_head(member, destination) {
                Some(value) if self.is_block(value, destination) => self.write_nested_block(value, destination),
                value => {
                    value.inspect(|value| self.write_inline(value, destination));
                    self.end_line(self.line_owner(member), column);
                }
            }
        }
    }

    /// Writes a list or a map below its key, or after its dash. It is indented as it was before, or else as is usual in
    /// the document.
    fn write_nested_block(&mut self, node: &'a Node, Destination { kind, column, .. }: Destination) {
        let slot = self.original.slot(node);
        let old_block =
            slot.filter(|(_, slot)| slot.kind == kind && slot.notation == Notation::Block).map(|(id, _)| id);
        let step = old_block.and_then(|id| self.original.member_indent(id, node.is_list())).unwrap_or(match kind {
            SlotKind::Item => self.style.item_indent,
            _ if node.is_list() => self.style.list_indent,
            _ => self.style.map_indent,
        });
        let anchor = self.define_anchor(node);
        self.out.push_str(if kind == SlotKind::Entry { ":" } else { "" });
        self.out.extend(anchor.into_iter().flat_map(|name| [" &", name]));

        let began_below = old_block.and_then(|id| self.original.first_member(id)).is_some_and(|(_, below)| below);
        if kind == SlotKind::Entry || anchor.is_some() || began_below {
            self.end_line(slot.map(|(id, _)| id), column);
        }
        self.write_block(node, column + step);
    }
}
