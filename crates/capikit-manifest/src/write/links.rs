//! Anchors, aliases and merge keys. Each stays for as long as it gives the value that is wanted.

use super::writer::{Member, Writer};
use crate::{
    layout::{Form, Role, Slot, SlotId},
    tree::{Entry, Node},
};

impl<'a> Writer<'a> {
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

    pub(super) fn aliased(&self, alias: &str) -> Option<&'a Node> {
        self.anchors.get(alias.strip_prefix('*')?).map(|&(_, node)| node)
    }

    /// The anchor of a node, the first time that it is written.
    pub(super) fn define_anchor(&mut self, node: &'a Node) -> Option<&'a str> {
        let (id, slot) = self.source.slot(node)?;
        let name =
            self.source.anchor(slot).filter(|name| self.anchors.get(name).is_none_or(|(from, _)| *from != id))?;
        self.anchors.insert(name, (id, node));
        Some(name)
    }
}
