//! Checks a selection against its dump. Out come the errors that prevent a plan, and the warnings that come with one.

use std::collections::{BTreeSet, HashSet};

use capikit_v1beta2::{ClusterClass, ClusterResourceSetBinding, secrets::Purpose};

use super::{
    dependencies::Dependency,
    dump::Dump,
    entry::DumpEntry,
    kinds::INSTALLED_LABEL,
    problem::{Cause, Problem},
    reason::MoveReason,
    selection::Selection,
};
use crate::{fields::metadata_path, object_id::SECRET};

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
    Some(example.problem(metadata_path("namespace"), Cause::UnknownNamespace { wanted: wanted.into(), existing }))
}

/// The errors of the moving objects: dependencies that the target would lack, and states that forbid a move.
pub(super) fn errors(dump: &Dump<'_>, selection: &Selection<'_, '_>) -> Vec<Problem> {
    let mut errors = Vec::new();
    for entry in dump.indices().filter(|&index| selection.moves(index)).map(|index| &dump.entries[index]) {
        let mut reported = HashSet::new();
        let unmet = entry.dependencies.iter().filter_map(|dependency| {
            let cause = why_unmet(dependency, dump, selection).filter(|_| reported.insert(&dependency.target))?;
            Some((dependency.field.clone(), cause))
        });
        errors.extend(
            unmet.chain(entry.errors_if_moved.iter().cloned()).map(|(field, cause)| entry.problem(field, cause)),
        );
    }
    errors
}

/// Why a moving object would not find one of its dependencies in the target cluster; `None` if it would.
fn why_unmet(dependency: &Dependency, dump: &Dump<'_>, selection: &Selection<'_, '_>) -> Option<Cause> {
    let Some(index) = dump.named_by(dependency) else {
        return dependency.is_required.then(|| Cause::Missing(dependency.target.clone()));
    };
    let needed = &dump.entries[index];
    if dump.target(dependency).is_none() {
        return Some(Cause::Replaced(needed.id.clone()));
    }
    let is_unmet = !selection.moves(index) && (dependency.is_required || needed.traits.can_move);
    is_unmet.then(|| Cause::LeftBehind(needed.id.clone(), selection.stay_reason(index).into()))
}

/// The warnings on moving objects, on excluded objects that lose their owners, and on CRDs that clusterctl ignores.
pub(super) fn warnings(dump: &Dump<'_>, selection: &Selection<'_, '_>) -> Vec<Problem> {
    let moving = dump.indices().filter(|&index| selection.moves(index));
    let moving_kinds: HashSet<_> = moving.map(|index| dump.entries[index].id.group_kind()).collect();

    let mut warnings = Vec::new();
    for (index, entry) in dump.entries.iter().enumerate() {
        let mut warn = |field, cause| warnings.push(entry.problem(field, cause));
        if let Some(reason) = selection.move_reason(index) {
            entry.warnings_if_moved.iter().cloned().for_each(|(field, cause)| warn(field, cause));
            if is_missed_by_clusterctl(entry, reason) {
                warn(metadata_path("name"), Cause::MissedByClusterctl);
            }
        } else if selection.exclusion(index).is_some()
            && entry.owners().next().is_some()
            && entry.owners().all(|dependency| dump.target(dependency).is_some_and(|owner| selection.leaves(owner)))
        {
            warn(metadata_path("ownerReferences"), Cause::Orphaned);
        }
        if entry.defines.as_ref().is_some_and(|(group, kind)| moving_kinds.contains(&(group, kind)))
            && !entry.labels.contains_key(INSTALLED_LABEL)
        {
            warn(metadata_path("labels"), Cause::UnlabelledCrd);
        }
    }
    warnings
}

/// Whether `clusterctl move` would leave behind an object that the plan moves for this reason.
fn is_missed_by_clusterctl(entry: &DumpEntry<'_>, reason: &MoveReason) -> bool {
    match reason {
        MoveReason::Needed(_) => !entry.id.is::<ClusterClass>(),
        // clusterctl splits a Secret's name at the last dash, so it never finds the one suffix that has dashes of its
        // own.
        MoveReason::Cluster(_) if entry.id.group_kind() == SECRET => {
            matches!(Purpose::split(&entry.id.name), Some((_, Purpose::ApiServerEtcdClient)))
        }
        MoveReason::Cluster(_) => !entry.id.is::<ClusterResourceSetBinding>(),
        _ => false,
    }
}
