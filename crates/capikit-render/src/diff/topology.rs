//! What the topology controller does when the objects that it wants differ from those that it made before.
//!
//! It updates most of them. The templates of machines it rotates: it makes a copy with the new spec and refers to that,
//! which replaces the machines. Objects keep their names and their kinds for life.

use std::collections::{HashMap, HashSet};

use capikit_class::groups::{GroupKind, MachineGroups};
use capikit_meta::FieldPath;
use capikit_v1beta2::{
    Cluster,
    annotations::{TOPOLOGY_DEFER_UPGRADE, TOPOLOGY_HOLD_UPGRADE_SEQUENCE},
};
use capikit_validate::Objects;

use super::{
    cause::InputEdits,
    change::{Change, Difference, Effect, Side, Subject},
    edits::{self, Edit},
    effects::{Nature, RELEASES_UPGRADE, Verdict, deployment_rollout},
    objects::{ObjectPair, UNCONVERTIBLE},
    rendered::Rendered,
};
use crate::{
    renderer::Renderer,
    rendering::RenderedObject,
    role::{Role, WorkerKind, WorkerPart},
};

const DEFERRED: Verdict =
    Verdict::IN_PLACE.because("the upgrade of this worker is held back, and so is every other change to it");
const KIND_IS_FIXED: Verdict = Verdict { effect: Effect::Refused, ..Verdict::UNKNOWN }
    .because("the topology controller gets stuck, because this object cannot change its group or kind");

pub(super) fn changes(renderer: &Renderer<'_>, old: &Rendered<'_>, new: &Rendered<'_>) -> Vec<Change> {
    // If the old side was whole and the class is still at hand, a template that is missing now is really gone.
    let has_lost_template = !old.rendering.is_input_missing && !new.sources.is_empty();
    let mut changes = if has_lost_template { new.errors() } else { new.refusals() };
    if changes.is_empty() || !new.rendering.objects.is_empty() {
        changes.extend(incompleteness(new, Side::New).or_else(|| incompleteness(old, Side::Old)));
    }
    if !old.rendering.objects.is_empty() && !new.rendering.objects.is_empty() {
        let update = Update::new(renderer, old, new);
        changes.extend(new.rendering.objects.iter().flat_map(|object| update.changes_to(object)));
        changes.extend(new.rendering.objects.iter().filter_map(|object| update.release_of(object)));
        changes.extend(old.rendering.objects.iter().filter_map(|object| update.deletion_of(object)));
    }
    changes
}

/// The change which says that one side is not known in full.
fn incompleteness(rendered: &Rendered<'_>, side: Side) -> Option<Change> {
    if rendered.is_complete() {
        return None;
    }
    let note = match side {
        Side::Old => "the old side could not be rendered in full, so more may change than is listed",
        Side::New => "the new side could not be rendered in full, so more may change than is listed",
    };
    let mut change = Change::of_object(Effect::Unknown, rendered.cluster, side).with_note(note);
    let mut problems = rendered.rendering.problems.iter();
    if let Some(problem) = problems.find(|problem| problem.finding.is_unchecked || problem.finding.is_error()) {
        change.cause.origin = problem.origin.clone();
        change.finding = Some(problem.finding.clone());
    }
    Some(change)
}

/// The way from one rendering to another. Each array has the old side, and then the new one.
struct Update<'a> {
    renderer: &'a Renderer<'a>,
    objects: [HashMap<&'a Role, &'a RenderedObject>; 2],
    /// The workers whose upgrades are held back.
    held: [HashSet<Role>; 2],
    /// The old and the new name of each object that a naming template now names otherwise.
    renames: Vec<[&'a str; 2]>,
    inputs: InputEdits<'a>,
}

impl<'a> Update<'a> {
    fn new(renderer: &'a Renderer<'a>, old: &'a Rendered<'a>, new: &'a Rendered<'a>) -> Self {
        let by_role = |side: &'a Rendered<'a>| side.rendering.objects.iter().map(|object| (&object.role, object));
        let objects: [HashMap<_, _>; 2] = [by_role(old).collect(), by_role(new).collect()];
        let name = |object: &'a RenderedObject| object.json["metadata"]["name"].as_str();
        let names = by_role(new).filter_map(|(role, new)| Some([name(objects[0].get(role)?)?, name(new)?]));
        let renames = names.filter(|[old, new]| old != new).collect();
        let held = [old, new].map(|side| held_workers(renderer, side));
        Self { renderer, objects, held, renames, inputs: InputEdits::new(renderer, old, new) }
    }

    fn both(&self, role: &Role) -> Option<[&'a RenderedObject; 2]> {
        let [old, new] = self.objects.each_ref().map(|objects| objects.get(role).copied());
        Some([old?, new?])
    }

    fn pair(&self, [old, new]: [&'a RenderedObject; 2]) -> ObjectPair<'a> {
        ObjectPair::new(self.renderer, &old.json, &new.json, &Objects::default())
    }

    fn deletion_of(&self, old: &RenderedObject) -> Option<Change> {
        let [_, new_objects] = &self.objects;
        (!new_objects.contains_key(&old.role)).then(|| {
            let cause = self.inputs.cause_of_existence(old, Side::Old);
            let change = Change::new(Effect::Deleted, Subject::of(&old.json), cause);
            let is_worker = matches!(old.role, Role::Worker { part: WorkerPart::Itself, .. });
            if is_worker { change.with_note("its machines are deleted with it") } else { change }
        })
    }

    /// The end of a hold on a worker's upgrade. The files do not tell which version the worker was held at.
    fn release_of(&self, worker: &RenderedObject) -> Option<Change> {
        let [was_held, is_held] = self.held.each_ref().map(|held| held.contains(&worker.role));
        (was_held && !is_held).then(|| {
            let cause = self.inputs.cause_of_release(&[TOPOLOGY_DEFER_UPGRADE, TOPOLOGY_HOLD_UPGRADE_SEQUENCE]);
            Change {
                note: RELEASES_UPGRADE.note.map(str::to_owned),
                ..Change::new(Effect::Unknown, Subject::of(&worker.json), cause)
            }
        })
    }

    fn changes_to(&self, new: &'a RenderedObject) -> Vec<Change> {
        let (role, subject) = (&new.role, || Subject::of(&new.json));
        let Some(objects @ [old, _]) = self.both(role) else {
            return vec![Change::new(Effect::Created, subject(), self.inputs.cause_of_existence(new, Side::New))];
        };
        if *role == Role::Cluster || old.json == new.json {
            return Vec::new();
        }
        let pair = self.pair(objects);
        let cause = |edit: &Edit| self.inputs.cause(objects, &pair.as_written(edit));
        let at = |path: FieldPath| Edit { old: path.clone(), new: path, difference: Difference::Changed };
        if pair.old.hub.is_none() || pair.new.hub.is_none() {
            return vec![
                Change::new(Effect::Unknown, subject(), cause(&at(FieldPath::default()))).with_note(UNCONVERTIBLE),
            ];
        }

        let owner_role = machine_owner(role);
        let owner = owner_role.as_ref().filter(|owner| *owner != role).and_then(|owner| self.both(owner));
        let owner = owner.map(|owner| self.pair(owner));
        let owner = owner.as_ref().unwrap_or(&pair);
        let is_deferred = owner_role.is_some_and(|role| self.is_deferred(&role, owner));

        let [old_kind, new_kind] = [&pair.old, &pair.new].map(|side| (side.group(), side.kind_name()));
        if old_kind != new_kind {
            let may_change = matches!(role, Role::Worker { part: WorkerPart::Bootstrap, .. }) && is_rotated(role);
            let verdict = if may_change { Verdict::ROLLOUT } else { KIND_IS_FIXED };
            let edit = at(FieldPath::from_iter(["kind"]));
            return vec![pair.change(&edit, if is_deferred { DEFERRED } else { verdict }, cause(&edit), owner)];
        }

        let nature = match Nature::of(&pair.old, &pair.new) {
            Nature::Other if *role == Role::ControlPlane => Nature::OtherControlPlane,
            nature => nature,
        };
        let mut changes = Vec::new();
        for edit in pair.edits().iter().filter(|edit| !self.follows_from_name(edit, &pair)) {
            let verdict = match edits::keys(edit.path()).as_slice() {
                _ if is_deferred => DEFERRED,
                ["spec", ..] if is_rotated(role) => rotation(&pair, owner),
                _ => nature.verdict(edit, &pair.old, &pair.new),
            };
            changes.push(pair.change(edit, verdict, cause(edit), owner));
        }

        // Rendering has reported what is wrong with the object itself, and a rotated template is no update.
        if !is_rotated(role) && !pair.new.errors.is_empty() {
            let as_created = self.pair([new, new]).old.errors;
            let known: HashSet<_> = as_created.iter().map(|error| &error.path).collect();
            changes.extend(pair.new.errors.iter().filter(|error| !known.contains(&error.path)).map(|error| {
                let cause = self.inputs.cause(objects, &at(error.path.clone()));
                Change { path: error.path.clone(), ..Change::of_finding(Effect::Refused, subject(), cause, error) }
            }));
        }
        changes
    }

    /// Whether the controller leaves a worker alone, because it has an upgrade to do that is held back.
    fn is_deferred(&self, role: &Role, worker: &ObjectPair<'_>) -> bool {
        let [old, new] = [&worker.old, &worker.new].map(|side| &side.normal["spec"]["template"]["spec"]["version"]);
        old != new && self.held[1].contains(role)
    }

    /// Whether an edit only spells the new name of an object, which in fact keeps its old one.
    fn follows_from_name(&self, edit: &Edit, pair: &ObjectPair<'_>) -> bool {
        let [old, new] = [edit.old.find(&pair.old.normal), edit.new.find(&pair.new.normal)];
        let Some((old, new)) = old.and_then(|old| old.as_str().zip(new?.as_str())) else { return false };
        self.renames.iter().any(|[from, to]| old.contains(from) && old.replace(from, to) == new)
    }
}

/// Whether the object in a role is a template that gets a new copy when its spec changes.
fn is_rotated(role: &Role) -> bool {
    matches!(
        role,
        Role::ControlPlaneInfrastructure
            | Role::Worker {
                kind: WorkerKind::MachineDeployment,
                part: WorkerPart::Bootstrap | WorkerPart::Infrastructure,
                ..
            }
    )
}

/// The verdict on any edit to the spec of a template that is rotated.
fn rotation(template: &ObjectPair<'_>, owner: &ObjectPair<'_>) -> Verdict {
    if template.new.kind.is_none() && template.old.api_version() != template.new.api_version() {
        Verdict::OTHER_VERSION
    } else if owner.new.kind_name() == WorkerKind::MachineDeployment.as_str() {
        deployment_rollout(&owner.new.normal)
    } else {
        Verdict::ROLLOUT
    }
}

/// The control plane or the worker whose machines are made from the object in a role.
fn machine_owner(role: &Role) -> Option<Role> {
    match role {
        Role::ControlPlane | Role::ControlPlaneInfrastructure => Some(Role::ControlPlane),
        Role::Worker { kind, name, part } if *part != WorkerPart::HealthCheck => {
            Some(Role::Worker { kind: *kind, name: name.clone(), part: WorkerPart::Itself })
        }
        _ => None,
    }
}

/// The workers that defer their upgrade, or hold the sequence, or come after one of their kind that holds it.
fn held_workers(renderer: &Renderer<'_>, side: &Rendered<'_>) -> HashSet<Role> {
    let cluster = renderer.validator.scheme().read::<Cluster>(&side.cluster.json().to_string()).unwrap_or_default();
    let (mut held, mut held_sequences) = (HashSet::new(), HashSet::new());
    for group in cluster.groups() {
        let kind = match group.kind {
            GroupKind::MachineDeployment => WorkerKind::MachineDeployment,
            GroupKind::MachinePool => WorkerKind::MachinePool,
            GroupKind::ControlPlane => continue,
        };
        if group.has_annotation(TOPOLOGY_HOLD_UPGRADE_SEQUENCE) {
            held_sequences.insert(kind);
        }
        // A pinned worker is no part of the sequence.
        let is_held = held_sequences.contains(&kind) || group.has_annotation(TOPOLOGY_DEFER_UPGRADE);
        if is_held && group.pinned_version.is_none() {
            held.insert(Role::Worker { kind, name: group.name.to_owned(), part: WorkerPart::Itself });
        }
    }
    held
}
