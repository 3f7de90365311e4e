//! Pairs the inputs with the stored objects that they replace.
//!
//! Stored objects often come from another checkout of the same repository. So an old file first finds its counterpart
//! among the inputs, by the end of its path. From there its objects are looked up as related objects are.

use std::{
    cmp::{Ordering, Reverse},
    collections::{HashMap, HashSet},
    iter,
    path::{Path, PathBuf},
    sync::Arc,
};

use crate::{
    location::{Location, absolute},
    manifest::{Manifest, Object},
    nearest::{Located, NearestIndex},
};

/// The stored object of each input that has one.
#[derive(Default)]
pub(crate) struct StoredObjects<'a> {
    /// By the address of the input.
    pairs: HashMap<usize, Pair<'a>>,
    /// The stored objects that no input replaces, in their order.
    pub(crate) unmatched: Vec<Arc<Located<'a>>>,
}

/// The stored object that matches an input best.
pub(crate) struct Pair<'a> {
    pub(crate) stored: Arc<Located<'a>>,
    /// One with other content that matches just as well.
    pub(crate) rival: Option<Object<'a>>,
    quality: Quality,
}

/// How well a stored object matches an input. The fields count in their order, and greater is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Quality {
    nearness: Reverse<usize>,
    shared_components: usize,
    has_same_namespace: bool,
}

impl<'a> StoredObjects<'a> {
    pub(crate) fn pair(stored: &[Arc<Located<'a>>], files: &[Manifest], inputs: &NearestIndex<'a>) -> Self {
        if stored.is_empty() {
            return Self::default();
        }
        let (counterparts, mut paired) = (Counterparts::of(files), Self::default());
        for of_file in stored.chunk_by(|first, second| first.location == second.location) {
            let counterpart = of_file.first().and_then(|old| counterparts.find(old.object.manifest.path()?));
            for old in of_file {
                let (from, shared_components) = counterpart.unwrap_or((&old.location, 0));
                let Some(nearest) = old.object.key().and_then(|key| inputs.nearest(key, from)) else { continue };
                for input in nearest.all() {
                    let has_same_namespace = input.object.namespace() == old.object.namespace();
                    let nearness = Reverse(nearest.distance);
                    paired.offer(input, old, Quality { nearness, shared_components, has_same_namespace });
                }
            }
        }
        let in_use = paired.pairs.values().flat_map(|pair| iter::once(pair.stored.object).chain(pair.rival));
        let in_use: HashSet<_> = in_use.map(address).collect();
        paired.unmatched = stored.iter().filter(|old| !in_use.contains(&address(old.object))).cloned().collect();
        paired
    }

    /// Pairs an input with a stored object, unless it has a better one.
    fn offer(&mut self, input: &Located<'_>, stored: &Arc<Located<'a>>, quality: Quality) {
        let key = address(input.object);
        let rival = match self.pairs.get(&key).map(|known| (known.quality.cmp(&quality), known)) {
            Some((Ordering::Greater, _)) => return,
            Some((Ordering::Equal, known)) if known.stored.object.node == stored.object.node => known.rival,
            Some((Ordering::Equal, known)) => Some(known.stored.object),
            Some((Ordering::Less, _)) | None => None,
        };
        self.pairs.insert(key, Pair { stored: stored.clone(), rival, quality });
    }

    pub(crate) fn of(&self, input: Object<'_>) -> Option<&Pair<'a>> {
        self.pairs.get(&address(input))
    }
}

/// What tells an object from an equal one elsewhere in the files.
fn address(object: Object<'_>) -> usize {
    std::ptr::from_ref(object.node).addr()
}

/// The input files, by each ending of their paths and of their directories' paths. An ending that leads to several
/// files, or to several directories, has `None`.
pub(crate) struct Counterparts(HashMap<PathBuf, Option<Arc<(PathBuf, Location)>>>);

impl Counterparts {
    pub(crate) fn of(files: &[Manifest]) -> Self {
        let mut by_ending = HashMap::new();
        for (file, path) in files.iter().filter_map(|file| Some((file, absolute(file.path()?)))) {
            for whole in path.ancestors().take(2) {
                let own = Arc::new((whole.to_owned(), Location::of(file)));
                for ending in endings(whole) {
                    by_ending
                        .entry(ending.into())
                        .or_insert_with(|| Some(own.clone()))
                        .take_if(|known| known.0 != whole);
                }
            }
        }
        Self(by_ending)
    }

    /// The input file whose path ends most like that of an old file, and how many components the two share. If the file
    /// was renamed, any file of the directory with that property will do.
    pub(crate) fn find(&self, old: &Path) -> Option<(&Location, usize)> {
        let old = absolute(old);
        let matches = old.ancestors().take(2).flat_map(endings).filter_map(|ending| {
            let (_, location) = self.0.get(ending)?.as_deref()?;
            Some((location, ending.components().count()))
        });
        matches.min_by_key(|(_, shared_components)| Reverse(*shared_components))
    }
}

/// A path, and each shorter one that it ends with: `a/b/c`, `b/c` and `c`.
fn endings(path: &Path) -> impl Iterator<Item = &Path> {
    let mut rest = path.components();
    iter::from_fn(move || {
        let ending = rest.as_path();
        rest.next().map(|_| ending)
    })
}
