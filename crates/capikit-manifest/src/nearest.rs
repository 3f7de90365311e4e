//! Finds an object by its name, in the file that is nearest to the one that asks.
//!
//! A repository often holds several environments, whose objects have the same names. It also leaves namespaces for
//! kustomize or kubectl to fill in, so an object without one matches in every namespace. A search takes logarithmic
//! time, however many environments there are.

use std::{
    collections::HashMap,
    sync::{Arc, OnceLock},
};

use capikit_validate::Related;

use crate::{
    location::{Location, Scope},
    manifest::{Manifest, Object},
    object_id::ObjectId,
};

/// An object with the place of its file.
pub(crate) struct Located<'a> {
    pub(crate) object: Object<'a>,
    pub(crate) location: Arc<Location>,
    related: OnceLock<Arc<Related>>,
}

impl<'a> Located<'a> {
    /// The objects of a file.
    pub(crate) fn all_in(file: &'a Manifest) -> impl Iterator<Item = Arc<Self>> {
        let location = Arc::new(Location::of(file));
        file.objects()
            .map(move |object| Arc::new(Self { object, location: location.clone(), related: OnceLock::new() }))
    }

    /// The object as rules look it up. It is made on first use, because most objects are never asked for.
    pub(crate) fn related(&self) -> &Arc<Related> {
        self.related.get_or_init(|| Arc::new(Related::new(self.object.to_value())))
    }
}

/// One of the objects under a key. They are sorted by location.
struct Entry<'a> {
    located: Arc<Located<'a>>,
    /// Goes up by one at each entry whose content differs from that of the entry before it.
    variant: usize,
}

/// Objects under keys, of which several may have the same.
#[derive(Default)]
pub(crate) struct NearestIndex<'a> {
    by_namespace: HashMap<ObjectId, Vec<Entry<'a>>>,
    /// The same objects again, under their keys without a namespace.
    in_any_namespace: HashMap<ObjectId, Vec<Entry<'a>>>,
}

/// The objects that match a search equally well.
pub(crate) struct Nearest<'i, 'a> {
    earlier: &'i [Entry<'a>],
    last: &'i Entry<'a>,
    /// How many scopes were searched before the one that has them.
    pub(crate) distance: usize,
}

impl<'i, 'a> Nearest<'i, 'a> {
    /// The last of them, which is the one that stays if all are applied.
    pub(crate) fn chosen(&self) -> &'i Arc<Located<'a>> {
        &self.last.located
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = &'i Arc<Located<'a>>> {
        self.earlier.iter().chain([self.last]).map(|entry| &entry.located)
    }

    /// An object with other content than the chosen one, if there is one in another file or namespace.
    pub(crate) fn rival(&self) -> Option<&'i Located<'a>> {
        let (first, chosen) = (self.earlier.first().filter(|first| first.variant != self.last.variant)?, self.chosen());
        let is_repetition =
            first.located.location == chosen.location && first.located.object.namespace() == chosen.object.namespace();
        let same_as_chosen = self.earlier.partition_point(|entry| entry.variant < self.last.variant);
        self.earlier[..same_as_chosen].last().filter(|_| !is_repetition).map(|entry| &*entry.located)
    }
}

impl<'a> NearestIndex<'a> {
    /// The objects under a key in the narrowest scope around `from` that has any.
    pub(crate) fn nearest(&self, key: &ObjectId, from: &Location) -> Option<Nearest<'_, 'a>> {
        let mut lists = self.lists(key);
        if key.namespace.is_none() {
            // An object that names no namespace either is a better match than one that does.
            lists[0] = self.by_namespace.get(key).map_or(&[], Vec::as_slice);
        }
        from.scopes().enumerate().find_map(|(distance, scope)| {
            let (last, earlier) = lists.iter().find_map(|entries| within(entries, scope).split_last())?;
            Some(Nearest { earlier, last, distance })
        })
    }

    /// All objects under a key in a scope.
    pub(crate) fn all(&self, key: &ObjectId, scope: Scope<'_>) -> Vec<&Arc<Located<'a>>> {
        self.lists(key).iter().flat_map(|entries| within(entries, scope)).map(|entry| &entry.located).collect()
    }

    /// The environment of the nearest object under a key: the widest scope around it in which no other file has one.
    pub(crate) fn environment(&self, key: &ObjectId, from: &Location) -> Option<Scope<'_>> {
        let own = &*self.nearest(key, from)?.chosen().location;
        let lists = self.lists(key);
        let is_alone = |scope: &Scope<'_>| {
            let ends = lists.iter().map(|entries| within(entries, *scope)).flat_map(|all| [all.first(), all.last()]);
            ends.flatten().all(|entry| *entry.located.location == *own)
        };
        own.scopes().filter(|scope| scope.order_of(own).is_eq()).take_while(is_alone).last()
    }

    /// The objects that match a key, in two lists of which the first has the better matches.
    fn lists(&self, key: &ObjectId) -> [&[Entry<'a>]; 2] {
        let lists = match key.namespace {
            Some(_) => [self.by_namespace.get(key), self.by_namespace.get(&without_namespace(key))],
            None => [None, self.in_any_namespace.get(key)],
        };
        lists.map(|entries| entries.map_or(&[][..], Vec::as_slice))
    }
}

impl<'a> FromIterator<(ObjectId, Arc<Located<'a>>)> for NearestIndex<'a> {
    fn from_iter<I: IntoIterator<Item = (ObjectId, Arc<Located<'a>>)>>(objects: I) -> Self {
        let mut objects = Vec::from_iter(objects);
        objects.sort_by(|(_, first), (_, second)| first.location.cmp(&second.location));
        let mut index = Self::default();
        for (key, located) in objects {
            push(index.in_any_namespace.entry(without_namespace(&key)).or_default(), located.clone());
            push(index.by_namespace.entry(key).or_default(), located);
        }
        index
    }
}

fn push<'a>(entries: &mut Vec<Entry<'a>>, located: Arc<Located<'a>>) {
    let after = |last: &Entry<'_>| last.variant + usize::from(last.located.object.node != located.object.node);
    let variant = entries.last().map_or(0, after);
    entries.push(Entry { located, variant });
}

fn within<'i, 'a>(entries: &'i [Entry<'a>], scope: Scope<'_>) -> &'i [Entry<'a>] {
    let from_start = &entries[entries.partition_point(|entry| scope.order_of(&entry.located.location).is_lt())..];
    &from_start[..from_start.partition_point(|entry| scope.order_of(&entry.located.location).is_eq())]
}

fn without_namespace(key: &ObjectId) -> ObjectId {
    ObjectId::new(key.group_kind(), None, &key.name)
}
