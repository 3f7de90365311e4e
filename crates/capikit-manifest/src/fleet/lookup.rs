//! The lookup for rendering one Cluster, which remembers what it has found.

use std::{cell::RefCell, collections::HashSet, sync::Arc};

use capikit_meta::Finding;
use capikit_validate::{Lookup, Related, Source};

use crate::{nearest::Located, validate::related::View};

/// A [`View`] that keeps each object that was asked for by name: the class and its templates.
pub(super) struct RecordingLookup<'r, 'a> {
    view: View<'r, 'a>,
    found: RefCell<Vec<&'r Arc<Located<'a>>>>,
}

impl<'r, 'a> RecordingLookup<'r, 'a> {
    pub(super) fn new(view: View<'r, 'a>) -> Self {
        Self { view, found: RefCell::default() }
    }

    /// The objects that were found, each once, and the warnings on ambiguous choices.
    pub(super) fn finish(self) -> (Vec<&'r Arc<Located<'a>>>, Vec<Finding>) {
        let (mut found, mut seen) = (self.found.into_inner(), HashSet::new());
        found.retain(|located| seen.insert(located.object.address()));
        (found, self.view.into_warnings().collect())
    }
}

impl Lookup for RecordingLookup<'_, '_> {
    fn get(&self, group: &str, kind: &str, namespace: &str, name: &str) -> Option<Arc<Related>> {
        let located = self.view.find((group, kind), namespace, name)?;
        self.found.borrow_mut().push(located);
        Some(located.related().clone())
    }

    fn list(&self, group: &str, kind: &str, namespace: Option<&str>) -> Vec<Arc<Related>> {
        self.view.list(group, kind, namespace)
    }

    fn in_cluster(&self, group: &str, kind: &str, namespace: &str, cluster: &str) -> Vec<Arc<Related>> {
        self.view.in_cluster(group, kind, namespace, cluster)
    }

    fn source(&self) -> Source {
        self.view.source()
    }
}
