//! The lookups of one review. [`Lookup`] cannot fail, so they keep what went wrong for the server to ask afterwards.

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
    reads::{Cause, Freshness},
    watches::Watch,
};

type Found = Vec<Arc<Related>>;

/// What one review has asked of the cluster.
pub(in crate::server) struct Inquiry<'a> {
    cluster: &'a Cluster,
    deadline: Instant,
    known: RefCell<HashMap<(Query, Freshness), Found>>,
    failure: OnceCell<LookupFailure>,
    /// The kinds that warnings asked for before their first list was complete.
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

impl<'a> Inquiry<'a> {
    pub(super) fn new(cluster: &'a Cluster, deadline: Instant) -> Self {
        Self { cluster, deadline, known: RefCell::default(), failure: OnceCell::new(), unread: RefCell::default() }
    }

    /// The lookup for the rules.
    pub(in crate::server) fn lookup(&self) -> impl Lookup {
        let view = |find| View { inquiry: self, find, with_recent_lists: None, for_warnings: None };
        View {
            with_recent_lists: Some(Box::new(view(Self::find_with_recent_lists))),
            for_warnings: Some(Box::new(view(Self::find_last_seen))),
            ..view(Self::find_exact)
        }
    }

    /// The first failure, which makes the review's answer worthless.
    pub(in crate::server) fn failure(&self) -> Option<&LookupFailure> {
        self.failure.get()
    }

    /// What to tell the client if warnings may be missing.
    pub(in crate::server) fn gap(&self) -> Option<String> {
        let kinds = Vec::from_iter(self.unread.borrow().iter().cloned()).join(", ");
        (!kinds.is_empty()).then(|| format!("warnings may be missing: the webhook has yet to read all of {kinds}"))
    }

    fn find_exact(&self, query: Query) -> Found {
        self.read_once(query, Freshness::Exact)
    }

    fn find_with_recent_lists(&self, query: Query) -> Found {
        if matches!(query.selection, Selection::Named(_)) {
            return self.find_exact(query);
        }
        let watched = self.watch_for(&query).and_then(|watch| watch.recent(&query));
        watched.unwrap_or_else(|| self.read_once(query, Freshness::Recent))
    }

    fn find_last_seen(&self, query: Query) -> Found {
        let found = match self.watch_for(&query) {
            Some(watch) => Handle::current().block_on(watch.last_seen(&query, self.deadline)),
            None => self.cluster.definitions().map(|_| Vec::new()),
        };
        found.unwrap_or_else(|| {
            self.unread.borrow_mut().insert(query.kind);
            Vec::new()
        })
    }

    /// `None` if the kind's CRD is not known.
    fn watch_for(&self, query: &Query) -> Option<Arc<Watch>> {
        Some(self.cluster.watches.of(&query.installed_resource(&*self.cluster.definitions()?)?))
    }

    fn read_once(&self, query: Query, freshness: Freshness) -> Found {
        if self.failure.get().is_some() {
            return Vec::new();
        }
        let read = |(query, _): &(Query, _)| {
            self.read(query, freshness).unwrap_or_else(|cause| {
                self.failure.get_or_init(|| LookupFailure { kind: query.kind.clone(), what: query.to_string(), cause });
                Vec::new()
            })
        };
        self.known.borrow_mut().entry((query, freshness)).or_insert_with_key(read).clone()
    }

    fn read(&self, query: &Query, freshness: Freshness) -> Result<Found, Cause> {
        let Cluster { crds, reads, .. } = self.cluster;
        let read = async { reads.answer(query, freshness, &*crds.wait().await.ok_or(Cause::Late)?).await };
        Handle::current().block_on(time::timeout_at(self.deadline, read)).unwrap_or(Err(Cause::Late))
    }
}

/// One way to answer the queries of an inquiry, with the cheaper ways that some rules can use.
struct View<'i, 'a> {
    inquiry: &'i Inquiry<'a>,
    find: fn(&Inquiry<'a>, Query) -> Found,
    with_recent_lists: Option<Box<Self>>,
    for_warnings: Option<Box<Self>>,
}

impl View<'_, '_> {
    fn answer(&self, query: Query) -> Found {
        if query.can_match() { (self.find)(self.inquiry, query) } else { Vec::new() }
    }
}

impl Lookup for View<'_, '_> {
    fn get(&self, group: &str, kind: &str, namespace: &str, name: &str) -> Option<Arc<Related>> {
        self.answer(Query::new(group, kind, Some(namespace), Selection::Named(name.into()))).pop()
    }

    fn list(&self, group: &str, kind: &str, namespace: Option<&str>) -> Found {
        self.answer(Query::new(group, kind, namespace, Selection::All))
    }

    fn in_cluster(&self, group: &str, kind: &str, namespace: &str, cluster: &str) -> Found {
        self.answer(Query::new(group, kind, Some(namespace), Selection::InCluster(cluster.into())))
    }

    fn with_recent_lists(&self) -> Option<&dyn Lookup> {
        Some(self.with_recent_lists.as_deref()?)
    }

    fn for_warnings(&self) -> Option<&dyn Lookup> {
        Some(self.for_warnings.as_deref()?)
    }
}
