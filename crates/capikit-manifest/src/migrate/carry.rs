//! Converting a tree, so that each value that survives keeps its slot and its place in the order.

use std::collections::{BTreeMap, HashMap};

use capikit_meta::{FieldPath, convert::Converted};

use super::{
    hold::{self, Keep, Why},
    route::{Places, Route},
    shape::Shape,
};
use crate::{NoteKind, layout::SlotId, note::Remark, placeholder, tree::Node};

/// A converted object. The paths are those of the input.
#[derive(Default)]
pub(super) struct Carried {
    pub(super) node: Node,
    pub(super) remarks: Vec<Remark>,
    /// The maps that have become lists.
    pub(super) new_lists: Vec<FieldPath>,
    /// The placeholders that do not stand for a string.
    pub(super) placeholders: Vec<FieldPath>,
}

impl Route<'_> {
    pub(super) fn convert(&self, old: &Node, keep: Keep<'_>) -> Result<Carried, Remark> {
        let (mut readable, mut remarks) = (old.clone(), Vec::new());
        let held = hold::take(&mut readable, Shape::of(self.from), &mut remarks);
        let placeholders =
            held.iter().filter(|held| held.why == Why::Placeholder).map(|held| held.path.clone()).collect();
        let Converted { object: mut new, report } = self.plain(&readable)?;
        if !self.moves() {
            return Ok(Carried { node: old.clone(), placeholders, ..Carried::default() });
        }
        remarks.extend(report.losses.iter().map(|loss| NoteKind::Loss.worded(&loss.path, loss)));
        remarks.extend(report.warnings.iter().map(|warning| NoteKind::Warning.worded(&warning.path, warning)));

        let places = self.places(&readable, &new);
        // Nulls go last, because they stay only where something else does.
        let (nulls, others): (Vec<_>, Vec<_>) = held.into_iter().partition(|held| held.why == Why::Null);
        remarks.extend(others.into_iter().chain(nulls).filter_map(|held| held.put_back(&mut new, self, &places, keep)));
        if old.get("metadata").is_none() && new.get("metadata").is_some_and(Node::is_blank) {
            new.remove("metadata");
        }
        if !keep.every_null {
            remarks.extend(self.keep_template(old, &mut new));
        }
        let new_lists = adopt(old, &mut new, &places);
        restore_order(&mut new);
        remarks.extend(vanished_placeholders(old, &new, &remarks));
        Ok(Carried { node: new, remarks, new_lists, placeholders })
    }

    /// Controllers and patches need `spec.template` to be there. Empty labels are the one thing that may stand in it
    /// and says nothing.
    fn keep_template(&self, old: &Node, new: &mut Node) -> Option<Remark> {
        let template = FieldPath::from_iter(["spec", "template"]);
        let is_emptied = old.find(template.segments()).is_some() && new.find(template.segments()).is_none();
        old.string("kind").filter(|kind| is_emptied && kind.ends_with("Template") && old.get("metadata").is_some())?;
        let labels = template.join("metadata").join("labels");
        Shape::of(self.to).at(&labels)?;
        *new.open(labels.segments()) = Node::map([]);
        Some(NoteKind::Warning.at(&template, "has no setting left and may not be empty, so it gets empty labels"))
    }
}

/// Gives each node of `new` the slot of the one that it came from. Of several, the outermost counts.
fn adopt(old: &Node, new: &mut Node, places: &Places) -> Vec<FieldPath> {
    let mut new_lists = Vec::new();
    old.walk_paths(&FieldPath::default(), &mut |path, old| {
        let Some(new) = new.find_mut(places.of(path).segments()).filter(|new| new.slot.is_none()) else { return true };
        if new == old {
            new.clone_from(old);
            return false;
        }
        new.slot = old.slot.filter(|_| old.is_collection() == new.is_collection());
        if old.is_map() && new.is_list() {
            new_lists.push(path.clone());
        }
        let is_by_name = old.is_collection() && new.is_collection() && old.is_list() != new.is_list();
        if is_by_name {
            adopt_by_name(old, new);
        }
        !is_by_name
    });
    new_lists
}

/// For a map that has become a list of `{name, value}`, or the reverse. Both an item and its value take the slot of an
/// entry: the one for the comments above it, the other for the rest.
fn adopt_by_name(old: &Node, new: &mut Node) {
    let entries = old.entries().iter().map(|entry| (entry.key.as_str(), entry.node.slot));
    let items =
        old.items().iter().filter_map(|item| Some((item.string("name")?, item.get("value").unwrap_or(item).slot)));
    let slots: HashMap<_, _> = entries.chain(items).collect();
    let slot_of = |name: Option<&str>| *slots.get(name?)?;
    if new.is_map() {
        new.entries_mut().edit(|all| all.iter_mut().for_each(|entry| entry.node.slot = slot_of(Some(&entry.key))));
        return;
    }
    for item in new.items_mut() {
        let slot = slot_of(item.string("name"));
        item.slot = slot;
        if let Some(value) = item.get_mut("value") {
            value.slot = slot;
        }
    }
}

/// Sorts each map as its entries stood in the text, and gives the first slot in the node. An entry that is new stays
/// behind the one that the conversion wrote before it.
fn restore_order(node: &mut Node) -> Option<SlotId> {
    let firsts: Vec<_> = node.children_mut().map(restore_order).collect();
    if node.is_map() && !firsts.is_sorted() {
        let mut ranks = firsts.iter().scan(None, |rank, first| {
            *rank = first.or(*rank);
            Some(*rank)
        });
        node.entries_mut().edit(|entries| {
            let mut ranked: Vec<_> = entries.drain(..).map(|entry| (ranks.next().flatten(), entry)).collect();
            ranked.sort_by_key(|(rank, _)| *rank);
            entries.extend(ranked.into_iter().map(|(_, entry)| entry));
        });
    }
    node.slot.or(firsts.into_iter().flatten().min())
}

/// Placeholders that went without being a loss, such as one for the version in a reference.
fn vanished_placeholders(old: &Node, new: &Node, remarks: &[Remark]) -> Vec<Remark> {
    fn labels(text: &str) -> impl Iterator<Item = String> {
        placeholder::find(text).map(move |range| placeholder::label(&text[range]))
    }
    fn names(node: &Node) -> impl Iterator<Item = String> {
        labels(node.as_str().unwrap_or_default())
    }

    let mut gone = BTreeMap::new();
    old.walk(&mut |node| gone.extend(names(node).map(|name| (name, None))));
    if gone.is_empty() {
        return Vec::new();
    }
    new.walk(&mut |node| names(node).for_each(|name| _ = gone.remove(&name)));
    remarks.iter().flat_map(|remark| labels(&remark.message)).for_each(|told| _ = gone.remove(&told));
    old.walk_paths(&FieldPath::default(), &mut |path, node| {
        names(node).for_each(|name| _ = gone.get_mut(&name).map(|place| place.get_or_insert_with(|| path.clone())));
        !gone.is_empty()
    });
    gone.into_iter()
        .filter_map(|(name, path)| Some(NoteKind::Warning.at(&path?, format_args!("{name} is no longer used here"))))
        .collect()
}
