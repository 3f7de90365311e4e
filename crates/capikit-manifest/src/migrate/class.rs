//! Translates a ClusterClass's references to kubeadm templates, and its JSON patches of them, to the target version.
//!
//! A patch is written for one version of a template. When the template is converted, the patch must follow:
//!
//! ```text
//! op: add                                     op: add
//! path: .../kubeletExtraArgs/max-pods    ->   path: .../kubeletExtraArgs/-
//! value: "110"                                value: {name: max-pods, value: "110"}
//! ```
//!
//! The aim is that converting and then patching gives the same template as patching and then converting. A JSON patch
//! for which that cannot be shown is left as it is, with a note that tells the user what to do.
//!
//! 1. `template_use` finds the templates that the class uses.
//! 2. `operation` translates each JSON patch by itself into `step`s, and `effect` checks it against the templates.
//! 3. For each template, `flags` keeps its flags sorted, `parents` creates what its steps write into, and `empties`
//!    removes what they leave empty. All three reason about every Cluster at once, with `condition`s.
//! 4. `assembly` writes the steps back into the class.

mod assembly;
mod branches;
mod condition;
mod effect;
mod empties;
mod flag_list;
mod flags;
mod go_template;
mod operation;
mod parents;
mod plan;
mod skeleton;
mod step;
mod template_use;
mod variables;

use std::collections::BTreeSet;

use capikit_meta::FieldPath;
use capikit_yaml::{Node, placeholder};

use self::{
    assembly::Operations,
    operation::Operation,
    plan::Plan,
    step::{Content, Place, Step},
    template_use::TemplateUse,
    variables::Variables,
};
use super::{converter::Converter, inputs::InputIndex, pointer, settings::Settings, shape::Shape};
use crate::{
    manifest::Object,
    note::{FieldNote, NoteKind},
};

/// Each JSON patch is checked against all earlier ones on each template that it applies to. That takes quadratic time,
/// so the number of JSON patches is limited, and so is the number of times that they are applied.
const MAX_OPERATIONS: usize = 1000;
const MAX_APPLICATIONS: usize = 20_000;

/// A class with its references and patches translated. The class itself is still at its own version.
pub(super) struct TranslatedClass {
    pub(super) class: Node,
    pub(super) notes: Vec<FieldNote>,
    /// How many JSON patches were translated.
    pub(super) patches_translated: usize,
    /// How many JSON patches were left as they are, now or by an earlier run.
    pub(super) patches_left: usize,
}

/// A class that is being translated.
#[derive(Default)]
struct Draft {
    class: Node,
    notes: Vec<FieldNote>,
    /// The paths of the JSON patches that have a translation by themselves, and of those that are left in the end.
    translated: BTreeSet<FieldPath>,
    left: BTreeSet<FieldPath>,
}

/// One entry of `spec.patches[].definitions` whose selector names a kind of the scheme.
struct Definition<'a> {
    written: &'a Node,
    /// The index of its patch, and its own index in that patch.
    indexes: (usize, usize),
    converter: Converter<'a>,
    variables: Variables<'a>,
}

impl Definition<'_> {
    fn operations(&self) -> impl Iterator<Item = Operation<'_>> {
        let (patch, definition) = self.indexes;
        self.written.items_of("jsonPatches").iter().enumerate().map(move |(operation, written)| Operation {
            written,
            place: Place::Definition { patch, definition, operation },
            converter: self.converter,
            variables: &self.variables,
        })
    }

    fn selects(&self, template_use: &TemplateUse<'_>) -> bool {
        self.written.get("selector").is_some_and(|selector| template_use.is_selected_by(selector))
    }
}

/// Translates all that a class says about its templates to the target version.
pub(super) fn translate(object: Object<'_>, settings: &Settings<'_>, inputs: &InputIndex<'_>) -> TranslatedClass {
    let mut result = Draft { class: object.node.clone(), ..Draft::default() };
    let uses = TemplateUse::all(object, settings, inputs);
    for template_use in &uses {
        let api_version = template_use.converter.to.definition().api_version;
        result.class.find_or_create(template_use.reference.segments()).set_string("apiVersion", api_version);
    }

    let patches = object.node.find(patches_path().segments()).map_or(&[][..], Node::items);
    let mut definitions = Vec::new();
    for (index, patch) in patches.iter().enumerate() {
        let variables = Variables::of(object.node, patch);
        for (inner, written) in patch.items_of("definitions").iter().enumerate() {
            let converter = written.get("selector").and_then(|selector| Converter::of(selector, settings).ok());
            let Some(converter) = converter else { continue };
            let definition = Definition { written, indexes: (index, inner), converter, variables: variables.clone() };
            if converter.changes_version() {
                definitions.push(definition);
            } else {
                definition.operations().for_each(|operation| result.check_path(operation));
            }
        }
    }
    if let Some(limit) = exceeded_limit(&definitions, &uses) {
        let message = format_args!("{limit}, which is more than capikit translates; split the class");
        result.notes.push(NoteKind::Error.at(&patches_path(), message));
    } else if !definitions.is_empty() {
        result.translate_patches(&definitions, &uses, patches.len());
    }
    let Draft { class, notes, translated, left } = result;
    TranslatedClass { class, notes, patches_translated: translated.difference(&left).count(), patches_left: left.len() }
}

fn patches_path() -> FieldPath {
    FieldPath::from_iter(["spec", "patches"])
}

/// The path for a note on what is written at a place.
fn path_of(place: Place) -> FieldPath {
    let Place::Definition { patch, definition, operation } = place else { return patches_path() };
    patches_path().join(patch).join("definitions").join(definition).join("jsonPatches").join(operation)
}

/// Says which limit the definitions exceed, if any.
fn exceeded_limit(definitions: &[Definition<'_>], uses: &[TemplateUse<'_>]) -> Option<String> {
    let (mut operations, mut applications) = (0, 0);
    for definition in definitions {
        let count = definition.operations().count().max(1);
        operations += count;
        applications += count * uses.iter().filter(|template_use| definition.selects(template_use)).count();
        if operations > MAX_OPERATIONS {
            return Some(format!("has more than {MAX_OPERATIONS} JSON patches for kubeadm's templates"));
        } else if applications > MAX_APPLICATIONS {
            return Some(format!("applies JSON patches to kubeadm's templates more than {MAX_APPLICATIONS} times"));
        }
    }
    None
}

impl Draft {
    /// Reports an operation for the target version whose path that version lacks, as one that an earlier run left has.
    fn check_path(&mut self, operation: Operation<'_>) {
        let Some(path) = operation.written.string("path").filter(|path| !placeholder::is_in(path)) else { return };
        // The controller counts a negative index from the end of the list.
        let is_negative = |token: &str| token.parse::<isize>().is_ok_and(isize::is_negative);
        let path = Vec::from_iter(path.split('/').map(|token| if is_negative(token) { "-" } else { token })).join("/");
        if pointer::parse(&path, Shape::of(operation.converter.to)).is_none() {
            let version = operation.converter.target_version();
            self.leave(operation.place, &format!("its path does not exist in {version}; rewrite or remove it"));
        }
    }

    /// Reports and counts an operation that is left, once however many templates it applies to.
    fn leave(&mut self, place: Place, advice: &str) {
        let path = path_of(place);
        if self.left.insert(path.clone()) {
            self.notes.push(NoteKind::Todo.at(&path, format_args!("this patch is left as it is: {advice}")));
        }
    }

    /// Translates the definitions, which belong to a class with `count` patches.
    fn translate_patches(&mut self, definitions: &[Definition<'_>], uses: &[TemplateUse<'_>], count: usize) {
        let mut plans = Vec::from_iter(uses.iter().map(Plan::new));
        let mut unplanned = Vec::new();
        for definition in definitions {
            let mut selected = Vec::from_iter(plans.iter_mut().filter(|plan| definition.selects(plan.template_use)));
            let steps =
                definition.operations().flat_map(|operation| self.translate_operation(operation, &mut selected));
            unplanned.push(Vec::from_iter(steps.map(|step| step.operation)));
        }
        let plans = Vec::from_iter(plans.into_iter().map(|plan| (plan.template_use, plan.finish(count, self))));

        let patches = self.class.find_or_create(patches_path().segments()).items_mut();
        let mut emptied = Vec::new();
        // Going backwards keeps the indexes of the earlier definitions valid.
        for (definition, unplanned) in definitions.iter().zip(unplanned).rev() {
            let (index, inner) = definition.indexes;
            let Some(patch) = patches.get_mut(index) else { continue };
            patch.entry("definitions").items_mut().splice(inner..=inner, rewrite(definition, &plans, unplanned));
            if patch.items_of("definitions").is_empty() {
                let message = "is removed: what it set is now set by a sorted-flags patch, or was empty";
                self.notes.push(NoteKind::Warning.at(&patches_path().join(index), message));
                emptied.extend(patch.string("name").map(str::to_owned));
            }
        }
        assembly::insert_new_patches(patches, &plans);
        patches.retain(|patch| {
            !patch.items_of("definitions").is_empty() || !emptied.iter().any(|name| patch.string("name") == Some(name))
        });
        if patches.is_empty() {
            self.class.entry("spec").remove("patches");
        }
    }

    /// Translates an operation, and adds its steps to the plans of the templates that it applies to.
    fn translate_operation(&mut self, operation: Operation<'_>, plans: &mut [&mut Plan<'_>]) -> Vec<Step> {
        let checked = operation.translate().and_then(|translation| {
            plans.iter().try_for_each(|plan| plan.check(operation, &translation))?;
            let removes_flag = |step: &Step| matches!(step.content, Content::Flag { value: None, .. });
            if plans.is_empty() && translation.steps.iter().any(removes_flag) {
                return Err("it selects no template that could tell the other flags; remove it".to_owned());
            }
            Ok(translation)
        });
        let translation = match checked {
            Ok(mut translation) => {
                let path = path_of(operation.place);
                self.notes.extend(translation.notes.drain(..).map(|note| note.kind.at(&path, note.message)));
                self.translated.insert(path);
                translation
            }
            Err(advice) => {
                self.leave(operation.place, &advice);
                operation::Translation { steps: vec![operation.left()], ..Default::default() }
            }
        };
        plans.iter_mut().for_each(|plan| plan.push(operation, &translation));
        translation.steps
    }
}

/// What takes the place of a definition. `unplanned` are its operations if it selects no template.
fn rewrite<'a>(
    definition: &Definition<'_>,
    plans: &[(&'a TemplateUse<'a>, Vec<Step>)],
    unplanned: Vec<Node>,
) -> Vec<Node> {
    let mut moved = definition.written.clone();
    moved.entry("selector").set_string("apiVersion", definition.converter.to.definition().api_version);
    let selected = Vec::from_iter(plans.iter().filter(|(template_use, _)| definition.selects(template_use)));
    if selected.is_empty() || unplanned.is_empty() {
        if let Some(list) = moved.get_mut("jsonPatches").filter(|list| list.is_list()) {
            *list.items_mut() = unplanned;
        }
        return vec![moved];
    }
    let mut operations = Operations::default();
    for (template_use, steps) in selected {
        let own = steps.iter().filter(|step| step.place.definition() == Some(definition.indexes));
        operations.add(template_use, own.map(|step| step.operation.clone()).collect());
    }
    operations.into_definitions(Some(&moved))
}
