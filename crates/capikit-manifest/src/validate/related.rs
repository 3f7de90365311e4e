//! The objects of a run as rules look them up: each from the file of the object that is being checked.

use std::{
    cell::RefCell,
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

use capikit_meta::{FieldPath, Finding};
use capikit_v1beta2::Cluster;
use capikit_validate::{Lookup, Related, Source};

use super::rules::Rule;
use crate::{
    location::{Location, Scope},
    manifest::Object,
    nearest::{Located, Nearest, NearestIndex},
    object_id::{GroupKind, ObjectId, group_kind},
};

/// Whole objects of one origin, such as the inputs. Kustomize patches are not among them.
pub(crate) struct Layer<'a> {
    objects: Vec<Arc<Located<'a>>>,
    pub(crate) by_name: NearestIndex<'a>,
    /// Under the empty name.
    by_kind: OnceLock<NearestIndex<'a>>,
    /// Under the name of their Cluster.
    by_cluster: OnceLock<NearestIndex<'a>>,
}

impl<'a> Layer<'a> {
    pub(crate) fn new(objects: Vec<Arc<Located<'a>>>) -> Self {
        let by_name = index(&objects, |located| located.object.name());
        Self { objects, by_name, by_kind: OnceLock::new(), by_cluster: OnceLock::new() }
    }

    pub(crate) fn objects(&self) -> &[Arc<Located<'a>>] {
        &self.objects
    }

    fn by_kind(&self) -> &NearestIndex<'a> {
        self.by_kind.get_or_init(|| index(&self.objects, |_| Some("")))
    }

    fn by_cluster(&self) -> &NearestIndex<'a> {
        self.by_cluster.get_or_init(|| index(&self.objects, |located| located.related().cluster_name()))
    }
}

/// Indexes objects by their group, kind and namespace, and by what `name` gives.
fn index<'a>(
    objects: &[Arc<Located<'a>>],
    name: impl for<'l> Fn(&'l Located<'a>) -> Option<&'l str>,
) -> NearestIndex<'a> {
    let key = |located: &Located<'a>| Some(ObjectId { name: name(located)?.into(), ..located.object.id()? });
    objects.iter().filter_map(|located| Some((key(located)?, located.clone()))).collect()
}

/// All objects that rules can look up.
pub(crate) struct RelatedObjects<'a> {
    pub(crate) inputs: Layer<'a>,
    /// What exists already: the objects that were given as related, and the old ones that no input replaces.
    pub(crate) existing: [Layer<'a>; 2],
    pub(crate) source: Source,
}

impl<'a> RelatedObjects<'a> {
    /// An object of an earlier layer hides those of the same name in later ones.
    fn layers(&self) -> impl Iterator<Item = &Layer<'a>> {
        [&self.inputs].into_iter().chain(&self.existing)
    }

    /// Every object, hidden or not.
    pub(crate) fn all(&self) -> impl Iterator<Item = Object<'a>> {
        self.layers().flat_map(Layer::objects).map(|located| located.object)
    }

    /// The object of a name, as a file sees it.
    pub(crate) fn find(&self, id: &ObjectId, from: &Location) -> Option<Nearest<'_, 'a>> {
        self.layers().find_map(|layer| layer.by_name.nearest(id, from))
    }

    /// The nearest object of the kind of `id` and in its namespace, whatever its name.
    pub(crate) fn any_of_kind(&self, id: &ObjectId, from: &Location) -> Option<&Arc<Located<'a>>> {
        let key = ObjectId::new(id.group_kind(), id.namespace.as_deref(), "");
        self.layers().find_map(|layer| Some(layer.by_kind().nearest(&key, from)?.chosen()))
    }

    /// The lookup for the rules of one object.
    pub(crate) fn seen_from<'r>(&'r self, viewer: &'r Located<'a>) -> View<'r, 'a> {
        View { objects: self, viewer, ambiguous: RefCell::default() }
    }
}

/// The related objects as one object sees them.
pub(crate) struct View<'r, 'a> {
    objects: &'r RelatedObjects<'a>,
    viewer: &'r Located<'a>,
    /// A warning for each object that was looked up and has a rival.
    ambiguous: RefCell<BTreeMap<ObjectId, Finding>>,
}

impl<'r, 'a> View<'r, 'a> {
    /// The warnings on the choices that were ambiguous.
    pub(crate) fn into_warnings(self) -> impl Iterator<Item = Finding> {
        self.ambiguous.into_inner().into_values()
    }

    /// The object of a name. A choice between several is remembered, for a warning.
    pub(crate) fn find(&self, kind: GroupKind<'_>, namespace: &str, name: &str) -> Option<&'r Arc<Located<'a>>> {
        let id = self.id(kind, Some(namespace), name);
        let nearest = self.objects.find(&id, &self.viewer.location)?;
        if let Some(rival) = nearest.rival() {
            let (chosen, rival) = (nearest.chosen().object.place(), rival.object.place());
            let message = format!(
                "{id} is defined at {chosen}, which was used, and differently at {rival}, which is no further away; \
                 check one environment at a time"
            );
            self.ambiguous.borrow_mut().insert(id, Rule::Ambiguous.warning(FieldPath::default(), message));
        }
        Some(nearest.chosen())
    }

    /// Rules take an object without a namespace to be in `default`. In a file it may be meant for any.
    fn id(&self, kind: GroupKind<'_>, namespace: Option<&str>, name: &str) -> ObjectId {
        let is_assumed = |namespace| namespace == "default" && self.viewer.object.namespace().is_none_or(str::is_empty);
        ObjectId::new(kind, namespace.filter(|&namespace| !namespace.is_empty() && !is_assumed(namespace)), name)
    }

    /// The objects under a key of an index, without the inputs of other environments than that of `anchor`.
    fn members(
        &self,
        index: for<'l> fn(&'l Layer<'a>) -> &'l NearestIndex<'a>,
        key: &ObjectId,
        anchor: Option<ObjectId>,
    ) -> Vec<Arc<Related>> {
        let (RelatedObjects { inputs, existing, .. }, from) = (self.objects, &*self.viewer.location);
        let mut anchors = anchor.into_iter().chain(self.viewer.object.id());
        let environment = anchors.find_map(|id| inputs.by_name.environment(&id, from)).unwrap_or(Scope::Everywhere);
        let is_visible = |member: &&Arc<Located<'a>>| {
            let nearest = member.object.id().and_then(|id| self.objects.find(&id, from));
            nearest.is_some_and(|nearest| Arc::ptr_eq(nearest.chosen(), member))
        };
        let existing = existing.iter().flat_map(|layer| index(layer).all(key, Scope::Everywhere));
        let members = index(inputs).all(key, environment).into_iter().chain(existing);
        let mut members = Vec::from_iter(members.filter(is_visible));
        members.sort_by_key(|member| (member.object.namespace(), member.object.name()));
        members.into_iter().map(|member| member.related().clone()).collect()
    }
}

impl Lookup for View<'_, '_> {
    fn get(&self, group: &str, kind: &str, namespace: &str, name: &str) -> Option<Arc<Related>> {
        Some(self.find((group, kind), namespace, name)?.related().clone())
    }

    fn list(&self, group: &str, kind: &str, namespace: Option<&str>) -> Vec<Arc<Related>> {
        self.members(Layer::by_kind, &self.id((group, kind), namespace, ""), None)
    }

    fn in_cluster(&self, group: &str, kind: &str, namespace: &str, cluster: &str) -> Vec<Arc<Related>> {
        let [key, cluster] =
            [(group, kind), group_kind::<Cluster>()].map(|kind| self.id(kind, Some(namespace), cluster));
        self.members(Layer::by_cluster, &key, Some(cluster))
    }

    fn source(&self) -> Source {
        self.objects.source
    }
}
