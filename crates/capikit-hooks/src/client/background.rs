//! Runs futures for synchronous callers.
//!
//! `block_on` panics inside a runtime, and the caller's own runtime may have no other thread to run a task on. So the
//! futures go to a runtime of our own, and the caller waits on a plain channel.

use std::{
    io,
    sync::{OnceLock, mpsc},
    time::Duration,
};

use tokio::runtime::{Builder, Runtime};

/// As much stack as a main thread has, on which the same handler would run in a simple test.
const STACK_BYTES: usize = 8 << 20;

/// A runtime that starts at its first use. It outlasts each call, so a handler can keep connections between calls.
#[derive(Default)]
pub(super) struct Background(OnceLock<io::Result<Runtime>>);

impl Background {
    /// The future's result, or `None` after the limit. That holds even if a handler blocks the runtime's timers.
    pub(super) fn wait_for<T: Send + 'static>(
        &self,
        future: impl Future<Output = T> + Send + 'static,
        limit: Duration,
    ) -> Result<Option<T>, &io::Error> {
        let start = || Builder::new_multi_thread().enable_all().thread_stack_size(STACK_BYTES).build();
        let (sender, receiver) = mpsc::channel();
        let task = self.0.get_or_init(start).as_ref()?.spawn(async move { sender.send(future.await).is_ok() });
        let result = receiver.recv_timeout(limit).ok();
        task.abort();
        Ok(result)
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        // Dropping a runtime waits for its threads, and panics inside another runtime.
        if let Some(Ok(runtime)) = self.0.take() {
            runtime.shutdown_background();
        }
    }
}
