//! Writes lists and maps in flow style, between brackets, as YAML may have them and JSON must.

use super::writer::{Destination, FlowLayout, Writer};
use crate::{layout::Notation, tree::Node};

impl<'a> Writer<'a> {
    /// Writes a list or a map that is not empty. One that had brackets keeps its line breaks and its padding, and a new
    /// one follows the brackets around it.
    pub(super) fn write_flow(&mut self, node: &'a Node, outer: Destination) {
        let old = self.original.slot(node).filter(|(_, slot)| slot.notation == Notation::Flow);
        let first = old.and_then(|(id, _)| self.original.first_member(id));
        let brackets = match first {
            Some((_, true)) => FlowLayout::LinePerMember,
            Some((_, false)) => FlowLayout::OneLine,
            None => outer.brackets.unwrap_or(if self.style.is_compact {
                FlowLayout::OneLine
            } else {
                FlowLayout::LinePerMember
            }),
        };
        let is_padded =
            first.and(old).is_some_and(|(_, slot)| slot.value.of(self.original.text).get(1..2) == Some(" "));
        let (padding, comma) = (if is_padded { " " } else { "" }, if self.style.is_compact { "," } else { ", " });
        let [open, close] = if node.is_list() { ["[", "]"] } else { ["{", "}"] };

        let members = self.members(node);
        let column = outer.column + if brackets == FlowLayout::LinePerMember { self.style.map_indent } else { 0 };
        self.out.extend([open, if brackets == FlowLayout::LinePerMember { "\n" } else { padding }]);
        for (index, &member) in members.iter().enumerate() {
            let destination = Destination { kind: member.kind(), column, brackets: Some(brackets) };
            let is_last = index + 1 == members.len();
            if brackets == FlowLayout::LinePerMember {
                self.write_leading_comments(member, column);
                self.indent_to(column);
            }
            self.write_head(member, destination).inspect(|value| self.write_inline(value, destination));
            if brackets == FlowLayout::LinePerMember {
                self.out.push_str(if is_last { "" } else { "," });
                self.end_line(self.line_owner(member), column);
            } else {
                self.write_comments_above(member.slot());
                self.out.push_str(if is_last { padding } else { comma });
            }
        }
        if brackets == FlowLayout::LinePerMember {
            self.indent_to(outer.column);
        }
        self.out.push_str(close);
    }
}
