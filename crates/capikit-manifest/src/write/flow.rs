//! Lists and maps in brackets, as YAML may have them and JSON must.

use super::writer::{Brackets, Place, Writer};
use crate::{layout::Form, tree::Node};

impl<'a> Writer<'a> {
    pub(super) fn flow(&mut self, node: &'a Node, outer: Place) {
        let old = self.source.slot(node).filter(|(_, slot)| slot.form == Form::Flow);
        let first = old.and_then(|(id, _)| self.source.first_inside(id));
        let brackets = match first {
            Some((_, true)) => Brackets::LineEach,
            Some((_, false)) => Brackets::OneLine,
            None => outer.brackets.unwrap_or(if self.style.is_tight { Brackets::OneLine } else { Brackets::LineEach }),
        };
        let is_padded = first.and(old).is_some_and(|(_, slot)| slot.value.of(self.source.text).get(1..2) == Some(" "));
        let (padding, comma) = (if is_padded { " " } else { "" }, if self.style.is_tight { "," } else { ", " });
        let [open, close] = if node.is_list() { ["[", "]"] } else { ["{", "}"] };

        let members = self.members(node);
        let column = outer.column + if brackets == Brackets::LineEach { self.style.map_step } else { 0 };
        self.out.extend([open, if brackets == Brackets::LineEach { "\n" } else { padding }]);
        for (index, &member) in members.iter().enumerate() {
            let place = Place { role: member.role(), column, brackets: Some(brackets) };
            let is_last = index + 1 == members.len();
            if brackets == Brackets::LineEach {
                self.leading(member, column);
                self.indent(column);
            }
            self.head(member, place).inspect(|value| self.inline(value, place));
            if brackets == Brackets::LineEach {
                self.out.push_str(if is_last { "" } else { "," });
                self.end_line(self.line_owner(member), column);
            } else {
                self.hoist(member.slot());
                self.out.push_str(if is_last { padding } else { comma });
            }
        }
        if brackets == Brackets::LineEach {
            self.indent(outer.column);
        }
        self.out.push_str(close);
    }
}
