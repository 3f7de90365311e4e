//! Keeps anchors, aliases and merge keys for as long as they give the wanted value.
//!
//! The tree has them all resolved. So the writer remembers the value that it has written under each anchor, and keeps
//! an alias only if that value equals the node. Otherwise the value is written out.

use super::writer::{Member, Writer};
use crate::{
    layout::{Notation, Slot, SlotId, SlotKind},
    map::Entry,
    tree::Node,
};

impl<'a> Writer<'a> {
    /// The members to write for a list or a map. Entries that the map's `<<` still supplies are left out.
    pub(super) fn members(&self, node: &'a Node) -> Vec<Member<'a>> {
        let items = node.items().iter().map(Member::Item);
        let Some((merge, supplied)) = self.reusable_merge_key(node) else {
            return items.chain(node.entries().iter().map(Member::Entry)).collect();
        };
        let is_own = |entry: &&Entry<Node>| {
            self.original.layout.get(entry.node.slot).is_some_and(|slot| slot.parent == node.slot)
                || supplied.iter().find_map(|map| map.get(&entry.key)) != Some(&entry.node)
        };
        [Member::Merge(merge)].into_iter().chain(node.entries().iter().filter(is_own).map(Member::Entry)).collect()
    }

    /// The slot of a map's `<<` and the maps that it names now. `None` if it has none, or it would add a key that the
    /// map must not have.
    fn reusable_merge_key(&self, node: &Node) -> Option<(SlotId, Vec<&'a Node>)> {
        let (id, _) = self.original.slot(node).filter(|_| node.is_map() && !self.anchors.is_empty())?;
        let is_merge =
            |slot: &Slot| slot.parent == Some(id) && slot.kind == SlotKind::Merge && slot.notation != Notation::Block;
        let (merge, slot) = self.original.layout.descendants(id).find(|(_, slot)| is_merge(slot))?;
        let names = slot.value.of(self.original.text).trim_matches(['[', ']']).split(',');
        let maps: Vec<_> = names.map(|name| self.value_of_alias(name.trim())).collect::<Option<_>>()?;
        let fits = |map: &&Node| map.is_map() && map.entries().iter().all(|entry| node.get(&entry.key).is_some());
        maps.iter().all(fits).then_some((merge, maps))
    }

    /// The value that an alias such as `*name` has at this point of the output.
    pub(super) fn value_of_alias(&self, alias: &str) -> Option<&'a Node> {
        self.anchors.get(alias.strip_prefix('*')?).map(|&(_, node)| node)
    }

    /// Records the anchor that a node had, and returns its name for writing. `None` if it had none, or the anchor has
    /// been written already for another node with the same slot.
    pub(super) fn define_anchor(&mut self, node: &'a Node) -> Option<&'a str> {
        let (id, slot) = self.original.slot(node)?;
        let name =
            self.original.anchor(slot).filter(|name| self.anchors.get(name).is_none_or(|(from, _)| *from != id))?;
        self.anchors.insert(name, (id, node));
        Some(name)
    }
}
