//! Waiting for the servers.

use std::time::{Duration, Instant};

const PATIENCE: Duration = Duration::from_secs(120);
const PAUSE: Duration = Duration::from_millis(100);

/// Tries until it succeeds. After two minutes, the last error stands.
pub(crate) async fn retry<T, E, F: Future<Output = Result<T, E>>>(mut attempt: impl FnMut() -> F) -> Result<T, E> {
    let deadline = Instant::now() + PATIENCE;
    loop {
        match attempt().await {
            Err(_) if Instant::now() < deadline => {}
            outcome => return outcome,
        }
        tokio::time::sleep(PAUSE).await;
    }
}
