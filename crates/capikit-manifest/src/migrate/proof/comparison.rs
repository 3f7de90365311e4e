//! Renders one Cluster before and after a migration, and blames each difference on a patch of the written class.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    hash::{BuildHasher, RandomState},
    sync::Arc,
};

use capikit_machinery::crd::default_rollout_strategy;
use capikit_meta::{FieldPath, Segment};
use capikit_render::{
    Origin, PatchOutcome, Problem, RenderedObject, Renderer, Rendering,
    diff::{Change, Differ, Difference},
};
use capikit_validate::{Objects, Related, Validator};
use capikit_yaml::{Node, SlotId};
use serde_json::Value;

use super::side::{Side, is_kubeadm_kind};
use crate::{
    class_patches::patches,
    note::{CAN_REPLACE_MACHINES, FieldNote, NoteKind},
};

/// How many segments the path of a JSON patch has: `spec.patches[0].definitions[0].jsonPatches[0]`.
const OPERATION_DEPTH: usize = 7;

/// One way in which the migrated class does not do what it did.
#[derive(Clone)]
pub(super) struct Fault {
    pub(super) kind: FaultKind,
    /// The patch to mend, in the class as it is written; `spec` if no patch has a part in it.
    pub(super) place: FieldPath,
    /// The other patches that write to the field.
    pub(super) accomplices: Vec<FieldPath>,
    /// What differs, as the end of a sentence.
    pub(super) what: String,
    /// The Clusters that show it, as phrases such as `with names = []`.
    pub(super) shown_by: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FaultKind {
    /// The controller gets stuck, or an object is refused.
    Failure,
    Content,
    /// A list has the same items in another order.
    Order,
}

impl Fault {
    /// Whether two faults are mended together, and so need one note.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        self.kind == other.kind && self.place == other.place
    }

    pub(super) fn to_note(&self) -> FieldNote {
        NoteKind::Todo.at(&self.place, format_args!("{}, {}", self.shown_by.join(", and "), self.what))
    }
}

pub(super) struct Comparison<'a> {
    renderer: Renderer<'a>,
    /// Tells which patches ran. It copies a template for each patch, so it is used only while some have not.
    explaining_renderer: Renderer<'a>,
    before: Side,
    after: Side,
    /// The path of each value in the class as it is written.
    written_paths: BTreeMap<SlotId, FieldPath>,
    /// The names of the patches that have not run yet, with their paths in the class `before`.
    idle_patches: HashMap<String, FieldPath>,
    /// Fingerprints of the pairs of objects that were found equal. Most samples change only one object.
    equal_pairs: (RandomState, HashSet<u64>),
}

impl<'a> Comparison<'a> {
    pub(super) fn new(validator: &'a Validator, written: &Node, before: Side, after: Side) -> Self {
        let mut written_paths = BTreeMap::new();
        written.walk_paths(&FieldPath::default(), &mut |path, node| {
            if let Some(slot) = node.slot {
                written_paths.entry(slot).or_insert_with(|| path.clone());
            }
            path.segments().len() < OPERATION_DEPTH
        });
        let name_at = |path: &FieldPath| Some(path.find(&before.json)?["name"].as_str()?.to_owned());
        let idle_patches = patches(&before.class).filter_map(|(path, _)| Some((name_at(&path)?, path))).collect();
        Self {
            renderer: Renderer::new(validator),
            explaining_renderer: Renderer::new(validator).explain(true),
            before,
            after,
            written_paths,
            idle_patches,
            equal_pairs: Default::default(),
        }
    }

    /// About how many bytes one comparison handles.
    pub(super) fn weight(&self) -> usize {
        self.before.weight.saturating_add(self.after.weight)
    }

    /// The written places of the patches that ran for no Cluster so far.
    pub(super) fn idle_patches(&self) -> impl Iterator<Item = FieldPath> {
        self.idle_patches.values().filter_map(|path| self.written_path(&self.before, path))
    }

    /// The faults that a Cluster shows. The error says why it did not work before either.
    pub(super) fn run(&mut self, cluster: Value) -> Result<Vec<Fault>, String> {
        let cluster = Arc::new(Related::new(cluster));
        let renderer = if self.idle_patches.is_empty() { &self.renderer } else { &self.explaining_renderer };
        let old = renderer.render(&cluster, &self.before.objects);
        if let Some(problem) = errors(&old).next() {
            return Err(reason(problem).to_owned());
        }
        for patch in old.patches.iter().filter(|patch| patch.outcome == PatchOutcome::Applied) {
            self.idle_patches.remove(&patch.name);
        }

        let new = self.renderer.render(&cluster, &self.after.objects);
        let mut faults = Vec::from_iter(errors(&new).map(|problem| self.failure(problem)));
        if faults.is_empty() {
            for old in old.objects.iter().filter(|object| is_kubeadm_kind(object.json["kind"].as_str())) {
                let Some(new) = new.object(&old.role) else { continue };
                let changes = self.changes(old, new);
                faults.extend(changes.iter().map(|change| self.difference(change, old, new)));
                faults.extend(lost_rollout_strategy(&old.json, &new.json));
            }
        }
        Ok(faults)
    }

    fn changes(&mut self, old: &RenderedObject, new: &RenderedObject) -> Vec<Change> {
        let (hasher, known) = &mut self.equal_pairs;
        let fingerprint = hasher.hash_one([&old.json, &new.json]);
        if known.contains(&fingerprint) {
            return Vec::new();
        }
        let [old, new] = [old, new].map(|object| {
            let mut json = object.json.clone();
            // An owner that does not exist yet has no uid, which would get the object refused.
            json["metadata"].as_object_mut().map(|metadata| metadata.remove("ownerReferences"));
            Arc::new(Related::new(json))
        });
        let mut changes = Differ::new(&self.renderer).objects(&old, &new, &Objects::default());
        changes.retain(|change| change.finding.is_none());
        if changes.is_empty() {
            known.insert(fingerprint);
        }
        changes
    }

    fn failure(&self, problem: &Problem) -> Fault {
        let what = format!("the class no longer works: {}", reason(problem));
        fault(FaultKind::Failure, self.patch_at(&self.after, &problem.origin).into_iter().collect(), what)
    }

    fn difference(&self, change: &Change, old: &RenderedObject, new: &RenderedObject) -> Fault {
        let item = change.item.as_ref().map(|item| format!(" ({item})")).unwrap_or_default();
        let field = format!("{}{item} of the {}", change.path, change.object.kind);
        let (kind, what) = match change.difference {
            Some(Difference::Reordered) => {
                (FaultKind::Order, format!("the order in {field} changes, which {CAN_REPLACE_MACHINES}"))
            }
            Some(Difference::Added) => (FaultKind::Content, format!("{field} is now set, and was not")),
            Some(Difference::Removed) => (FaultKind::Content, format!("{field} is no longer set")),
            Some(_) => (FaultKind::Content, format!("{field} gets another value than before")),
            None => (FaultKind::Content, format!("the {} cannot be compared any more", change.object.kind)),
        };

        // The cause has the path at which a removed field was written, in the old version.
        let mut sides =
            [(&self.after, new, change.path.clone()), (&self.before, old, change.cause.origin.path.clone())];
        if change.difference == Some(Difference::Removed) {
            sides.reverse();
        }
        let mut culprits = Vec::new();
        // If no patch wrote to the field itself, one that wrote to its list or block is to blame.
        for levels_up in 0..=2 {
            for (side, object, path) in &sides {
                let kept = path.segments().len().saturating_sub(levels_up);
                let origins = object.origins(&path.segments().iter().take(kept).collect());
                culprits.extend(origins.iter().filter_map(|origin| self.patch_at(side, origin)));
            }
            if !culprits.is_empty() {
                break;
            }
        }
        fault(kind, culprits, what)
    }

    /// The written patch that a place in one side's class is part of, or was translated from.
    fn patch_at(&self, side: &Side, origin: &Origin) -> Option<FieldPath> {
        let is_in_class = origin.object.json()["kind"] == side.json["kind"];
        let is_in_patch = matches!(origin.path.segments(), [_, Segment::Key(key), _, ..] if key == "patches");
        let operation = origin.path.segments().iter().take(OPERATION_DEPTH).collect();
        self.written_path(side, &operation).filter(|_| is_in_class && is_in_patch)
    }

    fn written_path(&self, side: &Side, path: &FieldPath) -> Option<FieldPath> {
        self.written_paths.get(&side.class.nearest_slot(path.segments())?).cloned()
    }
}

/// A fault at the first of the culprits that is a written operation. One that the translation has added is known only
/// by the list that it is in.
fn fault(kind: FaultKind, culprits: Vec<FieldPath>, what: String) -> Fault {
    let written = culprits.iter().find(|path| path.segments().len() == OPERATION_DEPTH);
    let place = written.or(culprits.first()).cloned().unwrap_or_else(|| FieldPath::from_iter(["spec"]));
    Fault { kind, place, accomplices: culprits, what, shown_by: Vec::new() }
}

/// The fault of a control plane whose `rollout` has lost the strategy that only the older schemas fill in. Comparing
/// does not show it, because that applies the defaults of the webhook first. A class that says nothing of rollouts
/// leaves all of them to the webhook, and is not reported.
fn lost_rollout_strategy(old: &Value, new: &Value) -> Option<Fault> {
    let rollout = new["spec"]["rollout"].as_object()?;
    (!rollout.contains_key("strategy") && old["spec"]["rolloutStrategy"] == default_rollout_strategy()).then(|| {
        let what = "the KubeadmControlPlane has rollout settings but no longer a strategy, which is left to its \
            webhook; to keep it, give the template `rollout.strategy: {type: RollingUpdate, rollingUpdate: \
            {maxSurge: 1}}`";
        fault(FaultKind::Content, vec![FieldPath::from_iter(["spec", "controlPlane"])], what.to_owned())
    })
}

fn errors(rendering: &Rendering) -> impl Iterator<Item = &Problem> {
    rendering.problems.iter().filter(|problem| problem.finding.is_error())
}

/// The message of a problem without the name of the Cluster, which it starts with.
fn reason(problem: &Problem) -> &str {
    let message = &problem.finding.message;
    message.split_once(": ").map_or(message, |(_, reason)| reason)
}
