//! Finds an object by its name, in the file that is nearest to the one that asks.
//!
//! A repository often holds several environments, whose objects have the same names. It also leaves namespaces for
//! kustomize or kubectl to fill in, so an object without one matches in every namespace. A search takes logarithmic
//! time, however many environments there are.

use std::{
    ops::Range,
    sync::{Arc, OnceLock},
};

use capikit_validate::Related;

use crate::{
    location::{Location, Scope},
    manifest::{Manifest, Object},
    object_id::{GroupKind, Key},
    template,
};

/// An object with the place of its file.
pub(crate) struct Located<'a> {
    pub(crate) object: Object<'a>,
    pub(crate) location: Arc<Location>,
    related: OnceLock<Arc<Related>>,
    without_placeholders: OnceLock<Arc<Related>>,
}

impl<'a> Located<'a> {
    /// The objects of a file.
    pub(crate) fn all_in(file: &'a Manifest) -> impl Iterator<Item = Arc<Self>> {
        let location = Arc::new(Location::of(file));
        file.objects().map(move |object| {
            let (related, without_placeholders) = Default::default();
            Arc::new(Self { object, location: location.clone(), related, without_placeholders })
        })
    }

    /// The object as rules look it up. It is made on first use, because most objects are never asked for.
    pub(crate) fn related(&self) -> &Arc<Related> {
        self.related.get_or_init(|| Arc::new(Related::packed(self.object.node)))
    }

    /// Like [`Self::related`], without the fields and items of the spec that hold a placeholder.
    pub(crate) fn without_placeholders(&self) -> &Arc<Related> {
        self.without_placeholders.get_or_init(|| {
            let mut json = self.object.to_value();
            let has_changed = json.get_mut("spec").is_some_and(template::strip_placeholders);
            // The original has what rules have computed from it.
            if has_changed { Arc::new(Related::packed(&json)) } else { self.related().clone() }
        })
    }
}

/// One of the objects under a key. They are sorted by location.
struct Entry<'a> {
    located: Arc<Located<'a>>,
    /// Goes up by one at each entry whose content differs from that of the entry before it.
    variant: usize,
}

/// Objects sorted by key. Two lists take far less memory than a map with a list for each key.
struct Table<'a> {
    /// Each key once, with the place of its objects in `entries`.
    keys: Vec<(Key<'a>, Range<usize>)>,
    entries: Vec<Entry<'a>>,
}

impl<'a> Table<'a> {
    /// The objects of a key keep their order.
    fn new(mut objects: Vec<(Key<'a>, &Arc<Located<'a>>)>) -> Self {
        objects.sort_by_key(|&(key, _)| key);
        let (mut keys, mut entries) = (Vec::new(), Vec::<Entry<'a>>::with_capacity(objects.len()));
        for of_key in objects.chunk_by(|(first, _), (second, _)| first == second) {
            let start = entries.len();
            for &(_, located) in of_key {
                let after =
                    |last: &Entry<'_>| last.variant + usize::from(last.located.object.node != located.object.node);
                entries.push(Entry { located: located.clone(), variant: entries[start..].last().map_or(0, after) });
            }
            keys.extend(of_key.first().map(|&(key, _)| (key, start..entries.len())));
        }
        keys.shrink_to_fit();
        Self { keys, entries }
    }

    fn get(&self, key: Key<'_>) -> &[Entry<'a>] {
        let found = self.keys.binary_search_by(|(other, _)| Key::cmp(other, &key));
        found.map_or(&[], |index| &self.entries[self.keys[index].1.clone()])
    }
}

/// Objects under keys, of which several may have the same.
pub(crate) struct NearestIndex<'a> {
    by_namespace: Table<'a>,
    /// The same objects again, under their keys without a namespace.
    in_any_namespace: Table<'a>,
}

/// Some of the objects under a key. It tells them from the others without a pass over them.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Extent([Range<usize>; 2]);

impl Extent {
    pub(crate) fn len(&self) -> usize {
        self.0.iter().map(Range::len).sum()
    }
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
    pub(crate) fn nearest(&self, key: Key<'_>, from: &Location) -> Option<Nearest<'_, 'a>> {
        let mut lists = self.lists(key);
        if key.namespace.is_none() {
            // An object that names no namespace either is a better match than one that does.
            lists[0] = self.by_namespace.get(key);
        }
        from.scopes().enumerate().find_map(|(distance, scope)| {
            let (last, earlier) = lists.iter().find_map(|entries| entries[within(entries, scope)].split_last())?;
            Some(Nearest { earlier, last, distance })
        })
    }

    /// Which of the objects under a key are in a scope.
    pub(crate) fn extent(&self, key: Key<'_>, scope: Scope<'_>) -> Extent {
        Extent(self.lists(key).map(|entries| within(entries, scope)))
    }

    /// The objects of an [extent](Self::extent) of the same key.
    pub(crate) fn all(&self, key: Key<'_>, Extent(ranges): Extent) -> impl Iterator<Item = &Arc<Located<'a>>> {
        self.lists(key).into_iter().zip(ranges).flat_map(|(entries, range)| &entries[range]).map(|entry| &entry.located)
    }

    /// The files and directories from which some key leads to another object than it does from the next location
    /// [outwards](Location::outwards), each with the kind of that key. So two files see the same objects of a kind if
    /// they come to the same of these first, or to none.
    pub(crate) fn vantage_points(&self) -> Vec<(GroupKind<'a>, Location)> {
        let mut points = Vec::new();
        for &(key, _) in &self.by_namespace.keys {
            let lists = self.lists(key);
            let is_contested = lists.iter().map(|entries| entries.len()).sum::<usize>() > 1;
            let chosen = |from: &Location| self.nearest(key, from).map(|nearest| Arc::as_ptr(nearest.chosen()));
            for entry in lists.into_iter().filter(|_| is_contested).flatten() {
                let views = Vec::from_iter(entry.located.location.outwards().map(|from| (chosen(&from), from)));
                let changes = views.array_windows().filter(|[(inner, _), (outer, _)]| inner != outer);
                points.extend(changes.map(|[(_, from), _]| (key.group_kind, from.clone())));
            }
        }
        points
    }

    /// The environment of the nearest object under a key: the widest scope around it in which no other file has one.
    pub(crate) fn environment(&self, key: Key<'_>, from: &Location) -> Option<Scope<'_>> {
        let own = &*self.nearest(key, from)?.chosen().location;
        let lists = self.lists(key);
        let is_alone = |scope: &Scope<'_>| {
            let ends =
                lists.iter().map(|entries| &entries[within(entries, *scope)]).flat_map(|all| [all.first(), all.last()]);
            ends.flatten().all(|entry| *entry.located.location == *own)
        };
        own.scopes().filter(|scope| scope.order_of(own).is_eq()).take_while(is_alone).last()
    }

    /// The objects that match a key, in two lists of which the first has the better matches.
    fn lists(&self, key: Key<'_>) -> [&[Entry<'a>]; 2] {
        match key.namespace {
            Some(_) => [key, without_namespace(key)].map(|key| self.by_namespace.get(key)),
            None => [&[], self.in_any_namespace.get(key)],
        }
    }
}

impl<'l, 'a> FromIterator<(Key<'a>, &'l Arc<Located<'a>>)> for NearestIndex<'a> {
    fn from_iter<I: IntoIterator<Item = (Key<'a>, &'l Arc<Located<'a>>)>>(objects: I) -> Self {
        let mut objects = Vec::from_iter(objects);
        objects.sort_by(|(_, first), (_, second)| first.location.cmp(&second.location));
        let in_any_namespace = objects.iter().map(|&(key, located)| (without_namespace(key), located)).collect();
        Self { in_any_namespace: Table::new(in_any_namespace), by_namespace: Table::new(objects) }
    }
}

fn within(entries: &[Entry<'_>], scope: Scope<'_>) -> Range<usize> {
    let order = |entry: &Entry<'_>| scope.order_of(&entry.located.location);
    let start = entries.partition_point(|entry| order(entry).is_lt());
    start..start + entries[start..].partition_point(|entry| order(entry).is_eq())
}

fn without_namespace(key: Key<'_>) -> Key<'_> {
    Key { namespace: None, ..key }
}
