//! The objects of a run as rules look them up: each from the file of the object that is being checked.

use std::{
    cell::RefCell,
    collections::{BTreeMap, HashMap, HashSet},
    rc::Rc,
    sync::{Arc, OnceLock},
};

use capikit_meta::{FieldPath, Finding};
use capikit_v1beta2::Cluster;
use capikit_validate::{Lookup, Query, Related, Selection, SelectionCache, Source};

use super::{
    layer::{Layer, Part},
    rules::Rule,
};
use crate::{
    location::{Location, Scope},
    manifest::Object,
    nearest::{Extent, Located, Nearest},
    object_id::{GroupKind, Key, ObjectId, group_kind},
};

/// A selection among fewer objects is as quickly made again, and most are that small.
const MIN_CACHED: usize = 8;

/// All objects that rules can look up.
pub(crate) struct RelatedObjects<'a> {
    pub(crate) inputs: Layer<'a>,
    /// What exists already: the objects that were given as related, and the old ones that no input replaces.
    pub(crate) existing: [Layer<'a>; 2],
    source: Source,
    /// The [vantage points](crate::nearest::NearestIndex::vantage_points) of each kind, in all layers.
    vantage_points: OnceLock<HashMap<ObjectId, HashSet<Location>>>,
    selections: SelectionCache<SelectionKey>,
}

/// All that a [`Selection`] depends on. Many files have the same, so they share it and what rules compute from it.
#[derive(PartialEq, Eq, Hash)]
struct SelectionKey {
    /// The key in the index.
    id: ObjectId,
    is_of_cluster: bool,
    /// The inputs in the viewer's environment.
    extent: Extent,
    vantage_point: Option<Location>,
    form: Form,
}

/// How a [`View`] shows objects.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Form {
    Whole,
    WithoutPlaceholders,
}

impl<'a> RelatedObjects<'a> {
    pub(crate) fn new(inputs: Layer<'a>, existing: [Layer<'a>; 2], source: Source) -> Self {
        let count = existing.iter().chain([&inputs]).map(|layer| layer.objects().len()).sum();
        Self {
            inputs,
            existing,
            source,
            vantage_points: OnceLock::new(),
            selections: SelectionCache::for_objects(count),
        }
    }

    /// An object of an earlier layer hides those of the same name in later ones.
    fn layers(&self) -> impl Iterator<Item = &Layer<'a>> {
        [&self.inputs].into_iter().chain(&self.existing)
    }

    /// Every object, hidden or not.
    pub(crate) fn all(&self) -> impl Iterator<Item = Object<'a>> {
        self.layers().flat_map(Layer::objects).map(|located| located.object)
    }

    /// The object of a name, as a file sees it.
    pub(crate) fn find(&self, key: Key<'_>, from: &Location) -> Option<Nearest<'_, 'a>> {
        self.layers().find_map(|layer| layer.by_name.nearest(key, from))
    }

    /// The nearest object of the kind of `key` and in its namespace, whatever its name.
    pub(crate) fn any_of_kind(&self, key: Key<'_>, from: &Location) -> Option<&Arc<Located<'a>>> {
        self.layers().find_map(|layer| Some(layer.by_kind().members.nearest(Key { name: "", ..key }, from)?.chosen()))
    }

    /// The lookup for the rules of one object.
    pub(crate) fn seen_from<'r>(&'r self, viewer: &'r Located<'a>) -> View<'r, 'a> {
        View { objects: self, viewer, form: Form::Whole, ambiguous: Rc::default() }
    }

    /// The place that decides which objects of a kind a file sees, where several have one name.
    fn vantage_point(&self, kind: GroupKind<'_>, from: &Location) -> Option<Location> {
        let id = |kind: GroupKind<'_>| ObjectId::new(kind, None, "");
        let by_kind = self.vantage_points.get_or_init(|| {
            let mut by_kind = HashMap::<_, HashSet<_>>::new();
            for (kind, point) in self.layers().flat_map(|layer| layer.by_name.vantage_points()) {
                by_kind.entry(id(kind)).or_default().insert(point);
            }
            by_kind
        });
        let points = by_kind.get(&id(kind))?;
        from.outwards().find(|location| points.contains(location))
    }
}

/// The related objects as one object sees them.
pub(crate) struct View<'r, 'a> {
    objects: &'r RelatedObjects<'a>,
    viewer: &'r Located<'a>,
    form: Form,
    /// A warning for each object that was looked up and has a rival.
    ambiguous: Rc<RefCell<BTreeMap<ObjectId, Finding>>>,
}

impl<'r, 'a> View<'r, 'a> {
    /// The warnings on the choices that were ambiguous.
    pub(crate) fn into_warnings(self) -> impl Iterator<Item = Finding> {
        self.ambiguous.take().into_values()
    }

    /// The same view of objects that lack their placeholders, to find out which findings depend on those.
    pub(crate) fn without_placeholders(&self) -> Self {
        Self { form: Form::WithoutPlaceholders, ambiguous: self.ambiguous.clone(), ..*self }
    }

    /// The object of a name. A choice between several is remembered, for a warning.
    pub(crate) fn find(&self, kind: GroupKind<'_>, namespace: &str, name: &str) -> Option<&'r Arc<Located<'a>>> {
        let key = self.key(kind, Some(namespace), name);
        let nearest = self.objects.find(key, &self.viewer.location)?;
        if let Some(rival) = nearest.rival() {
            let (id, chosen, rival) = (ObjectId::from(key), nearest.chosen().object.place(), rival.object.place());
            let message = format!(
                "{id} is defined at {chosen}, which was used, and differently at {rival}, which is no further away; \
                 check one environment at a time"
            );
            self.ambiguous.borrow_mut().insert(id, Rule::Ambiguous.warning(FieldPath::default(), message));
        }
        Some(nearest.chosen())
    }

    /// Rules take an object without a namespace to be in `default`. In a file it may be meant for any.
    fn key<'k>(&self, group_kind: GroupKind<'k>, namespace: Option<&'k str>, name: &'k str) -> Key<'k> {
        let is_assumed = |namespace| namespace == "default" && self.viewer.object.namespace().is_none_or(str::is_empty);
        let namespace = namespace.filter(|&namespace| !namespace.is_empty() && !is_assumed(namespace));
        Key { name, namespace, group_kind }
    }

    fn in_form(&self, located: &Located<'a>) -> Arc<Related> {
        match self.form {
            Form::Whole => located.related().clone(),
            Form::WithoutPlaceholders => located.without_placeholders().clone(),
        }
    }

    /// Those of some objects that no other of the same name hides from the viewer, sorted.
    fn visible(&self, candidates: impl Iterator<Item = &'r Arc<Located<'a>>>) -> Vec<Arc<Related>> {
        let is_visible = |candidate: &&Arc<Located<'a>>| {
            let nearest = candidate.object.key().and_then(|key| self.objects.find(key, &self.viewer.location));
            nearest.is_some_and(|nearest| Arc::ptr_eq(nearest.chosen(), candidate))
        };
        let mut visible = Vec::from_iter(candidates.filter(is_visible));
        visible.sort_by_cached_key(|located| (located.object.namespace(), located.object.name()));
        visible.into_iter().map(|located| self.in_form(located)).collect()
    }
}

impl Lookup for View<'_, '_> {
    fn get(&self, group: &str, kind: &str, namespace: &str, name: &str) -> Option<Arc<Related>> {
        Some(self.in_form(self.find((group, kind), namespace, name)?))
    }

    fn list(&self, group: &str, kind: &str, namespace: Option<&str>) -> Vec<Arc<Related>> {
        self.select(group, kind, Query::List(namespace)).objects().to_vec()
    }

    fn in_cluster(&self, group: &str, kind: &str, namespace: &str, cluster: &str) -> Vec<Arc<Related>> {
        self.select(group, kind, Query::InCluster(namespace, cluster)).objects().to_vec()
    }

    /// Leaves out the inputs of other environments than that of the query's Cluster, or else of the viewer.
    fn select(&self, group: &str, kind: &str, query: Query<'_>) -> Arc<Selection> {
        let (RelatedObjects { inputs, existing: [related, old], .. }, from) = (self.objects, &*self.viewer.location);
        let key = self.key((group, kind), query.namespace(), query.cluster().unwrap_or_default());
        let cluster = query.cluster().map(|_| Key { group_kind: group_kind::<Cluster>(), ..key });
        let mut anchors = cluster.into_iter().chain(self.viewer.object.key());
        let environment = anchors.find_map(|key| inputs.by_name.environment(key, from)).unwrap_or(Scope::Everywhere);

        let parts = [(inputs, environment), (related, Scope::Everywhere), (old, Scope::Everywhere)];
        let parts = parts.map(|(layer, scope)| {
            let groups = if cluster.is_some() { layer.by_cluster() } else { layer.by_kind() };
            Part { layer, groups, key, scope, extent: groups.members.extent(key, scope) }
        });
        if parts.iter().map(|part| part.extent.len()).sum::<usize>() < MIN_CACHED {
            return Selection::new(self.visible(parts.iter().flat_map(Part::all)));
        }
        let find = || self.visible(parts.iter().flat_map(|part| part.candidates(from)));
        let [of_inputs, ..] = &parts;
        let key = SelectionKey {
            id: key.into(),
            is_of_cluster: cluster.is_some(),
            extent: of_inputs.extent.clone(),
            vantage_point: self.objects.vantage_point(key.group_kind, from),
            form: self.form,
        };
        self.objects.selections.get_or_find(key, find)
    }

    fn source(&self) -> Source {
        self.objects.source
    }
}
