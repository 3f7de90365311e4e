//! Tells a conversion step which field it is converting, and collects what the step reports.
//!
//! A [`Conversion`] holds the state for one object. Each step gets a [`Context`], which adds the field's path in the
//! spoke and in the hub.

use std::{
    cell::{OnceCell, RefCell},
    fmt,
};

use capikit_codec::{Field, ext::ContextExt};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use serde_json::Value;

use super::{
    report::{Error, Loss, Report, Warning},
    resolver::Resolver,
};
use crate::{
    path::{FieldPath, Segment},
    read_error::ReadError,
    value::Time,
};

/// The state of the conversion of one object.
pub(super) struct Conversion<'a> {
    direction: Direction<'a>,
    namespace: Option<String>,
    created: Option<Time>,
    report: RefCell<Report>,
    error: OnceCell<Error>,
    /// Values to write into the annotation, each at its path in the hub, whatever the hub's type holds there.
    overrides: RefCell<Vec<(FieldPath, Value)>>,
    trace: Option<&'a Trace>,
}

/// The path in the spoke and the path in the hub of each field that the steps have visited.
type Trace = RefCell<Vec<[FieldPath; 2]>>;

/// Up is from a spoke to the hub, and down is from the hub to a spoke.
enum Direction<'a> {
    Up { annotation: Option<&'a str>, parsed: OnceCell<Value>, has_null: OnceCell<bool> },
    Down { version: &'static str, resolver: &'a dyn Resolver },
}

impl<'a> Conversion<'a> {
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
            overrides: RefCell::default(),
            trace: None,
        }
    }

    /// Also records the paths of each field that the steps visit.
    pub(super) fn tracing(self, trace: &'a Trace) -> Self {
        Self { trace: Some(trace), ..self }
    }

    pub(super) fn context(&self) -> Context<'_> {
        Context { conversion: self, parent: None, spoke: PathPart::Keys(&[]), hub: PathPart::Keys(&[]) }
    }

    pub(super) fn take_overrides(&self) -> Vec<(FieldPath, Value)> {
        self.overrides.take()
    }

    pub(super) fn finish(self) -> Result<Report, Error> {
        self.error.into_inner().map_or(Ok(self.report.into_inner()), Err)
    }
}

/// The field that a step is converting, with its path in the spoke and in the hub.
///
/// Each context points to its parent on the stack, so a path is only built when something is reported.
pub struct Context<'a> {
    conversion: &'a Conversion<'a>,
    parent: Option<&'a Context<'a>>,
    spoke: PathPart<'a>,
    hub: PathPart<'a>,
}

/// What a context adds to the path of its parent.
#[derive(Clone, Copy)]
enum PathPart<'a> {
    Keys(&'a [&'a str]),
    /// The keys of fields, where a flattened field has none.
    Fields(&'a [Option<&'a str>]),
    Index(usize),
}

impl<'a> Context<'a> {
    #[inline]
    fn child(&'a self, spoke: PathPart<'a>, hub: PathPart<'a>) -> Self {
        // The trace gets a copy of its own, so that the compiler can leave out a context which no step looks at.
        if let Some(trace) = self.conversion.trace {
            self.untraced_child(spoke, hub).record_in(trace);
        }
        self.untraced_child(spoke, hub)
    }

    #[inline]
    fn untraced_child(&'a self, spoke: PathPart<'a>, hub: PathPart<'a>) -> Self {
        Self { conversion: self.conversion, parent: Some(self), spoke, hub }
    }

    #[cold]
    fn record_in(&self, trace: &Trace) {
        // A list item keeps the index that it has in the spoke, whichever index it had in the annotation.
        let hub = self.path(|cx| if let PathPart::Index(_) = cx.spoke { cx.spoke } else { cx.hub });
        // A step that is handed the whole hub has not moved its field there.
        if !hub.segments().is_empty() {
            trace.borrow_mut().push([self.path(|cx| cx.spoke), hub]);
        }
    }

    /// The context of a field further down, which these JSON keys lead to in the spoke and in the hub.
    ///
    /// A step that converts a whole struct uses it to report a loss at one of the struct's fields.
    #[inline]
    pub fn at(&'a self, spoke: &'a [&'a str], hub: &'a [&'a str]) -> Self {
        self.child(PathPart::Keys(spoke), PathPart::Keys(hub))
    }

    /// The context of a list item. An item that the annotation does not have gets an index past any list's end.
    #[inline]
    pub(super) fn item(&'a self, spoke: usize, hub: Option<usize>) -> Self {
        self.child(PathPart::Index(spoke), PathPart::Index(hub.unwrap_or(usize::MAX)))
    }

    /// The context of a map entry that is a list item in the hub.
    pub(super) fn entry(&'a self, spoke: &'a [&'a str; 1], hub: Option<usize>) -> Self {
        self.untraced_child(PathPart::Keys(spoke), PathPart::Index(hub.unwrap_or(usize::MAX)))
    }

    fn path(&self, side: fn(&Self) -> PathPart<'a>) -> FieldPath {
        let mut segments = Vec::new();
        for cx in std::iter::successors(Some(self), |cx| cx.parent) {
            match side(cx) {
                PathPart::Keys(keys) => segments.extend(keys.iter().rev().map(|&key| Segment::from(key))),
                PathPart::Fields(keys) => segments.extend(keys.iter().rev().flatten().map(|&key| Segment::from(key))),
                PathPart::Index(index) => segments.push(index.into()),
            }
        }
        segments.into_iter().rev().collect()
    }

    /// The path in the object that is being converted, which is what reports name.
    fn input_path(&self) -> FieldPath {
        match self.conversion.direction {
            Direction::Up { .. } => self.path(|cx| cx.spoke),
            Direction::Down { .. } => self.path(|cx| cx.hub),
        }
    }

    /// The namespace of the object.
    pub fn namespace(&self) -> Option<&str> {
        self.conversion.namespace.as_deref()
    }

    /// When the object was created: the time to use where a clock would make conversion impure.
    pub fn created(&self) -> Option<Time> {
        self.conversion.created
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
        self.conversion.report.borrow_mut().losses.push(Loss::new(self.input_path(), value, reason));
    }

    /// Reports a guess.
    pub fn warn(&self, message: impl Into<String>) {
        self.conversion.report.borrow_mut().warnings.push(Warning::new(self.input_path(), message));
    }

    /// Makes the conversion fail. The first refusal counts.
    pub fn refuse(&self, message: impl Into<String>) {
        self.conversion.error.get_or_init(|| ReadError { path: self.input_path(), message: message.into() }.into());
    }

    /// How many overrides the steps have asked for so far.
    #[inline]
    pub(super) fn override_count(&self) -> usize {
        self.conversion.overrides.borrow().len()
    }
}

/// [`Context::at`] for the lines of `mapping!` on the way up.
#[inline]
pub fn at_fields<'a>(cx: &'a Context<'a>, spoke: &'a [Option<&'a str>], hub: &'a [Option<&'a str>]) -> Context<'a> {
    cx.child(PathPart::Fields(spoke), PathPart::Fields(hub))
}

/// Like [`at_fields`] for the way down, which is never traced. A line whose step ignores it then needs no code for it.
#[inline]
pub fn at_untraced_fields<'a>(
    cx: &'a Context<'a>,
    spoke: &'a [Option<&'a str>],
    hub: &'a [Option<&'a str>],
) -> Context<'a> {
    cx.untraced_child(PathPart::Fields(spoke), PathPart::Fields(hub))
}

#[doc(hidden)]
impl ContextExt for Context<'_> {
    fn resolve_version(&self, group: &str, kind: &str) -> Option<&str> {
        let Direction::Down { resolver, .. } = self.conversion.direction else { return None };
        resolver.version_of(group, kind)
    }

    fn target_version(&self) -> &str {
        let Direction::Down { version, .. } = self.conversion.direction else { return "" };
        version
    }

    fn override_saved(&self, value: Value) {
        self.conversion.overrides.borrow_mut().push((self.path(|cx| cx.hub), value));
    }

    fn has_annotation(&self) -> bool {
        matches!(self.conversion.direction, Direction::Up { annotation: Some(_), .. })
    }

    fn saved_value(&self) -> Option<&Value> {
        let Direction::Up { annotation: Some(text), parsed, .. } = &self.conversion.direction else { return None };
        let saved = parsed.get_or_init(|| text.parse().unwrap_or_default());
        self.path(|cx| cx.hub).find(saved)
    }

    fn was_unset(&self) -> bool {
        let Direction::Up { annotation: Some(text), has_null, .. } = &self.conversion.direction else { return false };
        *has_null.get_or_init(|| text.contains("null")) && self.saved_value().is_some_and(Value::is_null)
    }
}

impl fmt::Debug for Context<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Context").field(&self.input_path().to_string()).finish()
    }
}
