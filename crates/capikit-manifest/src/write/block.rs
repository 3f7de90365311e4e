//! Lists and maps by indentation.

use super::writer::{Member, Place, Writer};
use crate::{
    layout::{Form, Role, SlotId},
    tree::Node,
};

impl<'a> Writer<'a> {
    pub(super) fn root(&mut self, root: &'a Node) {
        let is_laid_out = root.slot.and_then(|id| self.source.first_inside(id)).is_some_and(|(_, below)| below);
        let column = root.slot.filter(|_| is_laid_out).map_or(0, |id| self.source.column(id));
        let place = Place { role: Role::Root, column, brackets: None };
        if self.is_block(root, place) {
            let first = self.source.first_inside(SlotId::ROOT).filter(|_| root.slot == Some(SlotId::ROOT));
            self.block(root, first.map_or(0, |(first, _)| self.source.column(first)));
        } else {
            self.inline(root, place);
            self.end_line(root.slot, 0);
        }
    }

    fn is_block(&self, node: &Node, place: Place) -> bool {
        let had_brackets = match self.source.slot(node) {
            Some((id, slot)) => slot.form == Form::Flow && self.source.first_inside(id).is_some(),
            None => place.role == Role::Root && self.style.is_quoted,
        };
        node.has_children() && !had_brackets && self.old_text(node, place).is_none()
    }

    fn block(&mut self, node: &'a Node, column: usize) {
        for member in self.members(node) {
            let place = Place { role: member.role(), column, brackets: None };
            self.leading(member, column);
            self.indent(column);
            self.out.push_str(if let Member::Item(_) = member { "-" } else { "" });
            match self.head(member, place) {
                Some(value) if self.is_block(value, place) => self.nested(value, place),
                value => {
                    value.inspect(|value| self.inline(value, place));
                    self.end_line(self.line_owner(member), column);
                }
            }
        }
    }

    /// A block below a key, or after a dash.
    fn nested(&mut self, node: &'a Node, Place { role, column, .. }: Place) {
        let slot = self.source.slot(node);
        let alike = slot.filter(|(_, slot)| slot.role == role && slot.form == Form::Block).map(|(id, _)| id);
        let step = alike.and_then(|id| self.source.step(id, node.is_list())).unwrap_or(match role {
            Role::Item => self.style.item_step,
            _ if node.is_list() => self.style.list_step,
            _ => self.style.map_step,
        });
        let anchor = self.define_anchor(node);
        self.out.push_str(if role == Role::Entry { ":" } else { "" });
        self.out.extend(anchor.into_iter().flat_map(|name| [" &", name]));

        let began_below = alike.and_then(|id| self.source.first_inside(id)).is_some_and(|(_, below)| below);
        if role == Role::Entry || anchor.is_some() || began_below {
            self.end_line(slot.map(|(id, _)| id), column);
        }
        self.block(node, column + step);
    }
}
