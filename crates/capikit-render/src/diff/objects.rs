//! Compares the two forms of one object, and makes a change of each edit.

use std::sync::Arc;

use capikit_machinery::{numbers::whole_numbers, redact::shown_key};
use capikit_meta::{FieldPath, Finding, Segment};
use capikit_v1beta2::annotations::{AUTOSCALER_MAX_SIZE, AUTOSCALER_MIN_SIZE, REPLICAS_MANAGED_BY};
use capikit_validate::{Lookup, Related};
use serde_json::Value;

use super::{
    change::{Cause, Change, Difference, Effect, Machines, Side, Subject, WhichMachines},
    comparable::{Comparable, innermost_item},
    edits::{self, Edit, NAMING_KEYS},
    effects::{NOT_RENDERED, Nature, Verdict},
};
use crate::renderer::Renderer;

/// The part that an object has in topologies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TopologyUse {
    /// None that is known.
    None,
    /// It is a template of a class, and no Cluster of that class was rendered.
    NotRendered,
    /// It is an input of a Cluster whose renderings are compared too.
    Rendered,
}

/// The two forms of one object.
pub(super) struct ObjectPair<'a> {
    renderer: &'a Renderer<'a>,
    pub(super) old: Comparable<'a>,
    pub(super) new: Comparable<'a>,
}

impl<'a> ObjectPair<'a> {
    pub(super) fn new(renderer: &'a Renderer<'a>, old: &'a Value, new: &'a Value, lookup: &dyn Lookup) -> Self {
        let old = Comparable::new(renderer, old, None, lookup);
        Self { renderer, new: Comparable::new(renderer, new, Some(&old), lookup), old }
    }

    pub(super) fn edits(&self) -> Vec<Edit> {
        let schema = self.new.hub.as_ref().and_then(|hub| self.renderer.schema_of(hub));
        let mut edits = edits::between(&self.old.normal, &self.new.normal, schema);
        edits.retain(|edit| match edits::keys(edit.path()).as_slice() {
            // Variables are found by their names, and defaulting appends those that are not written.
            [.., "variables" | "overrides"] if self.new.kind.is_some() => edit.difference != Difference::Reordered,
            // Controllers fill these in, so a dump has them. Applying a manifest without them leaves them there.
            ["spec", "controlPlaneEndpoint" | "controlPlaneRef" | "infrastructureRef", ..] => {
                edit.difference != Difference::Removed || self.old.written["metadata"]["uid"].is_null()
            }
            _ => true,
        });
        edits
    }

    /// An edit with the paths at which its two sides are written.
    pub(super) fn as_written(&self, edit: &Edit) -> Edit {
        Edit { old: self.old.written_path(&edit.old), new: self.new.written_path(&edit.new), ..*edit }
    }

    /// The changes to an object that the user wrote. `errors` are those of its update.
    pub(super) fn written_changes(
        &self,
        inputs @ [_, new]: [&Arc<Related>; 2],
        topology_use: TopologyUse,
        errors: &[Finding],
    ) -> Vec<Change> {
        let mut changes = Vec::new();
        if self.old.hub.is_some() && self.new.hub.is_some() {
            let nature = Nature::of(&self.old, &self.new);
            for edit in self.edits() {
                let verdict = match (topology_use, &nature) {
                    _ if !nature.feeds_topology(&edit) => nature.verdict(&edit, &self.old, &self.new),
                    (TopologyUse::None, _) => nature.verdict(&edit, &self.old, &self.new),
                    (TopologyUse::NotRendered, _) => NOT_RENDERED,
                    (TopologyUse::Rendered, Nature::OtherTemplate) => {
                        Verdict::IN_PLACE.because("its provider may refuse the edit as immutable")
                    }
                    (TopologyUse::Rendered, _) => {
                        Verdict::IN_PLACE.because("what follows from it is listed with the rendered objects")
                    }
                };
                changes.push(self.change(&edit, verdict, cause_of(&self.as_written(&edit), inputs), self));
            }
        } else {
            changes.push(Change::of_object(Effect::Unknown, new, Side::New).with_note(UNCONVERTIBLE));
        }
        changes.extend(errors.iter().map(|error| Change::of_refusal(new, error)));
        changes
    }

    /// The change for an edit. `owner` is the object whose machines a rollout replaces.
    pub(super) fn change(&self, edit: &Edit, verdict: Verdict, cause: Cause, owner: &Self) -> Change {
        let public = |side: &Comparable<'_>, path: &FieldPath| self.renderer.public_value(side.hub.as_ref()?, path);
        let side = if edit.difference == Difference::Removed { &self.old } else { &self.new };
        let item = innermost_item(edit.path())
            .and_then(|item| NAMING_KEYS.iter().find_map(|key| Some(public(side, &item.join(*key))?.as_str()?.into())));
        let shown = |step: &Segment| match step {
            Segment::Key(key) => Segment::Key(shown_key(key)),
            Segment::Index(index) => Segment::Index(*index),
        };
        Change {
            path: edit.path().segments().iter().map(shown).collect(),
            item,
            difference: Some(edit.difference),
            before: public(&self.old, &edit.old).filter(|_| edit.difference != Difference::Added),
            after: public(&self.new, &edit.new).filter(|_| edit.difference != Difference::Removed),
            machines: (verdict.effect == Effect::Rollout).then(|| owner.machines(verdict.which)),
            note: verdict.note.map(str::to_owned),
            ..Change::new(verdict.effect, Subject::of(self.new.written), cause)
        }
    }

    /// The machines of this object that a rollout replaces. Those that scaling adds or removes do not count.
    pub(super) fn machines(&self, which: WhichMachines) -> Machines {
        let replicas = |side: &Comparable<'_>| {
            let has = |key: &str| side.written["metadata"]["annotations"].get(key).is_some();
            let is_autoscaled = has(REPLICAS_MANAGED_BY) || has(AUTOSCALER_MIN_SIZE) && has(AUTOSCALER_MAX_SIZE);
            let mut replicas = side.written["spec"]["replicas"].clone();
            whole_numbers(&mut replicas);
            replicas.as_u64().filter(|_| !is_autoscaled)
        };
        let all = replicas(&self.old).zip(replicas(&self.new)).map(|(old, new)| old.min(new));
        let count = if which == WhichMachines::First { Some(1) } else { all };
        Machines { owner: Subject::of(self.old.written), which, count }
    }
}

pub(super) const UNCONVERTIBLE: &str = "one side cannot be converted to v1beta2, so the two were not compared";

/// The place of an edit whose paths are as written: in the new input, unless only the old one has something there.
pub(super) fn cause_of(edit: &Edit, [old, new]: [&Arc<Related>; 2]) -> Cause {
    let is_gone = edit.difference == Difference::Removed || edit.new.find(new.json()).is_none();
    if is_gone && edit.difference != Difference::Added && edit.old.find(old.json()).is_some() {
        Cause::at(Side::Old, old, edit.old.clone())
    } else {
        Cause::at(Side::New, new, edit.new.clone())
    }
}
