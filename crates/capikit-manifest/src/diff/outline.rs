//! Arranges the changes for people: the machines that are replaced, and then each cause once for a whole fleet.

use std::collections::{BTreeMap, BTreeSet};

use capikit_meta::{FieldPath, Segment};
use capikit_render::diff::{Change, Difference, Effect, Machines, Side, Subject};

use super::{
    cluster_names::qualified,
    report::{DiffReport, FileChange},
};
use crate::words::count;

/// How many of the clusters that share a change are named.
const MAX_NAMED: usize = 5;

/// A report, in the order in which it is printed.
pub(super) struct Outline<'a> {
    /// The summary. It has no text from the input.
    pub(super) headline: String,
    pub(super) rolls: Vec<Roll>,
    pub(super) sections: BTreeMap<Effect, Vec<Entry>>,
    pub(super) notes: &'a [String],
}

/// The machines that one cluster replaces.
pub(super) struct Roll {
    pub(super) cluster: String,
    /// Such as `8 machines`.
    pub(super) total: String,
    /// Such as `3 of KubeadmControlPlane edge`.
    pub(super) owners: String,
}

/// One change, to any number of objects that have it for the same cause.
pub(super) struct Entry {
    /// The file and the line.
    pub(super) place: String,
    /// The object or the kind, the field, and how it changes.
    pub(super) what: String,
    /// The clusters that it happens to; empty if none is known.
    pub(super) clusters: String,
    pub(super) message: Option<String>,
    pub(super) note: Option<String>,
}

impl<'a> Outline<'a> {
    pub(super) fn of(report: &'a DiffReport) -> Self {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for one @ FileChange { change, file, position, .. } in &report.changes {
            // Clusters differ in the index at which a patch appends an item.
            let keys = change.path.segments().iter().filter(|step| matches!(step, Segment::Key(_)));
            let field = (&change.object.kind, FieldPath::from_iter(keys), &change.item, change.difference);
            let reason = (&change.note, change.finding.as_ref().map(|finding| &finding.rule));
            groups.entry((change.effect, file.to_string(), position, field, reason)).or_default().push(one);
        }
        let mut sections = BTreeMap::<_, Vec<_>>::new();
        for ((effect, ..), group) in &groups {
            sections.entry(*effect).or_default().extend(Entry::of(group));
        }

        let by_cluster = machines_by_cluster(&report.changes);
        let rolls = by_cluster.iter().map(|(cluster, owners)| {
            // An input is told from others by its address, which gives no order that would be the same in each run.
            let mut in_order = Vec::from_iter(owners.iter().map(|((_, owner), number)| (owner, number)));
            in_order.sort_unstable();
            let each = in_order.into_iter().map(|(owner, number)| {
                let number = number.map_or_else(|| "all".to_owned(), |number| number.to_string());
                format!("{number} of {} {}", owner.kind, owner.name)
            });
            Roll { cluster: cluster.clone(), total: machines(owners.values()), owners: Vec::from_iter(each).join(", ") }
        });
        Self { headline: headline(report, &by_cluster), rolls: rolls.collect(), sections, notes: &report.notes }
    }
}

/// For each cluster, how many machines each of its owners replaces; `None` where that is not known.
type MachinesByCluster<'a> = BTreeMap<String, BTreeMap<(usize, &'a Subject), Option<u64>>>;

fn machines_by_cluster(changes: &[FileChange]) -> MachinesByCluster<'_> {
    let mut by_cluster = MachinesByCluster::new();
    for one in changes {
        let Some(Machines { owner, count, .. }) = &one.change.machines else { continue };
        let cluster = one.cluster_label().unwrap_or_else(|| qualified(Some(&owner.namespace), &owner.name));
        // Several changes replace a machine only once.
        let known = by_cluster.entry(cluster).or_default().entry((one.input, owner)).or_insert(*count);
        *known = known.zip(*count).map(|(known, count)| known.max(count));
    }
    by_cluster
}

/// A sum of machines in words.
fn machines<'a>(counts: impl Iterator<Item = &'a Option<u64>> + Clone) -> String {
    let sum = counts.clone().flatten().fold(0_u64, |sum, &number| sum.saturating_add(number));
    let known = count(usize::try_from(sum).unwrap_or(usize::MAX), "machine", "machines");
    match (counts.clone().all(Option::is_some), sum) {
        (true, _) => known,
        (false, 0) => "an unknown number of machines".to_owned(),
        (false, _) => format!("{known} and an unknown number more"),
    }
}

fn headline(report: &DiffReport, by_cluster: &MachinesByCluster<'_>) -> String {
    if !report.broken.is_empty() {
        return format!(
            "Nothing was compared, because {} not parse",
            count(report.broken.len(), "file does", "files do")
        );
    }
    if report.changes.is_empty() {
        return if report.notes.is_empty() { "No change" } else { "No change in what could be compared" }.to_owned();
    }
    let mut parts = vec![if !by_cluster.is_empty() {
        let all = machines(by_cluster.values().flat_map(BTreeMap::values));
        format!("Replaces {all} in {}", count(by_cluster.len(), "cluster", "clusters"))
    } else if report.has(Effect::Unknown) || report.has(Effect::Refused) {
        "Cannot tell whether machines are replaced".to_owned()
    } else {
        "Replaces no machine".to_owned()
    }];
    for (effect, one, many) in [
        (Effect::Refused, "change is refused or gets stuck", "changes are refused or get stuck"),
        (Effect::Unknown, "change has an unknown effect", "changes have an unknown effect"),
        (Effect::Deleted, "object is deleted", "objects are deleted"),
    ] {
        let number = report.changes.iter().filter(|found| found.change.effect == effect).count();
        parts.extend((number > 0).then(|| count(number, one, many)));
    }
    parts.join("; ")
}

/// The title of the changes that have an effect.
pub(super) fn title(effect: Effect) -> &'static str {
    match effect {
        Effect::Rollout => "Replaces machines",
        Effect::Refused => "Refused or stuck",
        Effect::Deleted => "Deleted",
        Effect::Created => "Created",
        Effect::Scale => "Scales",
        Effect::InPlace => "In place",
        _ => "Unknown effect",
    }
}

impl Entry {
    fn of(group: &[&FileChange]) -> Option<Self> {
        let FileChange { change: first, file, position, .. } = *group.first()?;
        let all = |is_same: &dyn Fn(&Change) -> bool| group.iter().all(|one| is_same(&one.change));

        let mut place = position.map_or_else(|| file.to_string(), |position| format!("{file}:{}", position.line));
        place.extend((first.cause.side == Side::Old).then_some(" (old)"));

        let mut words = vec![first.object.kind.clone()];
        words.extend(all(&|other| other.object == first.object).then(|| first.object.name.clone()));
        words.retain(|word| !word.is_empty());
        let mut what = words.join(" ");
        if !first.path.segments().is_empty() {
            what += &format!(": {}", first.path);
        }
        what.extend(first.item.as_ref().map(|item| format!(" ({item})")));
        let has_same_values = all(&|other| (&other.before, &other.after) == (&first.before, &first.after));
        what += &match (first.difference, &first.before, &first.after) {
            (Some(Difference::Changed), Some(before), Some(after)) if has_same_values => {
                format!(" {before} -> {after}")
            }
            (Some(Difference::Added), _, Some(after)) if has_same_values => format!(" added: {after}"),
            (Some(Difference::Removed), Some(before), _) if has_same_values => format!(" removed: {before}"),
            (Some(difference), ..) => format!(" {}", difference.as_str()),
            (None, ..) => String::new(),
        };

        let clusters = BTreeSet::from_iter(group.iter().filter_map(|one| one.cluster_label()));
        let mut named = Vec::from_iter(clusters.iter().map(String::as_str).take(MAX_NAMED)).join(", ");
        named.extend((clusters.len() > MAX_NAMED).then(|| format!(" and {} more", clusters.len() - MAX_NAMED)));
        let message = first.finding.as_ref().map(|finding| format!("{} [{}]", finding.message, finding.rule));
        Some(Self { place, what, clusters: named, message, note: first.note.clone() })
    }
}
