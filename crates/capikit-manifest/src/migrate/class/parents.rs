//! The blocks and lists that patches write into. Conversion prunes empty ones, and adds new levels.
//!
//! They cannot stay in the template, which may not have an empty one, so a patch makes them. It must run only when
//! something is put into them, and never after that. One that a single patch needs is made right there. One that
//! several may need is made by a patch of its own before them, which is enabled when any of them is.

use std::{cmp::Reverse, collections::BTreeMap};

use capikit_meta::{FieldPath, Segment};

use super::{
    condition,
    history::{Enabled, History, Record, apply},
    operation::addition,
};
use crate::{NoteKind, note::Remark, tree::Node};

/// A block or a list that a user's template lacks, from some patch on.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Parent {
    user: usize,
    /// The first patch after the last one that certainly overwrites it.
    since: usize,
    path: FieldPath,
}

#[derive(Default)]
struct Need {
    /// The first record under each condition that writes into it.
    records: Vec<usize>,
    /// Whether a patch that may or may not run has made it before one of those.
    is_contested: bool,
    /// What it starts as.
    value: Node,
}

/// When a patch of its own runs. They sort so that one which runs whenever another does comes before it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Occasion<'a> {
    since: usize,
    /// `None` for always.
    conditions: Option<(Reverse<usize>, Vec<&'a str>)>,
}

pub(super) fn provide(history: &History<'_>, class: &mut Node, remarks: &mut Vec<Remark>) {
    let needs = needs(history);
    let mut inline = BTreeMap::<usize, BTreeMap<_, _>>::new();
    let mut shared = BTreeMap::<Occasion<'_>, BTreeMap<usize, BTreeMap<_, _>>>::new();
    let mut made_early: Vec<&Parent> = Vec::new();
    // Children come first, because making their parent later would wipe them out.
    for (parent, need) in needs.iter().rev() {
        let first = need.records[0];
        let is_only_for_first = |user: &usize| {
            needs
                .get(&Parent { user: *user, ..parent.clone() })
                .is_some_and(|need| need.records == [first] && !need.is_contested)
        };
        let has_early_child = made_early.iter().any(|child| {
            (child.user, child.since) == (parent.user, parent.since) && child.path.starts_with(&parent.path)
        });
        if history.records[first].users.iter().all(is_only_for_first) && !has_early_child {
            inline.entry(first).or_default().insert(&parent.path, &need.value);
            continue;
        }
        let conditions: Option<Vec<_>> =
            need.records.iter().map(|&record| history.records[record].definition.condition).collect();
        let occasion = Occasion { since: parent.since, conditions: conditions.map(|list| (Reverse(list.len()), list)) };
        shared.entry(occasion).or_default().entry(parent.user).or_default().insert(&parent.path, &need.value);
        made_early.push(parent);
    }

    // From the back, so that the places of those before still hold.
    for (record, parents) in inline.iter().rev() {
        let record = &history.records[*record];
        let operations = class.open(record.definition.operations().segments()).items_mut();
        operations.splice(record.position..record.position, additions(parents));
    }
    for (number, (occasion, users)) in shared.iter().enumerate().rev() {
        let patches = class.entry("spec").entry("patches").items_mut();
        let is_free = |name: &String| patches.iter().all(|patch| patch.string("name") != Some(name));
        let name = (number + 1..).map(|number| format!("create-parents-{number}")).find(is_free).unwrap_or_default();
        let mut patch =
            Node::map([("name", name.as_str().into()), ("description", "Makes what later patches add to.".into())]);
        match occasion.conditions.as_ref().map(|(_, conditions)| condition::any(conditions)) {
            Some(Some(any)) => patch.set_string("enabledIf", &any),
            Some(None) => {
                let advice = "makes empty lists, which are refused if no later patch adds to them; give it an `enabledIf` that holds when one does";
                remarks.push(
                    NoteKind::Todo
                        .at(&FieldPath::from_iter(["spec", "patches"]), format_args!("the new patch {name} {advice}")),
                );
            }
            None => {}
        }
        *patch.entry("definitions") = Node::list(users.iter().map(|(&user, parents)| {
            Node::map([("selector", history.users[user].selector()), ("jsonPatches", Node::list(additions(parents)))])
        }));
        patches.insert(occasion.since, patch);
    }
}

fn needs(history: &History<'_>) -> BTreeMap<Parent, Need> {
    let mut needs = BTreeMap::<Parent, Need>::new();
    let records = history.records.iter().enumerate().filter(|(_, record)| !record.is_left);
    for ((index, record), &user) in records.flat_map(|entry| std::iter::repeat(entry).zip(&entry.1.users)) {
        let [Some(mut certain), Some(possible)] =
            [Enabled::Certain, Enabled::All].map(|enabled| history.new_state(record, user, enabled))
        else {
            continue;
        };
        for change in record.effect.new.iter().filter(|change| change.value.is_some()) {
            let steps = change.path.segments();
            // An item that is not there was not there before either, and no patch may make `spec` itself.
            let ends = (2..steps.len()).take_while(|&end| matches!(steps[end - 1], Segment::Key(_)));
            for end in ends.filter(|&end| certain.find(&steps[..end]).is_none_or(Node::is_null)) {
                let path = FieldPath::default().join_all(&steps[..end]);
                let earlier = history.before(record, user, Enabled::Certain);
                let reset = earlier
                    .filter(|earlier| earlier.effect.new.iter().any(|change| path.starts_with(&change.path)))
                    .last();
                let since = reset.map_or(0, |reset| reset.definition.patch + 1);
                let value = match steps[end] {
                    Segment::Index(_) => Node::list([]),
                    Segment::Key(_) => new_block(record, &path),
                };
                let need = needs.entry(Parent { user, since, path }).or_insert(Need { value, ..Need::default() });
                need.records.push(index);
                need.is_contested |= possible.find(&steps[..end]).is_some_and(|parent| !parent.is_null());
            }
            apply(change, &mut certain);
        }
    }
    needs
}

/// An empty block, but for what conversion gives every such block, like the type of a rollout strategy.
fn new_block(record: &Record<'_>, path: &FieldPath) -> Node {
    let converted =
        record.effect.old.as_ref().map(|old| record.definition.route.without(&old.path)).unwrap_or_default();
    let entries = converted.find(path.segments()).map_or(&[][..], Node::entries).iter();
    let invented = entries.filter(|entry| !entry.node.is_collection() && !entry.node.is_blank());
    Node::map(invented.map(|entry| (&*entry.key, entry.node.clone())))
}

/// One operation for each outermost parent, with the others inside its value.
fn additions(parents: &BTreeMap<&FieldPath, &Node>) -> Vec<Node> {
    let mut all = Node::default();
    for (path, &value) in parents {
        *all.open(path.segments()) = value.clone();
    }
    let paths = || parents.keys().copied();
    let outermost = paths().filter(|path| !paths().any(|other| other != *path && path.starts_with(other)));
    outermost.filter_map(|path| Some(addition(path, all.find(path.segments())?.clone()))).collect()
}
