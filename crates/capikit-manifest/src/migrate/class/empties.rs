//! Keeps empty values out of the patched template, as conversion does.
//!
//! v1beta1 took an empty list, map or string for an unset field, and v1beta2 refuses most of them. A step that is
//! certain to write one becomes a removal. Where it depends on the Cluster, a patch after all others removes the field
//! if it has ended up empty, or the outermost parent that would.

use std::collections::{BTreeMap, BTreeSet};

use capikit_meta::FieldPath;
use capikit_yaml::Node;

use super::{
    condition::Condition,
    step::{self, Content, Place, Purpose, Step},
};
use crate::migrate::shape::Shape;

/// The length of `spec.template.spec`. A patch that removes this field does not take it from the rendered object.
const SPEC_DEPTH: usize = 3;

/// Adapts the steps that clear or replace a field to a template from which conversion may have dropped that field.
pub(super) fn adapt(template: &Node, shape: Shape<'_>, steps: Vec<Step>) -> Vec<Step> {
    let (mut adapted, mut rest) = (Vec::new(), steps.into_iter());
    while let Some(mut step) = rest.next() {
        if matches!(step.content, Content::Left) || step::outside_lists(&step.path) != step.path {
            adapted.push(step);
            continue;
        }
        // What an earlier step writes into exists, because `parents` will see to that.
        let exists = adapted.iter().fold(step::exists(template, &[], &step.path), |before, earlier: &Step| {
            if earlier.writes_into(&step.path) {
                before.or(&earlier.condition)
            } else {
                earlier.exists_after(&step.path, before)
            }
        });
        let is_there = step.condition.implies(&exists);
        let is_written_next = |later: &Step| later.writes_into(&step.path) && later.condition == step.condition;
        let clears = step.leaves.iter().all(|leaf| leaf.filled == Condition::Never)
            && (step.removes() || !rest.as_slice().iter().any(is_written_next));
        if clears && step.condition.excludes(&exists) {
            continue;
        } else if clears && is_there && step.path.segments().len() > SPEC_DEPTH {
            step.operation.set_string("op", "remove");
            ["value", "valueFrom"].into_iter().for_each(|key| _ = step.operation.remove(key));
            (step.content, step.leaves) = (Content::Nothing, Vec::new());
        } else if step.removes() && !is_there {
            // `remove` fails on a missing field, and `add` works either way.
            let zero = shape.at(&step.path).map(Shape::zero).unwrap_or_default();
            adapted.push(Step::new(&step.path, Some(zero), step.condition.clone(), step.place));
        } else if !is_there {
            step.operation.set_string("op", "add");
        }
        adapted.push(step);
    }
    adapted
}

/// Adds the steps that remove what ends up empty, in new patches at the index `end`. Returns the fields for which no
/// `enabledIf` can say when that is.
pub(super) fn prune(template: &Node, shape: Shape<'_>, end: usize, steps: &mut Vec<Step>) -> Vec<FieldPath> {
    let mut doubtful = BTreeSet::new();
    for step in steps.iter().filter(|step| step::outside_lists(&step.path) == step.path) {
        let leaves = step.leaves.iter().filter(|leaf| leaf.filled != Condition::Always).map(|leaf| &leaf.path);
        for path in leaves.chain(step.removes().then_some(&step.path)) {
            doubtful.extend(std::iter::successors(Some(path.clone()), FieldPath::parent));
        }
    }
    doubtful.retain(|path| {
        let depth = path.segments().len();
        let can_be_removed = depth > SPEC_DEPTH || depth == SPEC_DEPTH && template.find(path.segments()).is_none();
        can_be_removed && !shape.at(path).is_some_and(Shape::may_be_bare)
    });
    let empty =
        BTreeMap::from_iter(doubtful.iter().map(|path| {
            (path, step::exists(template, steps, path).and(&step::is_filled(template, steps, path).not()))
        }));

    let mut unpruned = Vec::new();
    for (&path, is_empty) in &empty {
        let around = std::iter::successors(path.parent(), FieldPath::parent);
        let condition = is_empty.and(&Condition::any(around.filter_map(|outer| empty.get(&outer).cloned())).not());
        if condition.to_enabled_if().is_none() {
            unpruned.push(path.clone());
        } else if condition != Condition::Never {
            steps.push(Step::new(path, None, condition, Place::NewPatch { before: end, purpose: Purpose::Pruning }));
        }
    }
    unpruned
}
