//! Adds patches that create the maps and lists which translated patches write into.
//!
//! A JSON patch fails if the parent of its path is missing. That happens after conversion, which drops empty maps and
//! lists and adds new levels. The parents cannot be put into the template, whose schema refuses empty ones, so a patch
//! must create them:
//!
//! ```text
//! - {op: add, path: .../kubeletExtraArgs, value: []}       <- added here
//! - {op: add, path: .../kubeletExtraArgs/-, value: {name: max-pods, value: "110"}}
//! ```
//!
//! Creating a parent must happen only if something is put into it, and never after that, which would wipe it out. So a
//! parent that only one operation needs is created right before that operation. A parent that several may need is
//! created by a new patch before all of them, which is enabled when any of them is.

use std::{cmp::Reverse, collections::BTreeMap};

use capikit_meta::{FieldPath, Segment};
use capikit_yaml::Node;

use super::{
    enabled_if,
    history::{Enabled, History, RecordedOperation},
    operation::add_operation,
};
use crate::note::{FieldNote, NoteKind};

/// A map or a list that the template of one use lacks, from some patch on.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct MissingParent {
    /// The index of the template use.
    use_index: usize,
    /// The index of the first patch for which it is missing: the one after the last patch that certainly overwrites it.
    first_patch: usize,
    path: FieldPath,
}

/// Which operations need a [`MissingParent`], and with which content.
#[derive(Default)]
struct Demand {
    /// The indexes in the history of the operations that write into the parent: the first one under each `enabledIf`.
    records: Vec<usize>,
    /// Whether a conditional patch may have created the parent before one of those operations. Creating it there could
    /// wipe out what that patch wrote.
    may_exist: bool,
    /// The value to create the parent with.
    value: Node,
}

/// Where a new patch is inserted, and when it is enabled. In this type's order, a patch that runs whenever another does
/// comes before that other one.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct NewPatch<'a> {
    first_patch: usize,
    /// The `enabledIf`s of which any enables the patch, with their number in front for sorting. `None` if it always
    /// runs.
    conditions: Option<(Reverse<usize>, Vec<&'a str>)>,
}

/// Some parents to create, each with its value.
type Parents<'a> = BTreeMap<&'a FieldPath, &'a Node>;

/// Where each missing parent is created.
#[derive(Default)]
struct Placement<'a> {
    /// Right before an operation, by that operation's index in the history.
    inline: BTreeMap<usize, Parents<'a>>,
    /// In new patches, by patch and by the index of the template use.
    new_patches: BTreeMap<NewPatch<'a>, BTreeMap<usize, Parents<'a>>>,
}

/// Adds the operations and patches to `class` that create all missing parents.
pub(super) fn create_missing(history: &History<'_>, class: &mut Node, notes: &mut Vec<FieldNote>) {
    let missing = find_missing(history);
    place(&missing, history).insert_into(class, history, notes);
}

/// Decides for each missing parent whether it is created right before an operation, or by a new patch.
fn place<'a>(missing: &'a BTreeMap<MissingParent, Demand>, history: &History<'a>) -> Placement<'a> {
    let mut placement = Placement::default();
    let mut in_new_patches: Vec<&MissingParent> = Vec::new();
    // Children are decided first: if a new patch creates a child, creating its parent later would wipe it out.
    for (parent, demand) in missing.iter().rev() {
        let first = demand.records[0];
        let is_only_for_first = |use_index: &usize| {
            missing
                .get(&MissingParent { use_index: *use_index, ..parent.clone() })
                .is_some_and(|demand| demand.records == [first] && !demand.may_exist)
        };
        let has_child_in_new_patch = in_new_patches.iter().any(|child| {
            (child.use_index, child.first_patch) == (parent.use_index, parent.first_patch)
                && child.path.starts_with(&parent.path)
        });
        if history.records[first].uses.iter().all(is_only_for_first) && !has_child_in_new_patch {
            placement.inline.entry(first).or_default().insert(&parent.path, &demand.value);
            continue;
        }
        let conditions: Option<Vec<_>> =
            demand.records.iter().map(|&record| history.records[record].definition.enabled_if).collect();
        let new_patch = NewPatch {
            first_patch: parent.first_patch,
            conditions: conditions.map(|list| (Reverse(list.len()), list)),
        };
        let uses = placement.new_patches.entry(new_patch).or_default();
        uses.entry(parent.use_index).or_default().insert(&parent.path, &demand.value);
        in_new_patches.push(parent);
    }

    placement
}

impl Placement<'_> {
    /// Writes the new operations and the new patches into the class.
    fn insert_into(&self, class: &mut Node, history: &History<'_>, notes: &mut Vec<FieldNote>) {
        // Inserting from the back keeps the indexes of the earlier places valid.
        for (record, parents) in self.inline.iter().rev() {
            let record = &history.records[*record];
            let operations = class.find_or_create(record.definition.operations_path().segments()).items_mut();
            operations.splice(record.position..record.position, add_operations(parents));
        }
        for (number, (new_patch, uses)) in self.new_patches.iter().enumerate().rev() {
            let patches = class.entry("spec").entry("patches").items_mut();
            let is_free = |name: &String| patches.iter().all(|patch| patch.string("name") != Some(name));
            let name =
                (number + 1..).map(|number| format!("create-parents-{number}")).find(is_free).unwrap_or_default();
            let mut patch =
                Node::map([("name", name.as_str().into()), ("description", "Makes what later patches add to.".into())]);
            match new_patch.conditions.as_ref().map(|(_, conditions)| enabled_if::any(conditions)) {
                Some(Some(any)) => patch.set_string("enabledIf", &any),
                Some(None) => {
                    let advice = "makes empty lists, which are refused if no later patch adds to them; \
                        give it an `enabledIf` that holds when one does";
                    notes.push(
                        NoteKind::Todo.at(
                            &FieldPath::from_iter(["spec", "patches"]),
                            format_args!("the new patch {name} {advice}"),
                        ),
                    );
                }
                None => {}
            }
            *patch.entry("definitions") = Node::list(uses.iter().map(|(&use_index, parents)| {
                Node::map([
                    ("selector", history.uses[use_index].selector()),
                    ("jsonPatches", Node::list(add_operations(parents))),
                ])
            }));
            patches.insert(new_patch.first_patch, patch);
        }
    }
}

/// Replays each translated operation, and collects the parents that it would not find.
fn find_missing(history: &History<'_>) -> BTreeMap<MissingParent, Demand> {
    let mut missing = BTreeMap::<MissingParent, Demand>::new();
    let records = history.records.iter().enumerate().filter(|(_, record)| !record.is_untranslated);
    for ((index, record), &use_index) in records.flat_map(|entry| std::iter::repeat(entry).zip(&entry.1.uses)) {
        let [Some(mut certain), Some(possible)] =
            [Enabled::Certain, Enabled::All].map(|enabled| history.new_template_before(record, use_index, enabled))
        else {
            continue;
        };
        for change in record.effect.new.iter().filter(|change| change.value.is_some()) {
            let steps = change.path.segments();
            // A missing list item was missing before conversion too, and no patch may create `spec` itself.
            let ends = (2..steps.len()).take_while(|&end| matches!(steps[end - 1], Segment::Key(_)));
            for end in ends.filter(|&end| certain.find(&steps[..end]).is_none_or(Node::is_null)) {
                let path = FieldPath::default().join_all(&steps[..end]);
                let earlier = history.before(record, use_index, Enabled::Certain);
                let reset = earlier
                    .filter(|earlier| earlier.effect.new.iter().any(|change| path.starts_with(&change.path)))
                    .last();
                let first_patch = reset.map_or(0, |reset| reset.definition.patch + 1);
                let value = match steps[end] {
                    Segment::Index(_) => Node::list([]),
                    Segment::Key(_) => initial_map(record, &path),
                };
                let demand = missing
                    .entry(MissingParent { use_index, first_patch, path })
                    .or_insert(Demand { value, ..Demand::default() });
                demand.records.push(index);
                demand.may_exist |= possible.find(&steps[..end]).is_some_and(|parent| !parent.is_null());
            }
            change.apply(&mut certain);
        }
    }
    missing
}

/// The value for a new map. It is empty, except for what conversion gives every such map, like the type of a rollout
/// strategy.
fn initial_map(record: &RecordedOperation<'_>, path: &FieldPath) -> Node {
    let converted = record
        .effect
        .old
        .as_ref()
        .map(|old| record.definition.converter.convert_empty_probe(&old.path))
        .unwrap_or_default();
    let entries = converted.find(path.segments()).map_or(&[][..], Node::entries).iter();
    let invented = entries.filter(|entry| !entry.node.is_collection() && !entry.node.is_blank());
    Node::map(invented.map(|entry| (&*entry.key, entry.node.clone())))
}

/// One `add` operation for each outermost parent, with the inner parents inside its value.
fn add_operations(parents: &Parents<'_>) -> Vec<Node> {
    let mut all = Node::default();
    for (path, &value) in parents {
        *all.find_or_create(path.segments()) = value.clone();
    }
    let paths = || parents.keys().copied();
    let outermost = paths().filter(|path| !paths().any(|other| other != *path && path.starts_with(other)));
    outermost.filter_map(|path| Some(add_operation(path, all.find(path.segments())?.clone()))).collect()
}
