//! Finds new owners for the comments of slots that the changed tree no longer uses, so that dropping a field never
//! drops a comment.
//!
//! Such comments go above the next slot that is in use. If their block ends before that slot, they go below the block's
//! last value instead, so that they stay in the block:
//!
//! ```text
//! a:                          a:
//!   kept: 1                     kept: 1
//!   dropped: 2 # why    ->      # why
//! b: 3                        b: 3
//! ```

use std::mem;

use super::{
    comments::{CommentLine, Comments},
    original::Original,
};
use crate::{
    layout::{Layout, Notation, SlotId, SlotKind},
    tree::Node,
};

/// Moves the comments of each slot that no node of `roots` has to a slot that is in use.
pub(super) fn reassign(comments: &mut Comments<'_>, original: &Original<'_>, roots: &[Node]) {
    let layout = original.layout;
    let is_used = used_slots(layout, roots);
    let is_in_block =
        |id: &SlotId| layout.get(layout[*id].parent).is_some_and(|parent| parent.notation == Notation::Block);

    // The lines that wait for an owner, and the column of the slot that the first of them came from.
    let (mut orphans, mut column) = (Vec::new(), 0);
    // The last slot in use, if it is a value that comment lines can follow.
    let mut last_value = None;
    // The final `None` stands for the end of the document.
    for next in layout.iter().map(|(id, _)| Some(id)).chain([None]) {
        if let Some(unused) = next.filter(|id| !is_used[id.index()]) {
            let lines = comments.slots[unused.index()].take_all();
            column = if orphans.is_empty() && !lines.is_empty() { original.column(unused) } else { column };
            orphans.extend(lines);
            continue;
        }
        orphans.dedup_by(|a, b| a.is_blank() && b.is_blank());
        let ends_block = !orphans.is_empty() && next.is_none_or(|next| original.column(next) < column);
        match (last_value.filter(|_| ends_block), next) {
            (Some(last), _) => {
                let indent = (column.cast_signed() - original.column(last).cast_signed()).min(0);
                let lines = orphans.drain(..).filter(|line| !line.is_blank());
                let moved = lines.map(|line| CommentLine { indent: line.indent.and(Some(indent)), ..line });
                comments.slots[last.index()].below.extend(moved);
            }
            (None, Some(next)) => {
                let owner = &mut comments.slots[next.index()];
                orphans.pop_if(|last| last.is_blank() && owner.above.first().is_some_and(CommentLine::is_blank));
                owner.orphaned = mem::take(&mut orphans);
            }
            (None, None) => drop(comments.epilogue.splice(..0, orphans.drain(..))),
        }
        if let Some(id) = next.filter(is_in_block) {
            last_value = (layout[id].notation != Notation::Block).then_some(id);
        }
    }
}

/// For each slot, whether a node of `roots` has it. A merge key has no node and may still be written, so it counts as
/// used.
fn used_slots(layout: &Layout, roots: &[Node]) -> Vec<bool> {
    let mut is_used: Vec<_> = layout.iter().map(|(_, slot)| slot.kind == SlotKind::Merge).collect();
    for root in roots {
        root.walk(&mut |node| {
            if let Some(used) = node.slot.and_then(|slot| is_used.get_mut(slot.index())) {
                *used = true;
            }
        });
    }
    is_used
}
