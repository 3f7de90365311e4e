//! The lookup of one review. [`Lookup`] cannot fail, so it keeps what went wrong for the server to ask afterwards.

use std::{
    cell::{OnceCell, RefCell},
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

use capikit_validate::{Lookup, Related};
use tokio::{
    runtime::Handle,
    time::{self, Instant},
};

use super::{
    Cluster,
    query::{Query, Selection},
    reads::Cause,
};

/// Reads each thing once from the API server, and gives the rules that can only warn the watches.
pub(in crate::server) struct ReviewLookup<'a> {
    known: RefCell<HashMap<Query, Vec<Arc<Related>>>>,
    failure: OnceCell<LookupFailure>,
    watched: WatchedLookup<'a>,
}

struct WatchedLookup<'a> {
    cluster: &'a Cluster,
    deadline: Instant,
    /// The kinds that were asked for before their first list was complete.
    unread: RefCell<BTreeSet<String>>,
}

/// A read that a verdict depends on, and that failed.
#[derive(Debug, thiserror::Error)]
#[error("the webhook cannot read {what}, which this check needs: {cause}")]
pub(in crate::server) struct LookupFailure {
    pub(in crate::server) kind: String,
    what: String,
    pub(in crate::server) cause: Cause,
}

impl<'a> ReviewLookup<'a> {
    pub(super) fn new(cluster: &'a Cluster, deadline: Instant) -> Self {
        let watched = WatchedLookup { cluster, deadline, unread: RefCell::default() };
        Self { known: RefCell::default(), failure: OnceCell::new(), watched }
    }

    /// The first failure, which makes the review's answer worthless.
    pub(in crate::server) fn failure(&self) -> Option<&LookupFailure> {
        self.failure.get()
    }

    /// What to tell the client if warnings may be missing.
    pub(in crate::server) fn gap(&self) -> Option<String> {
        let kinds = Vec::from_iter(self.watched.unread.borrow().iter().cloned()).join(", ");
        (!kinds.is_empty()).then(|| format!("warnings may be missing: the webhook has yet to read all of {kinds}"))
    }

    fn find(&self, query: Query) -> Vec<Arc<Related>> {
        if self.failure.get().is_some() || !query.can_match() {
            return Vec::new();
        }
        self.known.borrow_mut().entry(query).or_insert_with_key(|query| self.read(query)).clone()
    }

    fn read(&self, query: &Query) -> Vec<Arc<Related>> {
        let WatchedLookup { cluster, deadline, .. } = self.watched;
        let read = async { cluster.reads.answer(query, &*cluster.crds.wait().await.ok_or(Cause::Late)?).await };
        Handle::current().block_on(time::timeout_at(deadline, read)).unwrap_or(Err(Cause::Late)).unwrap_or_else(
            |cause| {
                self.failure.get_or_init(|| LookupFailure { kind: query.kind.clone(), what: query.to_string(), cause });
                Vec::new()
            },
        )
    }
}

impl WatchedLookup<'_> {
    fn find(&self, query: Query) -> Vec<Arc<Related>> {
        let found = if query.can_match() { self.answer(&query) } else { Some(Vec::new()) };
        found.unwrap_or_else(|| {
            self.unread.borrow_mut().insert(query.kind);
            Vec::new()
        })
    }

    fn answer(&self, query: &Query) -> Option<Vec<Arc<Related>>> {
        let Some(resource) = query.installed_resource(&*self.cluster.definitions()?) else { return Some(Vec::new()) };
        Handle::current().block_on(self.cluster.watches.of(&resource).answer(query, self.deadline))
    }
}

/// The methods of [`Lookup`] that find objects, for a type that answers a [`Query`] with `find`.
macro_rules! finding_by_query {
    () => {
        fn get(&self, group: &str, kind: &str, namespace: &str, name: &str) -> Option<Arc<Related>> {
            self.find(Query::new(group, kind, Some(namespace), Selection::Named(name.into()))).pop()
        }

        fn list(&self, group: &str, kind: &str, namespace: Option<&str>) -> Vec<Arc<Related>> {
            self.find(Query::new(group, kind, namespace, Selection::All))
        }

        fn in_cluster(&self, group: &str, kind: &str, namespace: &str, cluster: &str) -> Vec<Arc<Related>> {
            self.find(Query::new(group, kind, Some(namespace), Selection::InCluster(cluster.into())))
        }
    };
}

impl Lookup for ReviewLookup<'_> {
    finding_by_query!();

    fn for_warnings(&self) -> Option<&dyn Lookup> {
        Some(&self.watched)
    }
}

impl Lookup for WatchedLookup<'_> {
    finding_by_query!();
}
