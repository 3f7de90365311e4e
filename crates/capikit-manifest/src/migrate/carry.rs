//! Converting a tree, so that each value that survives keeps its slot and its place in the order.

use std::collections::BTreeMap;

use capikit_meta::{FieldPath, convert::Converted};

use super::{
    adopt,
    hold::{self, Keep, Why},
    overlay,
    route::Route,
    shape::Shape,
};
use crate::{NoteKind, note::Remark, placeholder, tree::Node};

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
        if keep.is_patch {
            overlay::unset_dropped(&readable, &mut new, Shape::of(self.to), &places);
        } else {
            remarks.extend(self.keep_template(old, &mut new));
        }
        let new_lists = adopt::slots(old, &mut new, self, &places, &report.losses);
        if keep.is_patch {
            overlay::drop_invented(&mut new, Shape::of(self.to));
        }
        adopt::restore_order(&mut new);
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
