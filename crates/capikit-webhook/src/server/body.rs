//! Reads the body of a request, within a limit of its own and a budget that all requests share.

use std::{ops::Deref, sync::Arc};

use axum::body::{Body as Incoming, HttpBody};
use http_body_util::BodyExt;
use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore},
    time::{self, Instant},
};

use super::reviews::Failure;

/// The memory for bodies, in bytes.
pub(super) struct Budget {
    left: Arc<Semaphore>,
    max_body_bytes: usize,
}

/// A whole body. It counts against the budget until it is dropped, so it goes with the work that is done on it.
pub(super) struct Body {
    pub(super) bytes: Vec<u8>,
    pub(super) share: Share,
}

/// A part of the budget.
#[derive(Default)]
pub(super) struct Share(Option<OwnedSemaphorePermit>);

impl Deref for Body {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes
    }
}

impl Budget {
    /// The total is raised to the limit of one body, which could otherwise never be read.
    pub(super) fn new(total_bytes: usize, max_body_bytes: usize) -> Self {
        let total = total_bytes.max(max_body_bytes).min(Semaphore::MAX_PERMITS);
        Self { left: Arc::new(Semaphore::new(total)), max_body_bytes }
    }

    pub(super) async fn read(&self, mut incoming: Incoming, deadline: Instant) -> Result<Body, Failure> {
        let outcome = self.collect(&mut incoming).await;
        if outcome.is_err() {
            // A client that is still sending would see a reset in place of the answer, so the rest is read and dropped.
            tokio::spawn(time::timeout_at(deadline, async move { while let Some(Ok(_)) = incoming.frame().await {} }));
        }
        outcome
    }

    /// Bytes count as they arrive, or a client could hold the whole budget by announcing a body and sending none.
    async fn collect(&self, incoming: &mut Incoming) -> Result<Body, Failure> {
        let (mut bytes, mut share) = (Vec::new(), Share::default());
        loop {
            self.check_length(bytes.len(), incoming.size_hint().lower())?;
            let Some(frame) = incoming.frame().await else { return Ok(Body { bytes, share }) };
            if let Some(data) = frame.map_err(|_| Failure::BrokenBody)?.data_ref() {
                self.check_length(bytes.len(), data.len() as u64)?;
                self.enlarge(&mut share, data.len())?;
                bytes.extend_from_slice(data);
            }
        }
    }

    fn check_length(&self, read: usize, more: u64) -> Result<(), Failure> {
        let fits = (read as u64).saturating_add(more) <= self.max_body_bytes as u64;
        fits.then_some(()).ok_or(Failure::LargeBody(self.max_body_bytes))
    }

    fn enlarge(&self, share: &mut Share, bytes: usize) -> Result<(), Failure> {
        let more = u32::try_from(bytes).ok().and_then(|bytes| self.left.clone().try_acquire_many_owned(bytes).ok());
        let more = more.ok_or(Failure::Busy)?;
        match &mut share.0 {
            Some(held) => held.merge(more),
            None => share.0 = Some(more),
        }
        Ok(())
    }
}
