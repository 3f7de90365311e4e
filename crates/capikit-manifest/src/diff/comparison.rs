//! Pairs the whole objects of two runs, and compares each pair, and the renderings of each pair of Clusters.

use std::{collections::HashSet, sync::Arc};

use capikit_meta::Finding;
use capikit_render::diff::{Change, Differ, Effect, Rendered, Side, TopologyUse};
use capikit_v1beta2::{ClusterClass, labels};
use capikit_validate::{Objects, Related};

use super::{
    cluster_names::ClusterNames,
    report::{DiffReport, FileChange},
    uncompared::{placeholder_lines, unknown},
};
use crate::{
    fleet::{Fleet, RenderedCluster},
    manifest::{Manifest, Object},
    nearest::Located,
    parallel::{self, Workload},
    references,
    validate::{run::Run, stored::StoredObjects},
    words::count,
};

/// The work on two runs. Each array has the old side, and then the new one.
pub(super) struct Comparison<'r, 'a> {
    runs: [&'r Run<'a>; 2],
    fleets: [&'r Fleet<'r, 'a>; 2],
    differ: Differ<'r>,
    stored: StoredObjects<'a>,
    names: ClusterNames<'r, 'a>,
    workload: Workload,
}

/// What is kept of a Cluster once its renderings have been compared.
#[derive(Default)]
struct Outcome {
    changes: Vec<FileChange>,
    /// The addresses of the new Cluster, its class and its templates, if there was an old Cluster to compare with.
    sources: Vec<usize>,
    /// Whether it cannot be rendered in full, but nothing that it is made of has changed.
    is_passed_over: bool,
}

impl<'r, 'a> Comparison<'r, 'a> {
    pub(super) fn new(runs @ [old, new]: [&'r Run<'a>; 2], fleets: [&'r Fleet<'r, 'a>; 2], files: &[Manifest]) -> Self {
        // The new run does not know the old objects, so that rendering misses a template that is deleted.
        let stored = StoredObjects::pair(old.related.inputs.objects(), files, &new.related.inputs.by_name);
        let (differ, names) = (Differ::new(&fleets[1].renderer), ClusterNames::new(&new.related));
        Self { runs, fleets, differ, stored, names, workload: Workload::of(files) }
    }

    pub(super) fn add_to(&self, report: &mut DiffReport) {
        let [old_run, new_run] = self.runs;
        let outcomes =
            parallel::map(&self.topologies(), self.workload, |(old, new)| self.compare_renderings(*old, new));
        let rendered: HashSet<_> = outcomes.iter().flat_map(|outcome| &outcome.sources).copied().collect();
        let passed_over = outcomes.iter().filter(|outcome| outcome.is_passed_over).count();
        if passed_over > 0 {
            let clusters = count(passed_over, "Cluster", "Clusters");
            report.notes.push(format!("{clusters} could not be rendered in full, from inputs that have not changed"));
        }
        report.changes.extend(outcomes.into_iter().flat_map(|outcome| outcome.changes));

        let of_classes = self.templates_of_classes();
        let changes = parallel::map(new_run.related.inputs.objects(), self.workload, |new| {
            let topology_use = match new.object.address() {
                address if rendered.contains(&address) => TopologyUse::Rendered,
                address if of_classes.contains(&address) => TopologyUse::NotRendered,
                _ => TopologyUse::None,
            };
            self.compare_objects(new, topology_use)
        });
        report.changes.extend(changes.into_iter().flatten());
        // Rendering admits the Cluster too, and so finds some of the same faults.
        let mut seen = HashSet::new();
        report.changes.retain(|one| {
            let Some(Finding { rule, .. }) = &one.change.finding else { return true };
            seen.insert((one.input, one.file.clone(), one.change.cause.origin.path.clone(), rule.clone()))
        });

        let old_names = ClusterNames::new(&old_run.related);
        let deleted = self.stored.unmatched.iter().filter(|old| old.object.id().is_some() && !is_generated(old.object));
        report.changes.extend(deleted.map(|old| {
            FileChange::of_object(Effect::Deleted, old.object, Side::Old).in_cluster(old_names.of(old), old.object)
        }));
    }

    /// What a new object replaces: an old one, or else a related one, which exists too.
    fn old_form(&self, new: &Located<'a>) -> Option<&Located<'a>> {
        let [existing, _] = &self.runs[0].related.existing;
        let related = || Some(&**existing.by_name.nearest(new.object.key()?, &new.location)?.chosen());
        self.stored.of(new.object).map(|pair| &*pair.stored).or_else(related)
    }

    /// Each Cluster with a topology on the new side, with its old form.
    fn topologies(&self) -> Vec<(Option<&Located<'a>>, &Located<'a>)> {
        let mut all = Vec::from_iter(self.fleets[1].clusters().into_iter().map(|new| (self.old_form(new), &**new)));
        let is_among_inputs = |located: &Located<'a>| {
            let has =
                |run: &Run<'a>| run.related.inputs.by_name.nearest(located.object.key()?, &located.location).map(drop);
            self.runs.into_iter().any(|run| has(run).is_some())
        };
        let [existing, _] = &self.runs[1].related.existing;
        let related = existing.objects().iter().filter(|one| one.object.has_topology() && !is_among_inputs(one));
        all.extend(related.map(|cluster| (Some(&**cluster), &**cluster)));
        all
    }

    /// The addresses of the templates that any class refers to.
    fn templates_of_classes(&self) -> HashSet<usize> {
        let (related, mut templates) = (&self.runs[1].related, HashSet::new());
        for class in related.inputs.objects().iter().chain(related.existing[0].objects()) {
            let Some(id) = class.object.id().filter(|id| id.is::<ClusterClass>()) else { continue };
            let references = references::find(&id, true, &class.object.to_value()["spec"]);
            let found = references.iter().filter_map(|reference| related.find(reference.target.key(), &class.location));
            templates.extend(found.map(|template| template.chosen().object.address()));
        }
        templates
    }

    fn compare_renderings(&self, old: Option<&Located<'a>>, cluster: &Located<'a>) -> Outcome {
        let (old, new) = (old.map(|old| self.fleets[0].render(old)), self.fleets[1].render(cluster));
        let Some(new_side) = as_side(&new) else { return Outcome::default() };
        let mut outcome = Outcome::default();
        let mut changes = match old.as_ref().and_then(|old| Some((old, as_side(old)?))) {
            Some((old, old_side)) => {
                outcome.sources.extend(new.sources.iter().map(|(_, source)| source.address()));
                outcome.is_passed_over = !new_side.is_complete() && self.have_same_sources(old, &new);
                if outcome.is_passed_over { new_side.refusals() } else { self.differ.renderings(&old_side, &new_side) }
            }
            None => new_side.refusals(),
        };
        outcome.is_passed_over &= changes.is_empty();
        if !changes.is_empty() {
            changes.extend(new.ambiguous.iter().map(|warning| {
                let mut change = Change::of_object(Effect::Unknown, &stand_in(new.cluster), Side::New);
                change.finding = Some(warning.clone());
                change
            }));
        }

        let name = self.names.of(cluster);
        outcome.changes.extend(changes.into_iter().map(|change| {
            let side = old.as_ref().filter(|_| change.cause.side == Side::Old).unwrap_or(&new);
            let source = side.object_at(&change.cause.origin).unwrap_or(side.cluster);
            FileChange::new(change, source).in_cluster(name.clone(), cluster.object)
        }));
        outcome
    }

    fn have_same_sources(&self, old: &RenderedCluster<'a>, new: &RenderedCluster<'a>) -> bool {
        let is_same = |((old, _), (new, _)): (&(Arc<Related>, _), &(Arc<Related>, _))| {
            self.differ.objects(old, new, &Objects::default()).iter().all(|change| change.effect == Effect::Refused)
        };
        old.sources.len() == new.sources.len() && old.sources.iter().zip(&new.sources).all(is_same)
    }

    fn compare_objects(&self, located: &Located<'a>, topology_use: TopologyUse) -> Vec<FileChange> {
        let new = located.object;
        if new.id().is_none() {
            return Vec::new();
        }
        let old = self.old_form(located).map(|old| old.object);
        let mut changes = Vec::new();
        if self.stored.of(new).is_some_and(|pair| pair.rival.is_some()) {
            changes.push(unknown(new, Side::New, "two old objects match this one equally well; only one was compared"));
        }
        if old.is_some_and(|old| !placeholder_lines(old).eq(placeholder_lines(new))) {
            changes.push(unknown(new, Side::New, "other placeholders stand for whole lines of it; fill them in"));
        }
        if old.is_none_or(|old| old.node != new.node) {
            let (run, view) = (self.runs[1], self.runs[1].related.seen_from(located));
            let forms = (old.map(|old| Arc::new(Related::new(old.to_value()))), Arc::new(Related::new(new.to_value())));
            let admission = run.admit_written(new, forms.0.as_deref().map(Related::json), &view);
            let overlooked = || Vec::from_iter(new.why_overlooked(run.validator.scheme()));
            let mut errors = admission.map_or_else(overlooked, |admission| admission.findings);
            errors.retain(Finding::is_error);
            let found = match &forms {
                (Some(old), new) => self.differ.validated_objects([old, new], &view, topology_use, &errors),
                (None, new) => Change::of_creation(new, &errors),
            };
            changes.extend(found.into_iter().map(|change| {
                let source = old.filter(|_| change.cause.side == Side::Old).unwrap_or(new);
                FileChange::new(change, source)
            }));
        }
        changes.into_iter().map(|change| change.in_cluster(self.names.of(located), new)).collect()
    }
}

fn as_side<'c>(rendered: &'c RenderedCluster<'_>) -> Option<Rendered<'c>> {
    let mut sources = rendered.sources.iter().map(|(related, _)| related);
    Some(Rendered::new(sources.next()?, &rendered.rendering).sources(sources))
}

/// An object's kind and name, without the content that a change to the whole of it has no use for.
pub(super) fn stand_in(object: Object<'_>) -> Arc<Related> {
    let metadata = serde_json::json!({"namespace": object.namespace(), "name": object.name()});
    Arc::new(Related::new(serde_json::json!({"kind": object.kind(), "metadata": metadata})))
}

/// Whether a controller has made an object of a dump. No manifest has it, and yet it stays.
fn is_generated(object: Object<'_>) -> bool {
    let Some(metadata) = object.node.get("metadata").filter(|metadata| metadata.get("uid").is_some()) else {
        return false;
    };
    // A Cluster becomes the controller of objects that people write, such as its control plane.
    let is_controller = |owner: &capikit_yaml::Node| {
        owner.get("controller").is_some_and(|flag| flag.to_value() == true) && owner.string("kind") != Some("Cluster")
    };
    let is_of_topology = metadata.get("labels").is_some_and(|all| all.get(labels::TOPOLOGY_OWNED).is_some());
    is_of_topology && !object.is_cluster() || metadata.items_of("ownerReferences").iter().any(is_controller)
}
