//! The objects of one origin, indexed in each way in which rules ask for them.

use std::{
    collections::HashSet,
    sync::{Arc, OnceLock},
};

use capikit_v1beta2::labels;

use crate::{
    location::{Location, Scope},
    manifest::Object,
    nearest::{Extent, Located, NearestIndex},
    object_id::Key,
};

/// Whole objects of one origin, such as the inputs. Kustomize patches are not among them.
pub(crate) struct Layer<'a> {
    objects: Vec<Arc<Located<'a>>>,
    pub(crate) by_name: NearestIndex<'a>,
    /// Under the empty name.
    by_kind: OnceLock<Groups<'a>>,
    /// Under the name of their Cluster.
    by_cluster: OnceLock<Groups<'a>>,
}

/// The name that an index has an object under, if any.
type Naming<'a> = fn(&Object<'a>) -> Option<&'a str>;

/// The objects of a layer, under keys that many of them share.
pub(super) struct Groups<'a> {
    naming: Naming<'a>,
    pub(super) members: NearestIndex<'a>,
    /// Only one definition of each member.
    distinct: OnceLock<NearestIndex<'a>>,
}

/// The members of one group that are in a scope.
pub(super) struct Part<'r, 'k, 'a> {
    pub(super) layer: &'r Layer<'a>,
    pub(super) groups: &'r Groups<'a>,
    pub(super) key: Key<'k>,
    pub(super) scope: Scope<'r>,
    pub(super) extent: Extent,
}

impl<'a> Layer<'a> {
    pub(crate) fn new(objects: Vec<Arc<Located<'a>>>) -> Self {
        let by_name = index(&objects, Object::name);
        Self { objects, by_name, by_kind: OnceLock::new(), by_cluster: OnceLock::new() }
    }

    pub(crate) fn objects(&self) -> &[Arc<Located<'a>>] {
        &self.objects
    }

    pub(super) fn by_kind(&self) -> &Groups<'a> {
        self.by_kind.get_or_init(|| self.groups(|_| Some("")))
    }

    pub(super) fn by_cluster(&self) -> &Groups<'a> {
        self.by_cluster.get_or_init(|| self.groups(Object::cluster_name))
    }

    fn groups(&self, naming: Naming<'a>) -> Groups<'a> {
        Groups { naming, members: index(&self.objects, naming), distinct: OnceLock::new() }
    }
}

impl<'r, 'a> Part<'r, '_, 'a> {
    pub(super) fn all(&self) -> impl Iterator<Item = &'r Arc<Located<'a>>> {
        self.groups.members.all(self.key, self.extent.clone())
    }

    /// Some of the members, among which are all that a file can see.
    ///
    /// Thousands of files may define the same few members, and each sees its own. It is then quicker to look up each
    /// name than to go through all definitions.
    pub(super) fn candidates(&self, from: &Location) -> Vec<&'r Arc<Located<'a>>> {
        let identity = |located: &Located<'a>| (located.object.key(), (self.groups.naming)(&located.object));
        let distinct = self.groups.distinct.get_or_init(|| {
            let mut seen = HashSet::new();
            index(self.layer.objects.iter().filter(|located| seen.insert(identity(located))), self.groups.naming)
        });
        let names = distinct.extent(self.key, Scope::Everywhere);
        if self.extent.len() <= names.len() {
            return self.all().collect();
        }
        let nearest_like = |member: &Arc<Located<'a>>| {
            let nearest = self.layer.by_name.nearest(member.object.key()?, from)?.chosen();
            let is_in_part = identity(nearest) == identity(member) && self.scope.order_of(&nearest.location).is_eq();
            is_in_part.then_some(nearest)
        };
        distinct.all(self.key, names).filter_map(nearest_like).collect()
    }
}

/// Indexes objects by their group, kind and namespace, and by what `naming` gives.
fn index<'l, 'a: 'l>(objects: impl IntoIterator<Item = &'l Arc<Located<'a>>>, naming: Naming<'a>) -> NearestIndex<'a> {
    let key = |object: Object<'a>| Some(Key { name: naming(&object)?, ..object.key()? });
    objects.into_iter().filter_map(|located| Some((key(located.object)?, located))).collect()
}

impl<'a> Object<'a> {
    /// As [`Related::cluster_name`](capikit_validate::Related::cluster_name).
    pub(crate) fn cluster_name(&self) -> Option<&'a str> {
        let in_label = || self.node.get("metadata")?.get("labels")?.string(labels::CLUSTER_NAME);
        self.node.get("spec").and_then(|spec| spec.string("clusterName")).or_else(in_label)
    }
}
