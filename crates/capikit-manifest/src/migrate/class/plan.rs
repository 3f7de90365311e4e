//! Gathers the steps for one use of a template, and makes them fit that template.

use capikit_yaml::Node;

use super::{
    Draft,
    condition::Condition,
    effect::{self, Change},
    empties, flags,
    operation::{Operation, Translation},
    parents, path_of,
    step::{Content, Step},
    template_use::TemplateUse,
};
use crate::{
    migrate::{pointer, shape::Shape},
    note::{CAN_REPLACE_MACHINES, NoteKind},
};

pub(super) struct Plan<'a> {
    pub(super) template_use: &'a TemplateUse<'a>,
    steps: Vec<Step>,
    /// What the operations so far did at the old version, and when.
    old_changes: Vec<(Condition, Change)>,
    /// What conversion adds by itself to the parents of the fields that are patched.
    invented: Node,
}

impl<'a> Plan<'a> {
    pub(super) fn new(template_use: &'a TemplateUse<'a>) -> Self {
        Self { template_use, steps: Vec::new(), old_changes: Vec::new(), invented: Node::default() }
    }

    /// Checks that a translation fits the template. The error is advice for the user.
    pub(super) fn check(&self, operation: Operation<'_>, translation: &Translation) -> Result<(), String> {
        let (converter, Some(step)) = (operation.converter, translation.steps.first()) else { return Ok(()) };
        let template = self.template_use.template.filter(|_| !translation.effect.new.is_empty());
        let template = template.and_then(|(node, own)| effect::convert(node, own.between(own.from, converter.from)));
        let Some(template) = template else { return Ok(()) };
        // Two extremes are tried: after the patches that are certain to have run, and after all that may have.
        let overlaps = [true, false].into_iter().any(|only_certain| {
            let mut state = template.clone();
            for (condition, change) in &self.old_changes {
                if step.condition.implies(condition) || !only_certain && !step.condition.excludes(condition) {
                    change.apply(&mut state);
                }
            }
            translation.effect.overlaps(&state, converter)
        });
        if !overlaps {
            return Ok(());
        }
        let (version, target) = (converter.target_version(), pointer::format(&step.path));
        Err(format!(
            "in {version}, {target} holds other settings of the template than it did; patch the single fields instead"
        ))
    }

    pub(super) fn push(&mut self, operation: Operation<'_>, translation: &Translation) {
        self.steps.extend(translation.steps.iter().cloned());
        let Some(old) = &translation.effect.old else { return };
        self.old_changes.push((operation.variables.enabled.clone(), old.clone()));
        operation.converter.convert_empty_probe(&old.path).walk_paths(&Default::default(), &mut |path, node| {
            if !node.is_collection() {
                *self.invented.find_or_create(path.segments()) = node.clone();
            }
            !node.is_list()
        });
    }

    /// The final steps, for a class with `count` patches. What the user must know goes to `result`.
    pub(super) fn finish(self, count: usize, result: &mut Draft) -> Vec<Step> {
        let Self { template_use, mut steps, invented, .. } = self;
        if steps.is_empty() {
            return steps;
        }
        let template = template_use.template.and_then(|(template, converter)| effect::convert(template, converter));
        let unsorted = flags::order(template.as_ref(), &mut steps);
        for step in steps.iter_mut().filter(|step| step.path.parent().is_some_and(|list| unsorted.contains(&list))) {
            let Content::Flag { written, .. } = &step.content else { continue };
            if written.string("op") != Some("add") {
                result.leave(step.place, "the other flags of its list cannot be told; patch the whole list instead");
                (step.operation, step.content, step.leaves) = (written.clone(), Content::Left, Vec::new());
            } else if template.is_some() {
                let message = format_args!(
                    "this flag is appended because its place cannot be told, which can repeat it and \
                    {CAN_REPLACE_MACHINES}; write the whole list in one template"
                );
                result.notes.push(NoteKind::Todo.at(&path_of(step.place), message));
            }
        }
        let notes = &mut result.notes;
        let Some(template) = template else {
            let order = match unsorted.is_empty() {
                true => String::new(),
                false => format!("; appended flags are unsorted, which {CAN_REPLACE_MACHINES}"),
            };
            let message = format_args!(
                "this template is not among the inputs, so its patches are translated unseen; check that it has each \
                list that they append to, and none of the names that they append{order}"
            );
            notes.extend(
                template_use.template.is_none().then(|| NoteKind::Warning.at(&template_use.reference, message)),
            );
            return steps;
        };

        let shape = Shape::of(template_use.converter.to);
        let mut steps = empties::adapt(&template, shape, steps);
        parents::create(&template, shape, &invented, &mut steps);
        for path in empties::prune(&template, shape, count, &mut steps) {
            let advice = "may be left empty by the patches, which is refused; remove it in a last patch when it is";
            notes.push(NoteKind::Todo.at(&template_use.reference, format_args!("{} {advice}", pointer::format(&path))));
        }
        steps
    }
}
