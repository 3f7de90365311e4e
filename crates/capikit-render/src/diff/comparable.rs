//! Brings an object into the form in which it is compared: at the hub version, with its defaults, in one spelling.

use std::{cell::OnceCell, mem};

use capikit_machinery::{json::drop_nulls, numbers::whole_numbers};
use capikit_meta::{FieldPath, Finding, Segment, convert::Moves};
use capikit_scheme::{ConvertOptions, KindInfo};
use capikit_structural::{Cursor, Schema};
use capikit_validate::{Admission, Lookup, Objects};
use serde_json::Value;

use super::spelling;
use crate::{
    json::{group_and_version, text, type_of},
    renderer::Renderer,
};

/// One side of a comparison.
pub(super) struct Comparable<'a> {
    pub(super) written: &'a Value,
    /// `None` for a kind that is not Cluster API's own.
    pub(super) kind: Option<&'a KindInfo>,
    /// The object at the hub version with its defaults, and with null for what is unreadable.
    /// `None` if it cannot be converted.
    pub(super) hub: Option<Value>,
    /// What is compared. It has no `apiVersion`, and of the metadata only labels and annotations.
    pub(super) normal: Value,
    /// Why a cluster would refuse the object.
    pub(super) errors: Vec<Finding>,
    /// The object as a cluster would store it, at its own version.
    stored: Value,
    moves: OnceCell<Option<Moves>>,
}

impl<'a> Comparable<'a> {
    /// With an `old` side, the object is defaulted and validated as the update of that.
    pub(super) fn new(renderer: &Renderer<'a>, written: &'a Value, old: Option<&Self>, lookup: &dyn Lookup) -> Self {
        let admit = |object: &Value, lookup: &dyn Lookup| -> Option<Admission> {
            let old = old.map(|old| &old.stored);
            renderer.validator.admit(object, old, lookup).or_else(|_| renderer.crds.admit(object, old)).ok()
        };
        let (defaulted, mut errors) =
            admit(written, lookup).map(|all| (all.defaulted, all.findings)).unwrap_or_default();
        errors.retain(Finding::is_error);

        // A value that cannot be read, such as a placeholder for a number, must not hide the changes around it.
        let mut set_aside = Vec::new();
        let stored = defaulted.unwrap_or_else(|| {
            let mut readable = written.clone();
            set_aside.extend(errors.iter().filter_map(|error| Some((&error.path, take(&mut readable, &error.path)?))));
            admit(&readable, &Objects::default()).and_then(|admission| admission.defaulted).unwrap_or(readable)
        });

        let scheme = renderer.validator.scheme();
        let [api_version, kind] = type_of(written);
        let kind = scheme.kind(api_version, kind);
        let hub = match kind.map(KindInfo::hub).filter(|hub| hub.api_version != api_version) {
            Some(hub) => {
                let options = ConvertOptions::default().find_unknown_fields(false);
                scheme.convert_value(&stored, hub.version(), &options).ok().map(|converted| converted.object)
            }
            None => Some(stored.clone()),
        };

        let mut side =
            Self { written, kind, hub, normal: Value::Null, errors: Vec::new(), stored, moves: OnceCell::new() };
        let mut whole = side.hub.clone();
        for (path, value) in set_aside {
            let path = side.moves().map_or_else(|| path.clone(), |moves| moves.to_hub(path));
            whole = whole.and_then(|object| with_field(object, &path, value));
            // The value is compared but never shown: it may be a secret that fits the type of the hub's field.
            side.hub = side.hub.take().and_then(|object| with_field(object, &path, Value::Null));
        }
        side.normal = side.normalized(whole.unwrap_or_else(|| written.clone()));
        Self { errors, ..side }
    }

    fn normalized(&self, mut normal: Value) -> Value {
        whole_numbers(&mut normal);
        spelling::keep_what_is_applied(&mut normal);
        match self.schema() {
            Some(schema) => spelling::normalize(&mut normal, "", Cursor::as_typed(schema)),
            None => drop_nulls(&mut normal),
        }
        // Any change to the spec of a template counts, because that is what makes a topology rotate it.
        if self.kind.is_none() && !self.is_template() {
            spelling::drop_reference_versions(&mut normal);
        }
        normal
    }

    /// The schema of the normal form, for a kind of Cluster API.
    fn schema(&self) -> Option<&'a Schema> {
        let kind = self.kind.filter(|_| self.hub.is_some())?;
        Some(kind.written_in(kind.hub().api_version).ok()?.structure())
    }

    pub(super) fn api_version(&self) -> &'a str {
        text(&self.written["apiVersion"])
    }

    pub(super) fn group(&self) -> &'a str {
        group_and_version(self.api_version()).0
    }

    pub(super) fn kind_name(&self) -> &'a str {
        text(&self.written["kind"])
    }

    pub(super) fn is_template(&self) -> bool {
        self.kind_name().ends_with("Template")
    }

    /// Where the fields go in the hub; `None` if they stay where they are.
    fn moves(&self) -> Option<&Moves> {
        let moves = self.moves.get_or_init(|| {
            let kind = self.kind.filter(|kind| kind.hub().api_version != self.api_version())?;
            kind.moves(kind.written_in(self.api_version()).ok()?, &self.stored).ok()
        });
        moves.as_ref()
    }

    /// Where a field of the normal form is written, or would be.
    pub(super) fn written_path(&self, path: &FieldPath) -> FieldPath {
        let mut own = FieldPath::default();
        for step in self.moves().map_or_else(|| path.clone(), |moves| moves.nearest_in_spoke(path)).segments() {
            let parent = own.find(self.written).unwrap_or(&Value::Null);
            own = match step {
                // The older versions have a map of flags where the hub has a list.
                Segment::Index(_) if parent.is_object() => {
                    let name = innermost_item(path).and_then(|item| item.find(&self.normal)?["name"].as_str());
                    return own.join_all(name);
                }
                Segment::Key(key) if key == "apiGroup" && parent.get("apiVersion").is_some() => own.join("apiVersion"),
                _ => own.join(step),
            };
        }
        own
    }
}

/// The path of the last list item on the way to a field.
pub(super) fn innermost_item(path: &FieldPath) -> Option<FieldPath> {
    let last = path.segments().iter().rposition(|step| matches!(step, Segment::Index(_)))?;
    Some(path.segments().iter().take(last + 1).collect())
}

/// Takes a single value out of an object. An item of a list leaves an empty text, so that the others keep their places.
fn take(object: &mut Value, path: &FieldPath) -> Option<Value> {
    path.find(object).filter(|value| !value.is_object() && !value.is_array())?;
    let parent = object.pointer_mut(&path.parent()?.to_json_pointer())?;
    match path.segments() {
        [Segment::Key(_)] | [] => None,
        [.., Segment::Key(key)] => parent.as_object_mut()?.remove(key),
        [.., Segment::Index(index)] => Some(mem::replace(parent.get_mut(index)?, "".into())),
    }
}

/// The object with a field set, and with the blocks on the way to it. `None` if a value of another type is in the way.
fn with_field(mut object: Value, path: &FieldPath, value: Value) -> Option<Value> {
    let place = path.segments().iter().try_fold(&mut object, |parent, step| match step {
        Segment::Key(key) => (parent.is_object() || parent.is_null()).then(|| &mut parent[key]),
        Segment::Index(index) => parent.get_mut(index),
    });
    *place? = value;
    Some(object)
}
