//! What the server knows of its cluster, and how it finds the objects that admission rules ask for.
//!
//! A rule that can deny reads from the API server, because a cache would miss an object that was applied just before.
//! A rule that can only warn looks at many more objects, and gets them from watches.

mod classes;
mod lookup;
mod query;
mod reads;
mod watches;

use std::sync::Arc;

use capikit_client::crds::{CrdWatch, Definitions};
use kube::Client;
use tokio::time::Instant;

pub(super) use self::lookup::ReviewLookup;
use self::{reads::Reads, watches::Watches};
use super::metrics::Metrics;

/// The cluster that the server reads from.
pub(super) struct Cluster {
    crds: CrdWatch,
    reads: Reads,
    watches: Watches,
}

impl Cluster {
    /// Starts to watch the CRDs.
    pub(super) fn new(client: Client, metrics: &Metrics) -> Self {
        let (crds, watches) = (CrdWatch::start(client.clone()), Watches::new(client.clone()));
        Self { crds, reads: Reads::new(client, metrics.reads.clone()), watches }
    }

    /// Starts the watches that admission will need, so that the first reviews find them filled.
    pub(super) async fn prepare_for_admission(self: Arc<Self>) {
        let Some(definitions) = self.crds.wait().await else { return };
        for resource in query::usually_watched(&definitions) {
            self.watches.of(&resource);
        }
    }

    /// The CRDs, once they have been read. This never waits.
    pub(super) fn definitions(&self) -> Option<Arc<Definitions>> {
        self.crds.current()
    }

    /// A lookup for one review, to be used on a blocking thread.
    pub(super) fn lookup(&self, deadline: Instant) -> ReviewLookup<'_> {
        ReviewLookup::new(self, deadline)
    }
}
