//! What the server knows of its cluster, and how it finds the objects that admission rules ask for.
//!
//! A single object is read from the API server, because a cache would miss one that was applied just before. Lists come
//! from watches wherever the rule allows it: even with a label selector, the API server may scan every object of the
//! kind to answer one.

mod classes;
mod lookup;
mod query;
mod reads;
mod table;
mod watches;

use std::sync::Arc;

use capikit_client::crds::{CrdWatch, Definitions};
use kube::Client;
use tokio::time::Instant;

use self::{lookup::Inquiry, reads::Reads, watches::Watches};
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

    /// For the lookups of one review, which block their thread until the deadline at most.
    pub(super) fn inquiry(&self, deadline: Instant) -> Inquiry<'_> {
        Inquiry::new(self, deadline)
    }
}
