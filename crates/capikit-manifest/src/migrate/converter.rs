//! Converts trees of one kind from one API version to another, by handing them to the scheme as JSON.

use capikit_meta::{
    FieldPath,
    convert::{Converted, Moves},
};
use capikit_scheme::{ConvertOptions, Error, KindInfo, TypeMeta, VersionInfo};
use capikit_yaml::Node;

use super::{field_moves::FieldMoves, settings::Settings};
use crate::note::{FieldNote, NoteKind};

/// The conversion of one kind between two of its versions, which may be the same.
#[derive(Clone, Copy)]
pub(super) struct Converter<'a> {
    settings: &'a Settings<'a>,
    kind: &'a KindInfo,
    pub(super) from: &'a VersionInfo,
    pub(super) to: &'a VersionInfo,
}

impl<'a> Converter<'a> {
    /// The converter from an API version to the migration's target. `None` if the scheme does not have the kind, and an
    /// error if the kind lacks one of the two versions.
    pub(super) fn new(api_version: &str, kind: &str, settings: &'a Settings<'a>) -> Option<Result<Self, Error>> {
        let kind = settings.scheme.kind(api_version, kind)?;
        let from = kind.written_in(api_version);
        Some(from.and_then(|from| Ok(Self { settings, kind, from, to: kind.version(settings.version)? })))
    }

    /// The converter for the `apiVersion` and `kind` of an object or a reference. The error says what is wrong with
    /// them.
    pub(super) fn of(object: &Node, settings: &'a Settings<'a>) -> Result<Self, FieldNote> {
        let header = object.string("apiVersion").zip(object.string("kind"));
        match header.and_then(|(api_version, kind)| Self::new(api_version, kind, settings)) {
            Some(converter) => converter.map_err(error_note),
            None => Err(match TypeMeta::of(&object.to_json()) {
                Ok(found) => {
                    NoteKind::Error.at(&FieldPath::from_iter(["kind"]), format_args!("{} is unknown", found.kind))
                }
                Err(error) => error_note(error.into()),
            }),
        }
    }

    /// The converter for the same kind between two other versions.
    pub(super) fn between(self, from: &'a VersionInfo, to: &'a VersionInfo) -> Self {
        Self { from, to, ..self }
    }

    pub(super) fn changes_version(&self) -> bool {
        self.from.definition() != self.to.definition()
    }

    pub(super) fn target_version(&self) -> &'a str {
        self.to.definition().version()
    }

    /// Runs the scheme's typed conversion. The result has no slots, and nothing that the types cannot hold.
    pub(super) fn convert_typed(&self, object: &Node) -> Result<Converted<Node>, FieldNote> {
        let options = ConvertOptions::default().resolver(self.settings.resolver).find_unknown_fields(false);
        let converted =
            self.settings.scheme.convert(&object.to_json(), self.target_version(), &options).map_err(error_note)?;
        let object = Node::from_json(&converted.object)
            .map_err(|error| NoteKind::Error.with_message(&FieldPath::default(), error.message))?;
        Ok(Converted { object, report: converted.report })
    }

    /// Traces where each field moved when `old` was converted to `new`.
    pub(super) fn trace_moves(&self, old: &Node, new: &Node) -> FieldMoves {
        let trace = |version: &VersionInfo, object: &Node| match version.definition() == self.kind.hub() {
            true => Moves::default(),
            false => self.kind.moves(version, &object.to_value()).unwrap_or_default(),
        };
        FieldMoves { up: trace(self.from, old), down: trace(self.to, new) }
    }
}

fn error_note(error: Error) -> FieldNote {
    NoteKind::Error.with_message(&error.path(), error)
}

/// Whether a kind has another version to convert to. Objects of other kinds pass through, so that not even a fault in
/// one stops its file.
pub(super) fn is_convertible(kind: &KindInfo) -> bool {
    kind.versions().count() > 1
}
