//! Where a step is in the two objects, and what it may ask and report there.

use std::{
    cell::{OnceCell, RefCell},
    fmt,
};

use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use serde_json::Value;

use super::{Error, Loss, Moves, Report, Resolver, TargetVersion, Warning};
use crate::{FieldPath, ReadError, Segment, Time, field::Field};

/// The state of one conversion.
pub(super) struct Run<'a> {
    direction: Direction<'a>,
    namespace: Option<String>,
    created: Option<Time>,
    report: RefCell<Report>,
    error: OnceCell<Error>,
    marks: RefCell<Vec<(FieldPath, Value)>>,
    moves: Option<&'a RefCell<Moves>>,
}

enum Direction<'a> {
    Up { annotation: Option<&'a str>, parsed: OnceCell<Value>, has_null: OnceCell<bool> },
    Down { version: &'static str, resolver: &'a dyn Resolver },
}

impl<'a> Run<'a> {
    pub(super) fn up(metadata: &ObjectMeta, annotation: Option<&'a str>) -> Self {
        Self::new(metadata, Direction::Up { annotation, parsed: OnceCell::new(), has_null: OnceCell::new() })
    }

    pub(super) fn down(metadata: &ObjectMeta, version: &'static str, resolver: &'a dyn Resolver) -> Self {
        Self::new(metadata, Direction::Down { version, resolver })
    }

    fn new(metadata: &ObjectMeta, direction: Direction<'a>) -> Self {
        Self {
            direction,
            namespace: metadata.namespace.clone().filter(|namespace| !namespace.is_empty()),
            created: metadata.creation_timestamp.clone().map(Time::from),
            report: RefCell::default(),
            error: OnceCell::new(),
            marks: RefCell::default(),
            moves: None,
        }
    }

    /// Also notes each pair of places that the steps visit.
    pub(super) fn tracing(self, moves: &'a RefCell<Moves>) -> Self {
        Self { moves: Some(moves), ..self }
    }

    pub(super) fn context(&self) -> Context<'_> {
        Context { run: self, parent: None, spoke: Hop::Keys(&[]), hub: Hop::Keys(&[]) }
    }

    pub(super) fn take_marks(&self) -> Vec<(FieldPath, Value)> {
        self.marks.take()
    }

    pub(super) fn finish(self) -> Result<Report, Error> {
        self.error.into_inner().map_or(Ok(self.report.into_inner()), Err)
    }
}

/// A place in both objects. Contexts form a list on the stack, so a path costs nothing until it is reported.
pub struct Context<'a> {
    run: &'a Run<'a>,
    parent: Option<&'a Context<'a>>,
    spoke: Hop<'a>,
    hub: Hop<'a>,
}

#[derive(Clone, Copy)]
enum Hop<'a> {
    Keys(&'a [&'a str]),
    Index(usize),
}

impl<'a> Context<'a> {
    #[inline]
    fn hop(&'a self, spoke: Hop<'a>, hub: Hop<'a>) -> Self {
        let place = Self { run: self.run, parent: Some(self), spoke, hub };
        if let Some(moves) = self.run.moves {
            place.note_in(moves);
        }
        place
    }

    #[cold]
    fn note_in(&self, moves: &RefCell<Moves>) {
        // In the result an item stands where it does in the spoke, wherever the annotation had it.
        let hub = self.path(|place| if let Hop::Index(_) = place.spoke { place.spoke } else { place.hub });
        // A step that is handed the whole hub has not moved its field there.
        if !hub.segments().is_empty() {
            moves.borrow_mut().push(self.path(|place| place.spoke), hub);
        }
    }

    /// The place these keys further down, on either side.
    #[inline]
    #[doc(hidden)]
    pub fn at(&'a self, spoke: &'a [&'a str], hub: &'a [&'a str]) -> Self {
        self.hop(Hop::Keys(spoke), Hop::Keys(hub))
    }

    /// The place of a list item. An item that the annotation does not have gets an index past any list's end.
    #[inline]
    pub(super) fn item(&'a self, spoke: usize, hub: Option<usize>) -> Self {
        self.hop(Hop::Index(spoke), Hop::Index(hub.unwrap_or(usize::MAX)))
    }

    /// The place of a map entry that is a list item in the hub.
    pub(super) fn entry(&'a self, spoke: &'a [&'a str; 1], hub: Option<usize>) -> Self {
        Self { run: self.run, parent: Some(self), spoke: Hop::Keys(spoke), hub: Hop::Index(hub.unwrap_or(usize::MAX)) }
    }

    fn path(&self, side: fn(&Self) -> Hop<'a>) -> FieldPath {
        let mut segments = Vec::new();
        for place in std::iter::successors(Some(self), |place| place.parent) {
            match side(place) {
                Hop::Keys(keys) => segments.extend(keys.iter().rev().map(|&key| Segment::from(key))),
                Hop::Index(index) => segments.push(index.into()),
            }
        }
        segments.into_iter().rev().collect()
    }

    fn input_path(&self) -> FieldPath {
        match self.run.direction {
            Direction::Up { .. } => self.path(|place| place.spoke),
            Direction::Down { .. } => self.path(|place| place.hub),
        }
    }

    /// The namespace of the object.
    pub fn namespace(&self) -> Option<&str> {
        self.run.namespace.as_deref()
    }

    /// When the object was created: the time to use where a clock would make conversion impure.
    pub fn created(&self) -> Option<Time> {
        self.run.created
    }

    /// The resolver, and the version to fall back on.
    #[doc(hidden)]
    pub fn resolver(&self) -> (&dyn Resolver, &str) {
        match self.run.direction {
            Direction::Down { version, resolver } => (resolver, version),
            Direction::Up { .. } => (&TargetVersion, ""),
        }
    }

    /// Reports a value that the hub will lack. A blank one said nothing, so it is no loss.
    pub fn lose(&self, value: &impl Field, reason: &str) {
        if !value.is_blank() {
            self.add_loss(serde_json::to_value(value).ok(), reason);
        }
    }

    /// Like [`Self::lose`], without showing the value.
    pub fn lose_secret(&self, value: &impl Field, reason: &str) {
        if !value.is_blank() {
            self.add_loss(None, reason);
        }
    }

    fn add_loss(&self, value: Option<Value>, reason: &str) {
        self.run.report.borrow_mut().losses.push(Loss::new(self.input_path(), value, reason));
    }

    /// Reports a guess.
    pub fn warn(&self, message: impl Into<String>) {
        self.run.report.borrow_mut().warnings.push(Warning::new(self.input_path(), message));
    }

    /// Makes the conversion fail. The first refusal counts.
    pub fn refuse(&self, message: impl Into<String>) {
        self.run.error.get_or_init(|| ReadError { path: self.input_path(), message: message.into() }.into());
    }

    /// Writes into the annotation what the hub's type cannot say: above all `null`, for a value that is unset although
    /// going up would invent one.
    #[doc(hidden)]
    pub fn mark(&self, value: Value) {
        self.run.marks.borrow_mut().push((self.path(|place| place.hub), value));
    }

    /// How many places are marked so far.
    #[inline]
    pub(super) fn marks(&self) -> usize {
        self.run.marks.borrow().len()
    }

    /// Whether the object that is going up has an annotation.
    #[doc(hidden)]
    pub fn has_annotation(&self) -> bool {
        matches!(self.run.direction, Direction::Up { annotation: Some(_), .. })
    }

    /// What the annotation holds here. The first call reads it a second time.
    #[doc(hidden)]
    pub fn marked(&self) -> Option<&Value> {
        let Direction::Up { annotation: Some(text), parsed, .. } = &self.run.direction else { return None };
        let saved = parsed.get_or_init(|| text.parse().unwrap_or_default());
        self.path(|place| place.hub).find(saved)
    }

    /// Whether the annotation has `null` here. Few have one anywhere, and only those are read again.
    #[doc(hidden)]
    pub fn was_unset(&self) -> bool {
        let Direction::Up { annotation: Some(text), has_null, .. } = &self.run.direction else { return false };
        *has_null.get_or_init(|| text.contains("null")) && self.marked().is_some_and(Value::is_null)
    }
}

impl fmt::Debug for Context<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Context").field(&self.input_path().to_string()).finish()
    }
}
