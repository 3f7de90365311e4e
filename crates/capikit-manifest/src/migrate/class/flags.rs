//! Keeps flags in the order that conversion gives them: sorted by name. Any other order replaces machines.
//!
//! A ClusterClass may add an item only at the start or the end of a list, and may neither replace nor remove one. If
//! that is enough for each patch of a list, whatever the Cluster, they stay. Otherwise one step takes their place, and
//! writes the whole list.

use std::collections::BTreeSet;

use capikit_meta::{FieldPath, Segment};
use capikit_yaml::Node;

use super::{
    condition::Condition,
    flag_list::{self, FlagList},
    go_template,
    skeleton::Skeleton,
    step::{Content, Leaf, Place, Purpose, Step},
};
use crate::migrate::{pointer, slots};

/// Settles the steps on single flags. Returns the lists for which that is not possible, whose steps still append.
pub(super) fn order(template: Option<&Node>, steps: &mut Vec<Step>) -> BTreeSet<FieldPath> {
    let single = steps.iter().filter(|step| matches!(step.content, Content::Flag { .. }));
    let mut lists = BTreeSet::from_iter(single.filter_map(|step| step.path.parent()));
    lists.retain(|list| {
        let own = template.map(|template| read(&Skeleton::literal(template.clone()), list.segments()));
        let versions = Versions(vec![(Condition::Always, own)]);
        add_at_ends(list, versions.clone(), steps).or_else(|| write_whole_list(list, versions, steps)).is_none()
    });
    lists
}

/// The flags that a value has at a path.
fn read(value: &Skeleton, path: &[Segment]) -> FlagList {
    let mut list = FlagList::default();
    for flag in value.tree.find(path).map_or(&[][..], Node::items) {
        let line = flag.get("value").and_then(|written| value.line_of(written));
        let literal = || go_template::quoted(flag.string("value").unwrap_or_default());
        let text = line.map_or_else(literal, |line| line.value.clone());
        list.edit(flag.string("name").unwrap_or_default(), &Condition::Always, Some(text));
    }
    list
}

/// What a list may be: the template's own, and one for each step that replaces all of it. The last one whose condition
/// holds counts. `None` is a list that cannot be seen.
#[derive(Clone)]
struct Versions(Vec<(Condition, Option<FlagList>)>);

impl Versions {
    /// Follows a step that runs under a condition.
    fn follow(&mut self, list: &FieldPath, step: &Step, runs: &Condition) {
        if step.overwrites(list) {
            let new = match &step.content {
                Content::Known(value) => {
                    list.segments().get(step.path.segments().len()..).map(|rest| read(value, rest))
                }
                Content::Flags(flags) => Some(flags.clone()),
                Content::Nothing => Some(FlagList::default()),
                _ => None,
            };
            self.0.retain(|(earlier, _)| !earlier.implies(runs));
            self.0.push((runs.clone(), new));
        } else if let Some((name, value)) = flag_in(list, step) {
            for (when, flags) in &mut self.0 {
                let condition = if when.implies(runs) { &Condition::Always } else { runs };
                flags.iter_mut().for_each(|flags| flags.edit(name, condition, value.cloned()));
            }
        }
    }

    /// The versions that can count under a condition, each with when it does.
    fn under(&self, condition: &Condition) -> impl Iterator<Item = (Condition, Option<&FlagList>)> {
        let counting = self.0.iter().rev().scan(condition.clone(), |open, (when, flags)| {
            let counts = open.and(when);
            *open = open.and(&when.not());
            Some((counts, flags.as_ref()))
        });
        counting.filter(|(counts, _)| *counts != Condition::Never)
    }
}

fn flag_in<'a>(list: &FieldPath, step: &'a Step) -> Option<(&'a str, Option<&'a String>)> {
    let Content::Flag { name, value, .. } = &step.content else { return None };
    step.path.starts_with(list).then_some((name, value.as_ref()))
}

/// The end of the list at which a new flag belongs, if that is so whenever `condition` holds in any of the versions.
fn end_for(versions: &Versions, name: &str, condition: &Condition) -> Option<usize> {
    let (mut is_first, mut is_last) = (true, true);
    for (counts, flags) in versions.under(condition) {
        let names = flags.filter(|flags| flags.map.is_none())?.names();
        for (other, _) in names.filter(|(_, present)| !counts.excludes(present)) {
            is_first &= name < other;
            is_last &= name > other;
        }
    }
    is_last.then_some(pointer::APPEND).or(is_first.then_some(0))
}

/// Makes each step on a flag add it at an end of the list. `None`, with nothing changed, if one cannot.
fn add_at_ends(list: &FieldPath, mut versions: Versions, steps: &mut [Step]) -> Option<()> {
    let mut settled = Vec::new();
    for step in steps {
        let end = match flag_in(list, step) {
            Some((name, value)) => Some(value.and(end_for(&versions, name, &step.condition))?),
            None => None,
        };
        versions.follow(list, step, &step.condition);
        settled.extend(end.map(|end| (step, end)));
    }
    for (step, end) in settled {
        step.path = list.join(end);
        step.operation.set_string("op", "add");
        step.operation.set_string("path", &pointer::format(&step.path));
    }
    Some(())
}

/// Replaces the steps on the list with one that writes all of it. `None`, with nothing changed, if part of the list
/// cannot be seen or a condition cannot be written inside a template.
fn write_whole_list(list: &FieldPath, mut versions: Versions, steps: &mut Vec<Step>) -> Option<()> {
    let is_replaced = |step: &Step| step.path.starts_with(list) && !matches!(step.content, Content::Left);
    let condition = Condition::any(steps.iter().filter(|step| is_replaced(step)).map(|step| step.condition.clone()));
    condition.to_enabled_if()?;
    for step in steps.iter().filter(|step| !condition.excludes(&step.condition)) {
        let is_certain = condition.implies(&step.condition);
        versions.follow(list, step, if is_certain { &Condition::Always } else { &step.condition });
    }

    let (mut choices, mut filled) = (Vec::new(), Condition::Never);
    for (when, flags) in &versions.0 {
        let flags = flags.as_ref()?;
        filled = when.choose(&flags.is_filled(), &filled);
        choices.push((when.clone(), flags.to_template()?));
    }
    let template = flag_list::first_that_holds(choices.into_iter().rev())?;

    let last = steps.iter().rposition(|step| is_replaced(step) || step.overwrites(list))?;
    let (first, own) = (steps.iter().find(|step| is_replaced(step))?, steps.get(last)?.place);
    let (place, index) = if first.place.definition() == own.definition() {
        (own, last + 1)
    } else {
        let before = own.next_patch();
        let index = steps.partition_point(|step| step.place.next_patch() <= before);
        (Place::NewPatch { before, purpose: Purpose::Flags }, index)
    };
    let literal = go_template::parse(&template).filter(|flags| flags.is_list() && !template.contains("{{"));
    let mut step = Step::new(list, Some(literal.clone().unwrap_or_else(|| Node::list([]))), condition, place);
    slots::forget(&mut step.operation);
    if literal.is_none() && filled != Condition::Never {
        step.set_template(&template);
    }
    step.leaves = vec![Leaf::new(list, filled)];
    // The comment above the first step is likely to be about all of them.
    step.operation.slot = first.operation.slot;

    let index = steps.iter().take(index).filter(|step| !is_replaced(step)).count();
    steps.retain(|step| !is_replaced(step));
    steps.insert(index, step);
    Some(())
}
