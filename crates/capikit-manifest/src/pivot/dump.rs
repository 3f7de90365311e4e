//! All objects, each of them once, and the links between them.

use std::{collections::HashMap, ops::Range};

use super::{
    Cause, ObjectId, Problem,
    entry::{Entry, Fallback, metadata},
    id::group_of,
    kinds::Kinds,
    links::{Link, Role},
};
use crate::{Manifest, Object};

/// The other modules know an object by its index in `entries`.
pub(super) struct Dump<'a> {
    /// Sorted, so that the order of the files does not show in the plan.
    pub(super) entries: Vec<Entry<'a>>,
    index: HashMap<ObjectId, usize>,
    /// For each object, those that it owns or that belong to it.
    dependents: Vec<Vec<(Role, usize)>>,
}

impl<'a> Dump<'a> {
    pub(super) fn read(files: &'a [Manifest], namespace: &str) -> (Self, Vec<Problem>) {
        let objects = || files.iter().enumerate().flat_map(|(at, file)| file.objects().map(move |object| (at, object)));
        let kinds = Kinds::new(objects().map(|(_, object)| object));
        let omits_namespace = |object: Object<'_>| {
            let kind = object.api_version().map(group_of).zip(object.kind());
            object.namespace().is_none() && kind.is_some_and(|kind| kinds.traits(kind).is_namespaced == Some(true))
        };
        let fallback = Fallback { namespace, for_unknown_kinds: objects().any(|(_, object)| omits_namespace(object)) };

        let mut errors = Vec::new();
        let mut entries: Vec<_> =
            objects().filter_map(|object| Entry::read(object, &kinds, fallback, &mut errors)).collect();
        entries.sort_by(|a, b| a.id.cmp(&b.id));
        entries.dedup_by(|copy, first| {
            let is_copy = copy.id == first.id;
            if is_copy && !copy.agrees_with(first) {
                errors.extend([&*first, &*copy].map(|entry| entry.problem(metadata("name"), Cause::Conflict)));
            }
            is_copy
        });

        let index = entries.iter().enumerate().map(|(at, entry)| (entry.id.clone(), at)).collect();
        let mut dump = Self { entries, index, dependents: Vec::new() };
        let mut dependents = vec![Vec::new(); dump.entries.len()];
        for at in dump.indices() {
            dump.parents(at).for_each(|(link, parent)| dependents[parent].push((link.role, at)));
        }
        dump.dependents = dependents;
        (dump, errors)
    }

    pub(super) fn indices(&self) -> Range<usize> {
        0..self.entries.len()
    }

    /// The object with the name in a link, in the link's namespace or in none.
    pub(super) fn named_by(&self, link: &Link) -> Option<usize> {
        let cluster_scoped = || self.index.get(&ObjectId { namespace: None, ..link.target.clone() });
        self.index.get(&link.target).or_else(cluster_scoped).copied()
    }

    /// Like [`Self::named_by`], and where both sides have a uid, it is the same.
    pub(super) fn target(&self, link: &Link) -> Option<usize> {
        self.named_by(link)
            .filter(|&at| link.uid.as_ref().zip(self.entries[at].uid.as_ref()).is_none_or(|(own, its)| own == its))
    }

    /// The links of an object that lead somewhere, and where.
    fn targets(&self, at: usize) -> impl Iterator<Item = (&Link, usize)> {
        self.entries[at].links.iter().filter_map(|link| Some((link, self.target(link)?)))
    }

    /// What has to exist before an object does.
    pub(super) fn parents(&self, at: usize) -> impl Iterator<Item = (&Link, usize)> {
        self.targets(at).filter(|(link, _)| link.role != Role::Reference)
    }

    /// What an object refers to without belonging to it.
    pub(super) fn used(&self, at: usize) -> impl Iterator<Item = usize> {
        self.targets(at).filter(|(link, _)| matches!(link.role, Role::Class | Role::Reference)).map(|(_, used)| used)
    }

    /// The reverse of [`Self::parents`].
    pub(super) fn dependents(&self, at: usize) -> &[(Role, usize)] {
        &self.dependents[at]
    }
}
