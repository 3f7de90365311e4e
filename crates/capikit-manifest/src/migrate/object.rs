//! Converts the tree of one object, so that each value that survives keeps its comments and its place in the order.
//!
//! Typed conversion works on plain data, and knows nothing of placeholders, unknown fields or slots. So it is wrapped:
//!
//! 1. `removal` takes out what the types would refuse or drop.
//! 2. The scheme converts the rest.
//! 3. `reinsertion` puts the removed fields into the result, at their new paths.
//! 4. `slots` gives each new node the slot of the node that it came from, and `key_order` sorts the keys by those.
//!
//! For a kustomize patch, `merge_patch` also corrects the zeros that conversion drops or invents.

use capikit_meta::{FieldPath, convert::Converted};
use capikit_yaml::Node;

use super::{
    converter::Converter,
    dropped_placeholders, key_order, merge_patch,
    reinsertion::Reinsertion,
    removal::{self, RemovalReason},
    settings::ObjectContext,
    shape::Shape,
    slots,
};
use crate::note::{FieldNote, NoteKind};

/// A converted object. All paths in it refer to the object before conversion.
#[derive(Default)]
pub(super) struct ConvertedObject {
    pub(super) node: Node,
    pub(super) notes: Vec<FieldNote>,
    /// The maps that have become lists.
    pub(super) new_lists: Vec<FieldPath>,
    /// The fields whose placeholder stands for something other than a string.
    pub(super) placeholders: Vec<FieldPath>,
}

/// Converts an object. One that is at the target version already is only checked for errors, and comes back as it
/// is.
pub(super) fn convert(
    converter: &Converter<'_>,
    old: &Node,
    context: ObjectContext<'_>,
) -> Result<ConvertedObject, FieldNote> {
    let (mut readable, mut notes) = (old.clone(), Vec::new());
    let removed = removal::remove_unreadable(&mut readable, Shape::of(converter.from), &mut notes);
    let placeholders = removed
        .iter()
        .filter(|field| field.reason == RemovalReason::Placeholder)
        .map(|field| field.path.clone())
        .collect();
    let Converted { object: mut new, report } = converter.convert_typed(&readable)?;
    if !converter.changes_version() {
        return Ok(ConvertedObject { node: old.clone(), placeholders, ..ConvertedObject::default() });
    }
    let losses = report.losses.iter().filter(|loss| !dropped_placeholders::is_own_namespace(old, &loss.path));
    notes.extend(losses.map(|loss| NoteKind::Loss.with_message(&loss.path, loss)));
    notes.extend(report.warnings.iter().map(|warning| NoteKind::Warning.with_message(&warning.path, warning)));

    let moves = converter.trace_moves(&readable, &new);
    // Nulls go last, because most are put back only if something else has created their parent.
    let (nulls, others): (Vec<_>, Vec<_>) = removed.into_iter().partition(|field| field.reason == RemovalReason::Null);
    let mut reinsertion = Reinsertion { new: &mut new, converter, moves: &moves, context };
    notes.extend(others.into_iter().chain(nulls).filter_map(|field| reinsertion.put_back(field)));
    if old.get("metadata").is_none() && new.get("metadata").is_some_and(Node::is_blank) {
        new.remove("metadata");
    }
    if context.is_merge_patch {
        merge_patch::null_dropped_zeros(&readable, &mut new, Shape::of(converter.to), &moves);
    } else {
        notes.extend(keep_template(converter, old, &mut new));
    }
    let new_lists = slots::transfer(old, &mut new, converter, &moves, &report.losses);
    if context.is_merge_patch {
        merge_patch::remove_invented_zeros(&mut new, Shape::of(converter.to));
    }
    key_order::restore(&mut new);
    notes.extend(dropped_placeholders::warn(old, &new, &notes));
    Ok(ConvertedObject { node: new, notes, new_lists, placeholders })
}

/// Gives a template empty labels if conversion has left its `spec.template` empty, and so dropped it. Controllers
/// and patches need that field, and empty labels are the only content that the schema allows and that has no
/// effect.
fn keep_template(converter: &Converter<'_>, old: &Node, new: &mut Node) -> Option<FieldNote> {
    let template = FieldPath::from_iter(["spec", "template"]);
    let is_emptied = old.find(template.segments()).is_some() && new.find(template.segments()).is_none();
    old.string("kind").filter(|kind| is_emptied && kind.ends_with("Template") && old.get("metadata").is_some())?;
    let labels = template.join("metadata").join("labels");
    Shape::of(converter.to).at(&labels)?;
    *new.find_or_create(labels.segments()) = Node::map([]);
    Some(NoteKind::Warning.at(&template, "has no setting left and may not be empty, so it gets empty labels"))
}
