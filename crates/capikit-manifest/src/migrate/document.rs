//! Migrates one chunk of a file, which is a document or is treated as one. Its tree comes in, and out come its new text
//! and its notes.
//!
//! This module decides what happens to each object: a kustomization or its patch gets the edit that was planned for it,
//! a legacy object is imported first, a ClusterClass has its patches translated first, and an object that the scheme
//! does not know passes through.

use std::borrow::Cow;

use capikit_meta::{FieldPath, Kind};
use capikit_scheme::Scheme;
use capikit_v1beta2::ClusterClass;
use capikit_yaml::{Document, Node, SlotId, placeholder};

use super::{
    chunk::Chunk,
    class,
    conversion::Conversion,
    converter::{Converter, is_convertible},
    inputs::InputIndex,
    kustomize::{Edit, Edits},
    legacy, merge_patch,
    object::{self, ConvertedObject},
    proof::{Proof, Prover},
    settings::{ObjectContext, Settings},
};
use crate::{
    format::Format,
    kustomization,
    manifest::{Manifest, Object},
    note::{FieldNote, Note, NoteKind},
};

/// The migration of one chunk, which gathers its notes and counts.
pub(super) struct ChunkMigration<'a> {
    settings: &'a Settings<'a>,
    inputs: &'a InputIndex<'a>,
    prover: Option<&'a Prover<'a>>,
    kustomize: &'a Edits,
    /// See [`ObjectContext::slots_before_placeholder_lines`].
    slots_before_placeholder_lines: Vec<SlotId>,
    result: Conversion,
}

impl<'a> ChunkMigration<'a> {
    pub(super) fn new(
        settings: &'a Settings<'a>,
        inputs: &'a InputIndex<'a>,
        prover: Option<&'a Prover<'a>>,
        kustomize: &'a Edits,
    ) -> Self {
        Self {
            settings,
            inputs,
            prover,
            kustomize,
            slots_before_placeholder_lines: Vec::new(),
            result: Conversion::default(),
        }
    }

    /// Returns the chunk's new text, and its notes and counts in a [`Conversion`] that has no text.
    pub(super) fn run<'f>(self, file: &'f Manifest, chunk: Chunk<'f>) -> (Cow<'f, str>, Conversion) {
        match chunk {
            Chunk::Document(document) => self.migrate_document(file, document),
            Chunk::Item { list, item, span } => {
                let document = list.item(item, span);
                let (text, result) = self.migrate_document(file, &document);
                (text.into_owned().into(), result)
            }
            Chunk::Text(span) => (span.of(file.text()).into(), self.result),
        }
    }

    fn migrate_document<'f>(mut self, file: &'f Manifest, document: &'f Document) -> (Cow<'f, str>, Conversion) {
        let format = self.settings.format;
        self.slots_before_placeholder_lines.extend(document.slots_before_placeholder_lines());
        let rewritten = file.rewrite(document, format, |object, extra_documents| {
            self.migrate_object(object, extra_documents).inspect(|_| self.result.objects += 1)
        });

        let whole = Object { manifest: file, document, node: &document.root };
        let mut note = |kind, position, message| {
            let (object, path) = (whole.to_string(), FieldPath::default());
            self.result.notes.push(Note { kind, position, object, path, message });
        };
        if rewritten.lost_layout {
            let message = "its layout could not be kept, so it is written anew, and without its comments";
            note(NoteKind::Loss, whole.position_of(Some(SlotId::ROOT)), message.to_owned());
        }
        for line in &document.placeholder_lines {
            let (position, name) = (file.position(line.start()), placeholder::label(line.of(file.text())));
            if rewritten.lost_layout || !file.keeps_layout(format) {
                note(
                    NoteKind::Error,
                    position,
                    format!("{name} stands for lines that the result cannot keep; fill it in"),
                );
            } else if let Cow::Owned(_) = rewritten.text {
                let version = self.settings.version;
                let advice = format!("write them for {version}, and check that they still follow the right field");
                note(NoteKind::Todo, position, format!("{name} stands for lines that cannot be seen here; {advice}"));
            }
        }
        (rewritten.text, self.result)
    }

    /// Adds notes on an object to the result. Their paths are looked up in `tree`, which is the object or was made from
    /// it.
    fn add_notes(&mut self, object: Object<'_>, tree: &Node, notes: impl IntoIterator<Item = FieldNote>) {
        self.result.notes.extend(notes.into_iter().map(|FieldNote { kind, path, message }| {
            let position = object.position_of(tree.nearest_slot(path.segments()));
            Note { kind, position, object: object.to_string(), path, message }
        }));
    }

    /// Returns the new object; `None` if it stays as it is. Documents that are split off from it go to
    /// `extra_documents`.
    fn migrate_object(&mut self, object: Object<'_>, extra_documents: &mut Vec<Node>) -> Option<Node> {
        if let Some(Edit { node, notes, patches_translated, patches_left }) = self.kustomize.of(object) {
            self.add_notes(object, object.node, notes.iter().cloned());
            self.result.patches_translated += patches_translated;
            self.result.patches_left += patches_left;
            return node.clone().filter(|node| node != object.node);
        }
        if kustomization::is_kustomization(object) {
            return None;
        }
        let mut notes = Vec::new();
        let imported = legacy::import(object, self.inputs, extra_documents, &mut notes);
        self.add_notes(object, object.node, notes);
        match imported {
            Some(imported) if self.should_convert(&imported) => {
                let converted = self.convert(object, &imported).unwrap_or(imported);
                self.add_notes(object, &converted, legacy::required::missing_fields(&converted, self.settings.scheme));
                Some(converted)
            }
            Some(imported) => Some(imported),
            None if self.should_convert(object.node) => {
                let first_note = self.result.notes.len();
                let translated = self.translate_class(object);
                let is_translated = translated.is_some();
                let new = self.convert(object, translated.as_ref().unwrap_or(object.node)).or(translated);
                self.prove_class(object, new.as_ref().filter(|_| is_translated), first_note);
                new
            }
            None => {
                self.add_notes(object, object.node, explain_pass_through(object, self.settings.scheme));
                None
            }
        }
    }

    /// Whether a node is to be converted: it is of a kind of the scheme, or is so malformed that conversion must report
    /// it.
    fn should_convert(&self, node: &Node) -> bool {
        let scheme = self.settings.scheme;
        match (node.string("apiVersion"), node.string("kind")) {
            (Some(api_version), Some(kind)) => {
                !placeholder::is_in(api_version) && scheme.kind(api_version, kind).is_some_and(is_convertible)
            }
            // An object with only one of `apiVersion` and `kind` is a mistake, and so is a document that is a bare
            // scalar. Conversion has the messages for both.
            (None, Some(kind)) => scheme.kinds().iter().any(|info| info.name() == kind && is_convertible(info)),
            (Some(api_version), None) => api_version.contains("cluster.x-k8s.io/"),
            (None, None) => !node.is_collection() && !node.as_str().is_some_and(placeholder::is_in),
        }
    }

    /// Moves the template references and the patches of a ClusterClass to the target version. `None` if the object is
    /// not a class, or nothing had to move.
    fn translate_class(&mut self, object: Object<'_>) -> Option<Node> {
        object.kind().filter(|kind| *kind == ClusterClass::DEFINITION.kind)?;
        let class::TranslatedClass { class, notes, patches_translated, patches_left } =
            class::translate(object, self.settings, self.inputs);
        self.add_notes(object, object.node, notes);
        self.result.patches_translated += patches_translated;
        self.result.patches_left += patches_left;
        (class != *object.node).then_some(class)
    }

    /// Checks that a whole ClusterClass still makes the same objects. Its notes so far start at `first_note`.
    fn prove_class(&mut self, object: Object<'_>, migrated: Option<&Node>, first_note: usize) {
        let given = &self.result.notes[first_note..];
        if let Some(prover) = self.prover
            && object.kind() == Some(ClusterClass::DEFINITION.kind)
            && !self.inputs.is_kustomize_patch(object.manifest)
            && given.iter().all(|note| note.kind != NoteKind::Error)
        {
            let Proof { notes, counts } = prover.check(object, migrated, given);
            self.add_notes(object, object.node, notes);
            self.result.proofs += counts;
        }
    }

    /// Converts `node`, which is the object or was made from it. `None` if nothing changes, or after an error.
    fn convert(&mut self, object: Object<'_>, node: &Node) -> Option<Node> {
        let is_kustomize_patch = self.inputs.is_kustomize_patch(object.manifest);
        let context = ObjectContext {
            is_merge_patch: is_kustomize_patch,
            slots_before_placeholder_lines: &self.slots_before_placeholder_lines,
        };
        let converted =
            Converter::of(node, self.settings).and_then(|converter| object::convert(&converter, node, context));
        let ConvertedObject { node: new, notes, new_lists, placeholders } =
            converted.map_err(|error| self.add_notes(object, node, [error])).ok()?;
        self.add_notes(object, node, notes);
        if is_kustomize_patch {
            self.add_notes(object, node, new_lists.iter().map(merge_patch::warn_of_new_list));
        }
        if self.settings.format == Some(Format::Json) {
            let quoted = "JSON has this placeholder in quotes, which make a string of what it stands for; remove them";
            self.add_notes(object, node, placeholders.iter().map(|path| NoteKind::Todo.at(path, quoted)));
        }
        (new != *node).then_some(new)
    }
}

/// The note for an object that passes through although it looks like one of Cluster API's.
fn explain_pass_through(object: Object<'_>, scheme: &Scheme) -> Option<FieldNote> {
    let [api_version, kind] = [object.api_version(), object.kind()].map(Option::unwrap_or_default);
    let hidden = [("apiVersion", api_version), ("kind", kind)].into_iter().find(|(_, text)| placeholder::is_in(text));
    match hidden {
        Some((key, text)) if !api_version.is_empty() && may_hide_own_kind(api_version, kind, scheme) => {
            let advice = "hides what this object is, so it passes through; if it is Cluster API's own, write that out";
            Some(NoteKind::Todo.at(&FieldPath::from_iter([key]), format_args!("{} {advice}", placeholder::label(text))))
        }
        _ => {
            let finding = object.why_overlooked(scheme)?;
            Some(NoteKind::Warning.at(&finding.path, format_args!("{} (this object passes through)", finding.message)))
        }
    }
}

/// Whether some values for the placeholders in an `apiVersion` and a `kind` may give a kind that is converted.
fn may_hide_own_kind(api_version: &str, kind: &str, scheme: &Scheme) -> bool {
    let hides_group =
        placeholder::find(api_version).next().is_some_and(|first| !api_version[..first.start].contains('/'));
    scheme.kinds().iter().filter(|own| is_convertible(own)).any(|own| {
        (own.name() == kind || placeholder::is_in(kind))
            && (hides_group || scheme.kind(api_version, own.name()).is_some())
    })
}
