//! Adds steps that create the maps and lists which translated patches write into.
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
//! Creating a parent wipes out what is in it, so that happens only where it is certain to be missing: right before the
//! step that needs it if possible, and otherwise before all patches and after each step that drops it.

use std::collections::BTreeSet;

use capikit_meta::FieldPath;
use capikit_yaml::Node;

use super::{
    condition::Condition,
    step::{self, Place, Purpose, Step},
};
use crate::migrate::shape::Shape;

/// Adds the steps that create missing parents. `invented` is what conversion gives a map by itself, like the type of a
/// rollout strategy.
pub(super) fn create(template: &Node, shape: Shape<'_>, invented: &Node, steps: &mut Vec<Step>) {
    let mut parents = BTreeSet::new();
    for step in steps.iter() {
        // A missing list item was missing before conversion too, and no patch may create `spec` itself.
        let around = std::iter::successors(Some(step::outside_lists(&step.path)), FieldPath::parent);
        parents.extend(around.filter(|parent| parent.segments().len() > 1 && step.writes_into(parent)));
    }
    for path in &parents {
        let entries = invented.find(path.segments()).map_or(&[][..], Node::entries).iter();
        let entries = entries.filter(|entry| !entry.node.is_collection() && !entry.node.is_blank());
        let value = match shape.at(path) {
            Some(shape) if shape.is_list() => Node::list([]),
            _ => Node::map(entries.map(|entry| (&*entry.key, entry.node.clone()))),
        };
        let sites = just_in_time(template, path, steps).unwrap_or_else(|| in_advance(template, path, steps));
        for Site { index, condition, place } in sites.into_iter().rev() {
            insert(steps, index, Step::new(path, Some(value.clone()), condition, place));
        }
    }
}

/// Where a parent is created: before the step with this index.
struct Site {
    index: usize,
    condition: Condition,
    place: Place,
}

/// The sites right before the steps that need a parent. `None` if one of them finds it there for some Clusters only.
fn just_in_time(template: &Node, path: &FieldPath, steps: &[Step]) -> Option<Vec<Site>> {
    let (mut exists, mut sites) = (step::exists(template, &[], path), Vec::new());
    for (index, step) in steps.iter().enumerate() {
        if step.writes_into(path) && !step.condition.implies(&exists) {
            let site = Site { index, condition: step.condition.clone(), place: step.place };
            sites.push(step.condition.excludes(&exists).then_some(site)?);
            exists = exists.or(&step.condition);
        }
        exists = step.exists_after(path, exists);
    }
    Some(sites)
}

/// The sites where a parent goes missing although what is around it exists, if a later step may need it.
fn in_advance(template: &Node, path: &FieldPath, steps: &[Step]) -> Vec<Site> {
    let outer = path.parent().unwrap_or_default();
    let (mut needed, mut sites) = (Condition::Never, Vec::new());
    // A new patch that runs too often does no harm, because pruning removes what stays empty.
    let writable = |condition: Condition, wider: &Condition| {
        if condition.to_enabled_if().is_some() { condition } else { wider.clone() }
    };
    for (index, step) in steps.iter().enumerate().rev() {
        if step.writes_into(path) {
            needed = needed.or(&step.condition);
        } else if step.overwrites(path) {
            let has_outer = step.path == *path || step.provides(&outer) != Condition::Never;
            if has_outer && step.provides(path) == Condition::Never && !needed.excludes(&step.condition) {
                let condition = match step.place {
                    Place::Definition { .. } => step.condition.clone(),
                    Place::NewPatch { .. } => writable(step.condition.and(&needed), &step.condition),
                };
                sites.push(Site { index: index + 1, condition, place: step.place });
            }
            if needed.implies(&step.condition) {
                needed = Condition::Never;
            }
        }
    }
    let [has_outer, has_own] = [&outer, path].map(|path| step::exists(template, &[], path) == Condition::Always);
    if has_outer && !has_own && needed != Condition::Never {
        let place = Place::NewPatch { before: 0, purpose: Purpose::Parents };
        sites.push(Site { index: 0, condition: writable(needed, &Condition::Always), place });
    }
    sites.reverse();
    sites
}

/// Inserts the step for a parent, or puts the parent into the value of the step before, if that creates what is around
/// it.
fn insert(steps: &mut Vec<Step>, index: usize, new: Step) {
    let previous = index.checked_sub(1).and_then(|index| steps.get_mut(index)).filter(|previous| {
        previous.place.definition() == new.place.definition()
            && previous.condition == new.condition
            && previous.overwrites(&new.path)
            && previous.operation.get("value").is_some_and(Node::is_map)
    });
    let (Some(previous), Some(value)) = (previous, new.operation.get("value")) else { return steps.insert(index, new) };
    let inner = new.path.segments().get(previous.path.segments().len()..).unwrap_or_default();
    *previous.operation.entry("value").find_or_create(inner) = value.clone();
    previous.leaves.extend(new.leaves);
}
