//! The conversion of one kind between two versions, and what trying it on single fields reveals.

use capikit_machinery::moves::Moves;
use capikit_meta::{
    FieldPath, Segment,
    convert::{CONVERSION_DATA, Converted},
};
use capikit_scheme::{ConvertOptions, Error, KindInfo, TypeMeta, VersionInfo};

use super::{Migration, shape::Shape};
use crate::{NoteKind, note::Remark, read::json_tree, tree::Node, write};

#[derive(Clone, Copy)]
pub(super) struct Route<'a> {
    migration: &'a Migration<'a>,
    kind: &'a KindInfo,
    pub(super) from: &'a VersionInfo,
    pub(super) to: &'a VersionInfo,
}

/// Where the fields of one object went.
pub(super) struct Places {
    up: Moves,
    down: Moves,
}

/// What becomes of whatever stands in one field.
#[derive(Default)]
pub(super) struct Fate {
    /// The field that takes its part, if one does.
    pub(super) place: Option<FieldPath>,
    /// Whether it arrives there as it is, and nothing of it anywhere else.
    pub(super) is_unchanged: bool,
    /// The other fields that it gives a value.
    pub(super) elsewhere: Vec<FieldPath>,
    /// Whether some of it goes into the conversion-data annotation.
    pub(super) is_saved: bool,
    /// Why it is lost, if all of it is.
    pub(super) loss: Option<String>,
}

impl<'a> Route<'a> {
    pub(super) fn new(api_version: &str, kind: &str, migration: &'a Migration<'a>) -> Option<Result<Self, Error>> {
        let kind = migration.scheme.kind(api_version, kind)?;
        let from = kind.written_in(api_version);
        Some(from.and_then(|from| Ok(Self { migration, kind, from, to: kind.version(migration.version)? })))
    }

    /// The route of an object of the scheme, or of one whose header is at fault.
    pub(super) fn of(object: &Node, migration: &'a Migration<'a>) -> Result<Self, Remark> {
        let header = object.string("apiVersion").zip(object.string("kind"));
        match header.and_then(|(api_version, kind)| Self::new(api_version, kind, migration)) {
            Some(route) => route.map_err(refusal),
            None => Err(match TypeMeta::of(&write::json(object)) {
                Ok(found) => {
                    NoteKind::Error.at(&FieldPath::from_iter(["kind"]), format_args!("{} is unknown", found.kind))
                }
                Err(error) => refusal(error.into()),
            }),
        }
    }

    /// The route of the same kind between two other versions.
    pub(super) fn between(self, from: &'a VersionInfo, to: &'a VersionInfo) -> Self {
        Self { from, to, ..self }
    }

    pub(super) fn moves(&self) -> bool {
        self.from.definition() != self.to.definition()
    }

    pub(super) fn version(&self) -> &'a str {
        self.to.definition().version()
    }

    /// The plain conversion. Its result has no slots.
    pub(super) fn plain(&self, object: &Node) -> Result<Converted<Node>, Remark> {
        let options = ConvertOptions::default().resolver(self.migration.resolver).find_unknown_fields(false);
        let converted =
            self.migration.scheme.convert(&write::json(object), self.version(), &options).map_err(refusal)?;
        let object =
            json_tree(&converted.object).map_err(|problem| NoteKind::Error.worded(&FieldPath::default(), problem.1))?;
        Ok(Converted { object, report: converted.report })
    }

    pub(super) fn places(&self, old: &Node, new: &Node) -> Places {
        let trace = |version: &VersionInfo, object: &Node| match version.definition() == self.kind.hub() {
            true => Moves::default(),
            false => self.kind.moves(version, &object.to_value()).unwrap_or_default(),
        };
        Places { up: trace(self.from, old), down: trace(self.to, new) }
    }

    /// An object that has this one value, as the only item of each list on the way.
    pub(super) fn probe(&self, path: &FieldPath, value: Node) -> Node {
        let definition = self.from.definition();
        let mut probe = Node::map([("apiVersion", definition.api_version.into()), ("kind", definition.kind.into())]);
        *probe.open(path.segments()) = value;
        probe
    }

    /// What a probe converts to that has only the parents of a field: the values that conversion invents there.
    pub(super) fn without(&self, path: &FieldPath) -> Node {
        self.plain(&self.probe(path, Node::default())).map(|converted| converted.object).unwrap_or_default()
    }

    /// The values of a converted probe that came from its one value, other than those at `place`.
    pub(super) fn strays<'n>(
        &self,
        path: &FieldPath,
        new: &'n Node,
        place: Option<&FieldPath>,
    ) -> Vec<(FieldPath, &'n Node)> {
        let without = self.without(path);
        let (place, mut strays) = (place.map(first_items), Vec::new());
        new.walk_paths(&FieldPath::default(), &mut |path, node| {
            let is_accounted_for = Some(path) == place.as_ref()
                || path.segments() == ["metadata".into()]
                || without.find(path.segments()) == Some(node);
            if !is_accounted_for && !node.has_children() && !node.is_blank() {
                strays.push((path.clone(), node));
            }
            !is_accounted_for
        });
        strays
    }

    /// Found by converting a sample of the field.
    pub(super) fn fate(&self, path: &FieldPath) -> Fate {
        let key = if let Some(Segment::Key(key)) = path.segments().last() { key.as_str() } else { "" };
        let Some(sample) = Shape::of(self.from).at(path).map(|shape| shape.sample(key)) else { return Fate::default() };
        let (own, probe) = (first_items(path), self.probe(path, sample.clone()));
        let Ok(Converted { object: new, report }) = self.plain(&probe) else { return Fate::default() };

        let place = self.places(&probe, &new).own(&own);
        let arrived = place.as_ref().and_then(|place| new.find(place.segments()));
        let place = place.filter(|_| arrived.is_some()).and_then(|place| with_items_of(path, &place));
        let elsewhere = Vec::from_iter(self.strays(path, &new, place.as_ref()).into_iter().map(|(path, _)| path));
        let saved = ["metadata", "annotations", CONVERSION_DATA].map(Segment::from);
        Fate {
            is_unchanged: place.is_some() && arrived == Some(&sample) && elsewhere.is_empty(),
            is_saved: new.find(&saved).is_some_and(|own| self.without(path).find(&saved) != Some(own)),
            loss: report.losses.into_iter().find(|loss| own.starts_with(&loss.path)).map(|loss| loss.reason),
            place,
            elsewhere,
        }
    }
}

impl Places {
    /// The new place of a field. One that has none leads to where its parent went, or to nothing that exists.
    pub(super) fn of(&self, old: &FieldPath) -> FieldPath {
        self.down.to_spoke(&self.up.to_hub(old))
    }

    /// The same, unless the field is gone or has merged into a parent.
    pub(super) fn own(&self, old: &FieldPath) -> Option<FieldPath> {
        let place = self.of(old);
        old.parent().is_none_or(|parent| !self.of(&parent).starts_with(&place)).then_some(place)
    }
}

fn refusal(error: Error) -> Remark {
    NoteKind::Error.worded(&error.path(), error)
}

/// The path that a probe has its value at.
pub(super) fn first_items(path: &FieldPath) -> FieldPath {
    path.segments().iter().map(|step| if let Segment::Index(_) = step { 0.into() } else { step.clone() }).collect()
}

/// Undoes [`first_items`] on a place that came from `path`, if both pass through as many lists.
pub(super) fn with_items_of(path: &FieldPath, place: &FieldPath) -> Option<FieldPath> {
    let is_index = |step: &&Segment| matches!(step, Segment::Index(_));
    let mut indexes = path.segments().iter().filter(is_index);
    let steps = place.segments().iter().map(|step| if is_index(&step) { indexes.next() } else { Some(step) }.cloned());
    steps.collect::<Option<_>>().filter(|_| indexes.next().is_none())
}
