//! Runs the handlers, each review on a blocking thread.

use std::{error::Error, sync::Arc, time::Duration};

use capikit_validate::Objects;
use tokio::{sync::Semaphore, task, time::Instant};
use tracing::warn;

use super::{body::Body, cluster::Cluster, metrics::Metrics, route::Review};
use crate::{
    admission::{AdmissionHandler, Role},
    conversion::ConversionHandler,
    error::RequestError,
};

/// The threads that conversion and admission each may take. Reviews pile up to that many when the API server is slow,
/// and each thread then holds some 2 MB.
const THREADS: usize = 24;

/// Why a request gets no review as its answer.
#[derive(Debug, thiserror::Error)]
pub(super) enum Failure {
    #[error(transparent)]
    NoReview(#[from] RequestError),
    #[error(transparent)]
    Malformed(Box<dyn Error + Send + Sync>),
    #[error("the body broke off")]
    BrokenBody,
    #[error("the body is larger than the limit of {0} bytes")]
    LargeBody(usize),
    #[error("the bodies in flight have used up the server's memory budget; try again")]
    Busy,
    #[error("the body did not arrive within {0:?}")]
    LateBody(Duration),
    #[error("the review was not done within {0:?}")]
    LateAnswer(Duration),
    #[error("this server has no handler for that review")]
    NoHandler,
    #[error("the handler crashed on this review")]
    Crashed,
}

pub(super) struct Reviews {
    conversion: Option<ConversionHandler>,
    admission: Option<AdmissionHandler>,
    cluster: Option<Arc<Cluster>>,
    metrics: Metrics,
    // Each has its own threads, because admission waits for reads that the API server may need a conversion to answer.
    conversion_threads: Arc<Semaphore>,
    admission_threads: Arc<Semaphore>,
}

impl Reviews {
    pub(super) fn new(
        conversion: Option<ConversionHandler>,
        admission: Option<AdmissionHandler>,
        cluster: Option<Arc<Cluster>>,
        metrics: Metrics,
    ) -> Arc<Self> {
        let [conversion_threads, admission_threads] = [THREADS; 2].map(Semaphore::new).map(Arc::new);
        Arc::new(Self { conversion, admission, cluster, metrics, conversion_threads, admission_threads })
    }

    pub(super) fn is_ready(&self) -> bool {
        self.cluster.as_ref().is_none_or(|cluster| cluster.definitions().is_some())
    }

    /// Reads from the cluster give up at the deadline.
    pub(super) async fn answer(
        self: Arc<Self>,
        review: Review,
        body: Body,
        deadline: Instant,
    ) -> Result<Vec<u8>, Failure> {
        let threads = match review {
            Review::Convert => &self.conversion_threads,
            Review::Mutate | Review::Validate => &self.admission_threads,
        };
        let permit = threads.clone().acquire_owned().await;
        let handled = task::spawn_blocking(move || {
            // A thread cannot be cancelled, so it holds the permit and the body even after its request has timed out.
            let _permit = permit;
            match review {
                Review::Convert => self.convert(&body),
                Review::Mutate => self.admit(Role::Mutating, &body, deadline),
                Review::Validate => self.admit(Role::Validating, &body, deadline),
            }
        });
        handled.await.map_err(|_| Failure::Crashed)?
    }

    fn convert(&self, body: &[u8]) -> Result<Vec<u8>, Failure> {
        let handler = self.conversion.as_ref().ok_or(Failure::NoHandler)?;
        Ok(match self.cluster.as_ref().and_then(|cluster| cluster.definitions()) {
            Some(definitions) => handler.handle_with(body, definitions.versions())?,
            None => handler.handle(body)?,
        })
    }

    fn admit(&self, role: Role, body: &[u8], deadline: Instant) -> Result<Vec<u8>, Failure> {
        let handler = self.admission.as_ref().ok_or(Failure::NoHandler)?;
        let Some(cluster) = &self.cluster else { return Ok(handler.answer(body, role, &Objects::default(), || None)?) };

        let inquiry = cluster.inquiry(deadline);
        let answer = handler.answer(body, role, &inquiry.lookup(), || inquiry.gap())?;
        let Some(failure) = inquiry.failure() else { return Ok(answer) };
        self.metrics.lookup_failures.inc();
        warn!(kind = failure.kind, cause = failure.cause.summary(), "refusing a review: cannot read from the cluster");
        Ok(AdmissionHandler::refuse(body, &failure.to_string())?)
    }
}
