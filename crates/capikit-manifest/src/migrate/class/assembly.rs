//! Writes the steps for each template back into the class, as its own definitions and as new patches.

use capikit_yaml::Node;

use super::{
    condition::Condition,
    step::{Place, Purpose, Step},
    template_use::TemplateUse,
};
use crate::migrate::slots;

/// The operations for some template uses. Uses with the same operations share an entry.
#[derive(Default)]
pub(super) struct Operations<'a>(Vec<(Vec<Node>, Vec<&'a TemplateUse<'a>>)>);

impl<'a> Operations<'a> {
    pub(super) fn add(&mut self, template_use: &'a TemplateUse<'a>, operations: Vec<Node>) {
        let is_alike = |uses: &[&TemplateUse<'_>]| uses.iter().all(|other| other.has_kind_of(template_use));
        match self.0.iter_mut().find(|(known, uses)| *known == operations && is_alike(uses)) {
            Some((_, uses)) => uses.push(template_use),
            None => self.0.push((operations, vec![template_use])),
        }
    }

    /// What takes the place of a definition. It keeps its selector if all that it selects get the same operations.
    pub(super) fn into_definitions(self, written: Option<&Node>) -> Vec<Node> {
        let is_split = self.0.len() > 1 || written.is_none();
        let parts = self.0.into_iter().filter(|(operations, _)| !operations.is_empty());
        let definitions = parts.enumerate().map(|(index, (operations, uses))| {
            let mut definition = written.cloned().unwrap_or_else(|| Node::map([]));
            if is_split {
                definition.entry("selector").value = TemplateUse::selector(&uses).value;
            }
            definition.entry("jsonPatches").value = Node::list(operations).value;
            if index > 0 {
                slots::forget(&mut definition);
            }
            definition
        });
        definitions.collect()
    }
}

struct NewPatch<'a> {
    place: Place,
    condition: &'a Condition,
    operations: Operations<'a>,
}

/// Inserts the new patches among the class's own, which must still have their old indexes.
pub(super) fn insert_new_patches<'a>(patches: &mut Vec<Node>, plans: &'a [(&'a TemplateUse<'a>, Vec<Step>)]) {
    let mut new_patches: Vec<NewPatch<'a>> = Vec::new();
    for (template_use, steps) in plans {
        let mut placed: Vec<(usize, &Step)> = Vec::new();
        for step in steps.iter().filter(|step| step.place.definition().is_none()) {
            // Steps share a patch, unless that would put one before the step that creates its parent.
            let around = placed.iter().filter(|(_, earlier)| step.path.starts_with(&earlier.path));
            let first = around.map(|(index, _)| *index).max().unwrap_or_default();
            let fits = |patch: &NewPatch<'_>| patch.place == step.place && *patch.condition == step.condition;
            let index = new_patches.iter().skip(first).position(fits).map_or(new_patches.len(), |found| first + found);
            if index == new_patches.len() {
                let operations = Operations::default();
                new_patches.push(NewPatch { place: step.place, condition: &step.condition, operations });
            }
            placed.push((index, step));
        }
        for (index, patch) in new_patches.iter_mut().enumerate() {
            let own = placed.iter().filter(|(place, _)| *place == index);
            patch.operations.add(template_use, own.map(|(_, step)| step.operation.clone()).collect());
        }
    }

    let mut in_order = Vec::from_iter(new_patches.into_iter().filter_map(|patch| match patch.place {
        Place::NewPatch { before, purpose } => Some((before, purpose, patch)),
        Place::Definition { .. } => None,
    }));
    in_order.sort_by_key(|(before, purpose, _)| (*before, *purpose == Purpose::Pruning));
    for (inserted, (before, purpose, new)) in in_order.into_iter().enumerate() {
        let (stem, description) = match purpose {
            Purpose::Parents => ("create-parents", "Makes what later patches add to."),
            Purpose::Flags => ("sorted-flags", "Sets flags sorted by name, because another order replaces machines."),
            Purpose::Pruning => ("remove-empty", "Removes what earlier patches leave empty, which is not allowed."),
        };
        let is_free = |name: &String| patches.iter().all(|patch| patch.string("name") != Some(name));
        let name = (1..).map(|number| format!("{stem}-{number}")).find(is_free).unwrap_or_default();
        let mut patch = Node::map([("name", name.as_str().into()), ("description", description.into())]);
        if let Some(enabled_if) = new.condition.to_enabled_if().filter(|_| *new.condition != Condition::Always) {
            patch.set_string("enabledIf", &enabled_if);
        }
        *patch.entry("definitions") = Node::list(new.operations.into_definitions(None));
        patches.insert(patches.len().min(before + inserted), patch);
    }
}
