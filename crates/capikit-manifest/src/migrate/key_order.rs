//! Puts the keys of a converted tree back into the order that the user wrote them in. Conversion writes them in the
//! order of the types' fields, which would make a needlessly large diff.

use capikit_yaml::{Node, SlotId};

/// Sorts each map in a tree by where its entries stood in the text. Returns the slot that the node itself sorts by: its
/// own, or else the first one inside it. An entry without any slot stays behind the entry that conversion wrote before
/// it.
pub(super) fn restore(node: &mut Node) -> Option<SlotId> {
    let mut first_slots: Vec<_> = node.children_mut().map(restore).collect();
    // A new block may hold values from earlier in the text, such as those of an alias. It must not jump ahead of the
    // entries that stood here, so it sorts as if it had no slot.
    if first_slots.iter().any(|first| *first > node.slot) {
        for (first, child) in first_slots.iter_mut().zip(node.children()) {
            first.take_if(|first| child.slot.is_none() && Some(*first) < node.slot);
        }
    }
    if node.is_map() && !first_slots.is_sorted() {
        let mut ranks = first_slots.iter().scan(None, |rank, first| {
            *rank = first.or(*rank);
            Some(*rank)
        });
        node.entries_mut().edit(|entries| {
            let mut ranked: Vec<_> = entries.drain(..).map(|entry| (ranks.next().flatten(), entry)).collect();
            ranked.sort_by_key(|(rank, _)| *rank);
            entries.extend(ranked.into_iter().map(|(_, entry)| entry));
        });
    }
    node.slot.or(first_slots.into_iter().flatten().min())
}
