//! What is wrong with a selection.

use std::collections::{BTreeSet, HashSet};

use capikit_v1beta2::{ClusterClass, ClusterResourceSetBinding, secrets::Purpose};

use super::{
    Cause, MoveReason, Problem,
    dump::Dump,
    entry::{Entry, metadata},
    id::SECRET,
    kinds::INSTALLED,
    links::Link,
    selection::Selection,
};

/// The error for a namespace that the dump does not have. Cluster-scoped objects would still make a plan, so a misspelt
/// name would otherwise pass.
pub(super) fn unknown_namespace(wanted: &str, dump: &Dump<'_>) -> Option<Problem> {
    let namespaced = dump.entries.iter().filter(|entry| entry.id.namespace.is_some());
    let (stated, assumed): (Vec<_>, Vec<_>) =
        namespaced.partition(|entry| entry.object.namespace() == entry.id.namespace.as_deref());
    let existing: BTreeSet<_> = stated.iter().filter_map(|entry| entry.id.namespace.as_deref()).collect();
    // An object that states no namespace is taken to be in the wanted one, whatever its name. Beside objects that do
    // state one, that counts only for a Cluster, a class or a resource set: a stray Secret must not hide a typo.
    if existing.contains(wanted) || assumed.iter().any(|entry| existing.is_empty() || entry.traits.is_root) {
        return None;
    }
    let example = stated.into_iter().min_by_key(|entry| !entry.traits.is_root).or(dump.entries.first())?;
    let existing = existing.into_iter().map(String::from).collect();
    Some(example.problem(metadata("namespace"), Cause::UnknownNamespace { wanted: wanted.into(), existing }))
}

pub(super) fn errors(dump: &Dump<'_>, selection: &Selection<'_, '_>) -> Vec<Problem> {
    let mut errors = Vec::new();
    for entry in dump.indices().filter(|&at| selection.moves(at)).map(|at| &dump.entries[at]) {
        let mut reported = HashSet::new();
        let unmet = entry.links.iter().filter_map(|link| {
            let cause = unmet(link, dump, selection).filter(|_| reported.insert(&link.target))?;
            Some((link.field.clone(), cause))
        });
        errors.extend(unmet.chain(entry.obstacles.iter().cloned()).map(|(field, cause)| entry.problem(field, cause)));
    }
    errors
}

/// Why a moving object would not find what a link names in the target.
fn unmet(link: &Link, dump: &Dump<'_>, selection: &Selection<'_, '_>) -> Option<Cause> {
    let Some(at) = dump.named_by(link) else { return link.is_required.then(|| Cause::Missing(link.target.clone())) };
    let needed = &dump.entries[at];
    if dump.target(link).is_none() {
        return Some(Cause::Replaced(needed.id.clone()));
    }
    let is_unmet = !selection.moves(at) && (link.is_required || needed.traits.can_move);
    is_unmet.then(|| Cause::LeftBehind(needed.id.clone(), selection.stay_reason(at).into()))
}

pub(super) fn warnings(dump: &Dump<'_>, selection: &Selection<'_, '_>) -> Vec<Problem> {
    let moving = dump.indices().filter(|&at| selection.moves(at));
    let moving_kinds: HashSet<_> = moving.map(|at| dump.entries[at].id.group_kind()).collect();

    let mut warnings = Vec::new();
    for (at, entry) in dump.entries.iter().enumerate() {
        let mut warn = |field, cause| warnings.push(entry.problem(field, cause));
        if let Some(reason) = selection.move_reason(at) {
            entry.hazards.iter().cloned().for_each(|(field, cause)| warn(field, cause));
            if is_missed_by_clusterctl(entry, reason) {
                warn(metadata("name"), Cause::MissedByClusterctl);
            }
        } else if selection.exclusion(at).is_some()
            && entry.owners().next().is_some()
            && entry.owners().all(|link| dump.target(link).is_some_and(|owner| selection.leaves(owner)))
        {
            warn(metadata("ownerReferences"), Cause::Orphaned);
        }
        if entry.defines.as_ref().is_some_and(|(group, kind)| moving_kinds.contains(&(group, kind)))
            && !entry.labels.contains_key(INSTALLED)
        {
            warn(metadata("labels"), Cause::UnlabelledCrd);
        }
    }
    warnings
}

fn is_missed_by_clusterctl(entry: &Entry<'_>, reason: &MoveReason) -> bool {
    match reason {
        MoveReason::Needed(_) => !entry.id.is::<ClusterClass>(),
        // It splits a Secret's name at the last dash, so it never finds the one suffix that has dashes of its own.
        MoveReason::Cluster(_) if entry.id.group_kind() == SECRET => {
            matches!(Purpose::split(&entry.id.name), Some((_, Purpose::ApiServerEtcdClient)))
        }
        MoveReason::Cluster(_) => !entry.id.is::<ClusterResourceSetBinding>(),
        _ => false,
    }
}
