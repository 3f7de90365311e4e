//! The work on one document.

use std::borrow::Cow;

use capikit_meta::{FieldPath, Kind};
use capikit_scheme::KindInfo;
use capikit_v1beta2::ClusterClass;

use super::{
    Conversion, Migration, carry::Carried, class, hold::Keep, inputs::Inputs, kustomize, legacy, piece::Piece,
    route::Route,
};
use crate::{
    Format, Manifest, Note, NoteKind, Object, layout::SlotId, note::Remark, placeholder, read::Document, tree::Node,
};

pub(super) struct Job<'a> {
    migration: &'a Migration<'a>,
    inputs: &'a Inputs<'a>,
    /// The slots that the document has a line of placeholders after.
    before_lines: Vec<SlotId>,
    result: Conversion,
}

impl<'a> Job<'a> {
    pub(super) fn new(migration: &'a Migration<'a>, inputs: &'a Inputs<'a>) -> Self {
        Self { migration, inputs, before_lines: Vec::new(), result: Conversion::default() }
    }

    /// The piece's new text, and all else that became of it.
    pub(super) fn piece<'f>(self, file: &'f Manifest, piece: Piece<'f>) -> (Cow<'f, str>, Conversion) {
        match piece {
            Piece::Document(document) => self.document(file, document),
            Piece::Item(list, item, span) => {
                let document = list.item(item, span);
                let (text, result) = self.document(file, &document);
                (text.into_owned().into(), result)
            }
            Piece::Text(span) => (span.of(&file.text).into(), self.result),
        }
    }

    fn document<'f>(mut self, file: &'f Manifest, document: &'f Document) -> (Cow<'f, str>, Conversion) {
        let format = self.migration.format;
        self.before_lines.extend(document.slots_before_placeholder_lines());
        let rewritten = file.rewrite(document, format, |object, parts| {
            self.object(object, parts).inspect(|_| self.result.objects += 1)
        });

        let whole = Object { manifest: file, document, node: &document.root };
        let mut note = |kind, position, message| {
            let (object, path) = (whole.to_string(), FieldPath::default());
            self.result.notes.push(Note { kind, position, object, path, message });
        };
        if rewritten.fell_back {
            let message = "its layout could not be kept, so it is written anew, and without its comments";
            note(NoteKind::Loss, whole.position_of(Some(SlotId::ROOT)), message.to_owned());
        }
        for line in &document.placeholder_lines {
            let (position, name) = (file.position(line.start()), placeholder::label(line.of(&file.text)));
            if rewritten.fell_back || !file.keeps_text(format) {
                note(
                    NoteKind::Error,
                    position,
                    format!("{name} stands for lines that the result cannot keep; fill it in"),
                );
            } else if let Cow::Owned(_) = rewritten.text {
                let version = self.migration.version;
                let advice = format!("write them for {version}, and check that they still follow the right field");
                note(NoteKind::Todo, position, format!("{name} stands for lines that cannot be seen here; {advice}"));
            }
        }
        (rewritten.text, self.result)
    }

    /// Files the remarks on a tree that came from an object.
    fn note(&mut self, object: Object<'_>, tree: &Node, remarks: impl IntoIterator<Item = Remark>) {
        self.result.notes.extend(remarks.into_iter().map(|Remark { kind, path, message }| {
            let position = object.position_of(tree.locate(path.segments()));
            Note { kind, position, object: object.to_string(), path, message }
        }));
    }

    /// `None` for an object that stays as it is.
    fn object(&mut self, object: Object<'_>, parts: &mut Vec<Node>) -> Option<Node> {
        if kustomize::is_kustomization(object) {
            self.note(object, object.node, kustomize::check(object.node, self.migration));
            return None;
        }
        let mut remarks = Vec::new();
        let imported = legacy::import(object, self.inputs, parts, &mut remarks);
        self.note(object, object.node, remarks);
        match imported {
            Some(imported) if self.is_ours(&imported) => {
                let converted = self.convert(object, &imported).unwrap_or(imported);
                self.note(object, &converted, legacy::still_missing(&converted, self.migration.scheme));
                Some(converted)
            }
            Some(imported) => Some(imported),
            None if self.is_ours(object.node) => {
                let translated = self.translate(object);
                self.convert(object, translated.as_ref().unwrap_or(object.node)).or(translated)
            }
            None => {
                self.note(object, object.node, passed_over(object));
                None
            }
        }
    }

    fn is_ours(&self, node: &Node) -> bool {
        let scheme = self.migration.scheme;
        match (node.string("apiVersion"), node.string("kind")) {
            (Some(api_version), Some(kind)) => {
                !placeholder::is_in(api_version) && scheme.kind(api_version, kind).is_some_and(converts)
            }
            // Half a header, or none on what cannot be an object, is a mistake that the scheme will name.
            (None, Some(kind)) => scheme.kinds().iter().any(|info| info.name() == kind && converts(info)),
            (Some(api_version), None) => api_version.contains("cluster.x-k8s.io/"),
            (None, None) => !node.is_collection() && !node.as_str().is_some_and(placeholder::is_in),
        }
    }

    /// A ClusterClass with its references and patches moved to the version, if any was not there.
    fn translate(&mut self, object: Object<'_>) -> Option<Node> {
        object.kind().filter(|kind| *kind == ClusterClass::DEFINITION.kind)?;
        let class::Translated { class, remarks, translated, left } =
            class::translate(object, self.migration, self.inputs);
        self.note(object, object.node, remarks);
        self.result.patches_translated += translated;
        self.result.patches_left += left;
        (class != *object.node).then_some(class)
    }

    fn convert(&mut self, object: Object<'_>, node: &Node) -> Option<Node> {
        let is_overlay = self.inputs.is_overlay(object.manifest);
        let keep = Keep { is_patch: is_overlay, nulls_in: &self.before_lines };
        let carried = Route::of(node, self.migration).and_then(|route| route.convert(node, keep));
        let Carried { node: new, remarks, new_lists, placeholders } =
            carried.map_err(|error| self.note(object, node, [error])).ok()?;
        self.note(object, node, remarks);
        if is_overlay {
            self.note(object, node, new_lists.iter().map(kustomize::replaces_now));
        }
        if self.migration.format == Some(Format::Json) {
            let quoted = "JSON has this placeholder in quotes, which make a string of what it stands for; remove them";
            self.note(object, node, placeholders.iter().map(|path| NoteKind::Todo.at(path, quoted)));
        }
        (new != *node).then_some(new)
    }
}

/// A kind with one version has nothing to convert to, so not even a fault in it may stop the file.
pub(super) fn converts(kind: &KindInfo) -> bool {
    kind.versions().count() > 1
}

/// Why an object that looks like one of ours passes through.
fn passed_over(object: Object<'_>) -> Option<Remark> {
    let (api_version, kind) = object.api_version().zip(object.kind())?;
    let group = api_version.split('/').next()?;
    let hidden = [("apiVersion", api_version), ("kind", kind)].into_iter().find(|(_, text)| placeholder::is_in(text));
    match hidden {
        Some((key, text)) if placeholder::is_in(group) || group.ends_with("cluster.x-k8s.io") => {
            let advice = "hides what this object is, so it passes through; if it is Cluster API's own, write that out";
            Some(NoteKind::Todo.at(&FieldPath::from_iter([key]), format_args!("{} {advice}", placeholder::label(text))))
        }
        // Providers have kinds in the other groups, but none in these.
        _ if matches!(group, "cluster.x-k8s.io" | "cluster.k8s.io") => {
            let message = format_args!("{group} has no such kind, so this passes through; is it misspelled?");
            Some(NoteKind::Warning.at(&FieldPath::from_iter(["kind"]), message))
        }
        _ => None,
    }
}
