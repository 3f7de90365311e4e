//! Decides which Clusters to compare a class with, and finds out which of their values show a fault.
//!
//! All combinations of values would be far too many. So each choice is tried alone, against a Cluster with the plainest
//! values and against one with typical values, and then choices are mixed in a way that is the same on every run.

use std::collections::{BTreeSet, HashMap};

use capikit_meta::FieldPath;
use serde_json::Value;

use super::{
    comparison::{Comparison, Fault},
    samples::{Axis, Sample, Samples},
    unchecked,
};
use crate::note::{FieldNote, NoteKind};

/// The most Clusters that are compared for one class, of those at hand and of made-up ones each.
const MAX_CLUSTERS: usize = 1000;
/// A large class gets fewer: as many as make this many bytes to render.
const MAX_BYTES: usize = 256 << 20;
/// How many mixes of choices are tried.
const MIXES: usize = 64;
/// How many other choices are tried to find out whether an axis matters.
const ALTERNATIVES: usize = 4;

pub(super) struct Search<'a> {
    comparison: Comparison<'a>,
    samples: &'a Samples,
    limit: usize,
    /// The faults of each sample so far; `None` if it did not work before the migration.
    outcomes: HashMap<Sample, Option<Vec<Fault>>>,
    /// Each fault with the first sample that showed it.
    found: Vec<(Fault, Sample)>,
    /// Why the first Cluster that did not work before the migration failed.
    obstacle: Option<String>,
    has_compared: bool,
    is_cut_short: bool,
}

impl<'a> Search<'a> {
    pub(super) fn new(comparison: Comparison<'a>, samples: &'a Samples) -> Self {
        let limit = (MAX_BYTES / comparison.weight().max(1)).clamp(1, MAX_CLUSTERS);
        let (outcomes, found, obstacle) = Default::default();
        Self { comparison, samples, limit, outcomes, found, obstacle, has_compared: false, is_cut_short: false }
    }

    /// The faults, and warnings on what was not covered. The error says why no Cluster could be compared.
    pub(super) fn run(
        mut self,
        at_hand: impl Iterator<Item = (String, Value)>,
    ) -> Result<(Vec<Fault>, Vec<FieldNote>), FieldNote> {
        self.try_samples();
        let is_cut_short = self.is_cut_short;
        let mut faults = Vec::new();
        for (fault, sample) in self.found.clone() {
            faults.push(Fault { shown_by: vec![self.values_that_matter(&fault, sample)], ..fault });
        }
        self.is_cut_short = is_cut_short;
        self.try_clusters(at_hand, &mut faults);

        let spec = FieldPath::from_iter(["spec"]);
        if let Some(obstacle) = self.obstacle.as_ref().filter(|_| !self.has_compared) {
            return Err(unchecked(&spec, format_args!("no Cluster that was tried worked before either: {obstacle}")));
        }
        let idle = "this patch is not checked by rendering, because it ran for no Cluster that was tried";
        let mut doubts = Vec::from_iter(self.comparison.idle_patches().map(|path| NoteKind::Warning.at(&path, idle)));
        if self.is_cut_short {
            let message =
                format_args!("the class is only partly checked: rendering stopped at {} Clusters", self.limit);
            doubts.push(NoteKind::Warning.at(&spec, message));
        }
        Ok((faults, doubts))
    }

    fn try_clusters(&mut self, mut at_hand: impl Iterator<Item = (String, Value)>, faults: &mut Vec<Fault>) {
        let mut named = BTreeSet::new();
        for (name, cluster) in at_hand.by_ref().take(self.limit) {
            for fault in self.compare(cluster).into_iter().flatten() {
                let index = faults.iter().position(|known| known.is_like(&fault)).unwrap_or(faults.len());
                if index == faults.len() {
                    faults.push(fault);
                }
                if named.insert(index) {
                    faults[index].shown_by.push(format!("for Cluster {name}"));
                }
            }
        }
        self.is_cut_short |= at_hand.next().is_some();
    }

    fn try_samples(&mut self) {
        let samples = self.samples;
        let plainest = samples.plainest();
        self.outcome(&plainest);
        // A typical text may not suit the field that it goes to, as a word does not suit a duration.
        let mut candidates = (0..ALTERNATIVES).map(|offset| samples.typical(offset));
        let typical = candidates.find(|sample| self.outcome(sample).is_some()).unwrap_or_else(|| samples.typical(0));
        self.try_each_choice(&typical);
        self.try_each_choice(&plainest);

        // A choice that never worked would spoil most of the mixes that it is in.
        let working = Vec::from_iter(self.outcomes.iter().filter(|(_, outcome)| outcome.is_some()).map(|(one, _)| one));
        let usable = |(position, axis): (usize, &Axis)| {
            let has_worked = |index: &usize| working.is_empty() || working.iter().any(|one| one[position] == *index);
            (axis.is_override(), Vec::from_iter((0..axis.choices.len()).filter(has_worked)))
        };
        let usable = Vec::from_iter(samples.axes.iter().enumerate().map(usable));
        // The seed is fixed, so that the notes are the same on every run.
        let mut dice = fastrand::Rng::with_seed(0);
        for mix in 0..MIXES {
            // Overrides hide the Cluster's own values from the workers, so most mixes have none.
            let choose = |(is_override, indexes): &(bool, Vec<usize>)| match *is_override && mix % 4 != 0 {
                true => 0,
                false => dice.choice(indexes).copied().unwrap_or_default(),
            };
            self.outcome(&usable.iter().map(choose).collect());
        }
    }

    fn try_each_choice(&mut self, base: &Sample) {
        for (position, axis) in self.samples.axes.iter().enumerate() {
            for index in 0..axis.choices.len() {
                if !self.is_cut_short {
                    self.outcome(&with_choice(base, position, index));
                }
            }
        }
    }

    /// Makes a sample as plain as the fault allows, and names the choices for which another one hides the fault.
    fn values_that_matter(&mut self, fault: &Fault, mut sample: Sample) -> String {
        let axes = &self.samples.axes;
        for position in 0..axes.len() {
            if sample[position] > 0 && self.shows(fault, &with_choice(&sample, position, 0)) == Some(true) {
                sample[position] = 0;
            }
        }
        let mut named = Vec::new();
        for (position, axis) in axes.iter().enumerate().filter(|(at, axis)| axis.is_worth_naming(sample[*at])) {
            let mut others =
                (0..axis.choices.len().min(ALTERNATIVES)).map(|index| with_choice(&sample, position, index));
            if sample[position] > 0 || !self.is_cut_short && others.any(|one| self.shows(fault, &one) == Some(false)) {
                named.push(axis.describe(sample[position]));
            }
        }
        if named.is_empty() { "with default values".into() } else { format!("with {}", named.join(" and ")) }
    }

    fn shows(&mut self, fault: &Fault, sample: &Sample) -> Option<bool> {
        Some(self.outcome(sample)?.iter().any(|other| other.is_like(fault)))
    }

    /// The faults of a sample; `None` if it did not work before the migration, or if the limit is reached.
    fn outcome(&mut self, sample: &Sample) -> Option<&[Fault]> {
        if !self.outcomes.contains_key(sample) {
            if self.outcomes.len() >= self.limit {
                self.is_cut_short = true;
                return None;
            }
            let faults = self.compare(self.samples.cluster(sample));
            for fault in faults.iter().flatten() {
                if !self.found.iter().any(|(known, _)| known.is_like(fault)) {
                    self.found.push((fault.clone(), sample.clone()));
                }
            }
            self.outcomes.insert(sample.clone(), faults);
        }
        self.outcomes.get(sample)?.as_deref()
    }

    fn compare(&mut self, cluster: Value) -> Option<Vec<Fault>> {
        let result = self.comparison.run(cluster);
        self.has_compared |= result.is_ok();
        result.map_err(|reason| _ = self.obstacle.get_or_insert(reason)).ok()
    }
}

fn with_choice(sample: &Sample, position: usize, index: usize) -> Sample {
    let mut changed = sample.clone();
    changed[position] = index;
    changed
}
