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
//! 2. `operation` translates each JSON patch by itself, and works out its `effect` on a template.
//! 3. `history` replays the earlier patches, to check the translation against the template that it will meet.
//! 4. `parents` adds patches that create the maps and lists which the translated patches write into.

mod definition;
mod effect;
mod enabled_if;
mod go_template;
mod history;
mod operation;
mod parents;
mod template_use;

use capikit_meta::{FieldPath, Segment};
use capikit_yaml::Node;

use self::{
    definition::PatchDefinition,
    history::{History, RecordedOperation},
    operation::{Op, TranslatedOperation},
    template_use::TemplateUse,
};
use super::{converter::Converter, inputs::InputIndex, settings::Settings};
use crate::{
    manifest::Object,
    note::{FieldNote, NoteKind},
};

/// Each JSON patch is checked by replaying all earlier ones on each template that it applies to. That takes quadratic
/// time, so the number of JSON patches is limited, and so is the number of times that they are applied.
const MAX_OPERATIONS: usize = 1000;
const MAX_APPLICATIONS: usize = 20_000;

/// A class with its references and patches translated. The class itself is still at its own version.
#[derive(Default)]
pub(super) struct TranslatedClass {
    pub(super) class: Node,
    pub(super) notes: Vec<FieldNote>,
    /// How many JSON patches were translated.
    pub(super) patches_translated: usize,
    /// How many JSON patches were left as they are.
    pub(super) patches_left: usize,
}

/// Translates all that a class says about its templates to the target version.
pub(super) fn translate(object: Object<'_>, settings: &Settings<'_>, inputs: &InputIndex<'_>) -> TranslatedClass {
    let mut result = TranslatedClass { class: object.node.clone(), ..TranslatedClass::default() };
    let uses = TemplateUse::all(object, settings, inputs);
    for template_use in &uses {
        let api_version = template_use.converter.to.definition().api_version;
        result.class.find_or_create(template_use.reference.segments()).set_string("apiVersion", api_version);
    }

    let mut history = History::new(&uses);
    let patches = FieldPath::from_iter(["spec", "patches"]);
    let mut definitions = Vec::new();
    for (index, patch) in object.node.find(patches.segments()).map_or(&[][..], Node::items).iter().enumerate() {
        for (inner, definition) in patch.items_of("definitions").iter().enumerate() {
            let converter = definition.get("selector").and_then(|selector| Converter::of(selector, settings).ok());
            if let Some(converter) = converter.filter(Converter::changes_version) {
                let path = patches.join(index).join("definitions").join(inner);
                let patch_definition =
                    PatchDefinition { path, patch: index, enabled_if: patch.string("enabledIf"), converter };
                definitions.push((definition, patch_definition));
            }
        }
    }
    if let Some(limit) = exceeded_limit(definitions.iter().map(|(written, _)| *written), &history) {
        let message = format_args!("{limit}, which is more than capikit translates; split the class");
        result.notes.push(NoteKind::Error.at(&patches, message));
        return result;
    }
    definitions
        .iter()
        .for_each(|(written, patch_definition)| result.translate_definition(written, patch_definition, &mut history));
    for template_use in
        uses.iter().filter(|template_use| template_use.template.is_none() && history.is_patched(template_use))
    {
        let message = "this template is not among the inputs, so its patches are translated unseen; \
            check that it has each list that they append to, and none of the names that they append";
        result.notes.push(NoteKind::Warning.at(&template_use.reference, message));
    }
    parents::create_missing(&history, &mut result.class, &mut result.notes);
    result
}

/// Says which limit the definitions exceed, if any.
fn exceeded_limit<'a>(definitions: impl Iterator<Item = &'a Node>, history: &History<'_>) -> Option<String> {
    let (mut operations, mut applications) = (0, 0);
    for definition in definitions {
        let count = definition.items_of("jsonPatches").len().max(1);
        operations += count;
        applications += count * history.selected_by(definition.get("selector")).len();
        if operations > MAX_OPERATIONS {
            return Some(format!("has more than {MAX_OPERATIONS} JSON patches for kubeadm's templates"));
        } else if applications > MAX_APPLICATIONS {
            return Some(format!("applies JSON patches to kubeadm's templates more than {MAX_APPLICATIONS} times"));
        }
    }
    None
}

impl TranslatedClass {
    /// Translates the selector and the JSON patches of one definition, and records the patches in the history.
    fn translate_definition<'a>(&mut self, old: &Node, definition: &PatchDefinition<'a>, history: &mut History<'a>) {
        let (converter, list) = (definition.converter, definition.operations_path());
        let uses = history.selected_by(old.get("selector"));
        let mut operations = Vec::new();
        for (index, written) in old.items_of("jsonPatches").iter().enumerate() {
            let (path, position) = (list.join(index), operations.len());
            let TranslatedOperation { op, effect, translation, notes } =
                TranslatedOperation::translate(written, &converter);
            let mut record = RecordedOperation {
                definition: definition.clone(),
                position,
                uses: uses.clone(),
                effect,
                is_untranslated: false,
            };
            match translation.and_then(|nodes| history.check(&record).map(|()| nodes)) {
                Ok(mut nodes) => {
                    // `replace` fails on a missing field, and conversion drops empty ones. `add` works either way.
                    for (node, _) in nodes.iter_mut().zip(&record.effect.new).filter(|(_, change)| {
                        op == Some(Op::Replace)
                            && matches!(change.path.segments().last(), Some(Segment::Key(_)))
                            && history.may_lack(&record, &change.path)
                    }) {
                        node.set_string("op", "add");
                    }
                    operations.extend(nodes);
                    self.notes.extend(notes.into_iter().map(|note| note.kind.at(&path, note.message)));
                    self.patches_translated += 1;
                }
                Err(advice) => {
                    operations.push(written.clone());
                    self.notes.push(NoteKind::Todo.at(&path, format_args!("this patch is left as it is: {advice}")));
                    self.patches_left += 1;
                    record.is_untranslated = true;
                }
            }
            history.push(record);
        }
        let new = self.class.find_or_create(definition.path.segments());
        new.entry("selector").set_string("apiVersion", converter.to.definition().api_version);
        if let Some(list) = new.get_mut("jsonPatches").filter(|list| list.is_list()) {
            *list.items_mut() = operations;
        }
    }
}
