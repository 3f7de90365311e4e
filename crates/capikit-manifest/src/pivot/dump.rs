//! Reads all files into a graph: each object once, and the dependencies between the objects.

use std::{collections::HashMap, ops::Range};

use super::{
    dependencies::{Dependency, Relation},
    entry::{DefaultNamespace, DumpEntry},
    kinds::Kinds,
    problem::{Cause, Problem},
};
use crate::{
    fields::metadata_path,
    manifest::{Manifest, Object},
    object_id::{ObjectId, group_of},
};

/// The objects of the source cluster. The other modules name an object by its index in `entries`.
pub(super) struct Dump<'a> {
    /// Sorted by id, so that the order of the files does not show in the plan.
    pub(super) entries: Vec<DumpEntry<'a>>,
    by_id: HashMap<ObjectId, usize>,
    /// For each object, the objects that have it as a [parent](Self::parents).
    dependents: Vec<Vec<(Relation, usize)>>,
}

impl<'a> Dump<'a> {
    /// Reads the objects, and returns errors for those that are malformed or conflict. `namespace` is assumed for
    /// objects that name none.
    pub(super) fn read(files: &'a [Manifest], namespace: &str) -> (Self, Vec<Problem>) {
        let objects =
            || files.iter().enumerate().flat_map(|(index, file)| file.objects().map(move |object| (index, object)));
        let kinds = Kinds::new(objects().map(|(_, object)| object));
        let omits_namespace = |object: Object<'_>| {
            let kind = object.api_version().map(group_of).zip(object.kind());
            object.namespace().is_none() && kind.is_some_and(|kind| kinds.traits(kind).is_namespaced == Some(true))
        };
        let default =
            DefaultNamespace { namespace, for_unknown_kinds: objects().any(|(_, object)| omits_namespace(object)) };

        let mut errors = Vec::new();
        let mut entries: Vec<_> =
            objects().filter_map(|object| DumpEntry::read(object, &kinds, default, &mut errors)).collect();
        entries.sort_by(|a, b| a.id.cmp(&b.id));
        entries.dedup_by(|copy, first| {
            let is_copy = copy.id == first.id;
            if is_copy && !copy.agrees_with(first) {
                errors.extend([&*first, &*copy].map(|entry| entry.problem(metadata_path("name"), Cause::Conflict)));
            }
            is_copy
        });

        let by_id = entries.iter().enumerate().map(|(index, entry)| (entry.id.clone(), index)).collect();
        let mut dump = Self { entries, by_id, dependents: Vec::new() };
        let mut dependents = vec![Vec::new(); dump.entries.len()];
        for index in dump.indices() {
            dump.parents(index).for_each(|(dependency, parent)| dependents[parent].push((dependency.relation, index)));
        }
        dump.dependents = dependents;
        (dump, errors)
    }

    pub(super) fn indices(&self) -> Range<usize> {
        0..self.entries.len()
    }

    /// The object that a dependency names, which is either in the dependency's namespace or cluster-scoped.
    pub(super) fn named_by(&self, dependency: &Dependency) -> Option<usize> {
        let cluster_scoped = || self.by_id.get(&ObjectId { namespace: None, ..dependency.target.clone() });
        self.by_id.get(&dependency.target).or_else(cluster_scoped).copied()
    }

    /// Like [`Self::named_by`], but `None` if the dependency has a uid and the object has a different one.
    pub(super) fn target(&self, dependency: &Dependency) -> Option<usize> {
        self.named_by(dependency).filter(|&index| {
            dependency.uid.as_ref().zip(self.entries[index].uid.as_ref()).is_none_or(|(own, its)| own == its)
        })
    }

    /// Each dependency of an object whose target is in the dump, with that target.
    fn targets(&self, index: usize) -> impl Iterator<Item = (&Dependency, usize)> {
        self.entries[index].dependencies.iter().filter_map(|dependency| Some((dependency, self.target(dependency)?)))
    }

    /// The objects that must exist before an object is created: its owners, its Cluster and its class.
    pub(super) fn parents(&self, index: usize) -> impl Iterator<Item = (&Dependency, usize)> {
        self.targets(index).filter(|(dependency, _)| dependency.relation != Relation::Reference)
    }

    /// The objects that an object refers to without belonging to them.
    pub(super) fn used(&self, index: usize) -> impl Iterator<Item = usize> {
        self.targets(index)
            .filter(|(dependency, _)| matches!(dependency.relation, Relation::Class | Relation::Reference))
            .map(|(_, used)| used)
    }

    /// The reverse of [`Self::parents`].
    pub(super) fn dependents(&self, index: usize) -> &[(Relation, usize)] {
        &self.dependents[index]
    }
}
