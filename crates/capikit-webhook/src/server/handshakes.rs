//! Logs why TLS handshakes fail, at a rate that no client can raise.

use std::{
    io::{self, ErrorKind},
    mem,
    net::SocketAddr,
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use prometheus_client::metrics::counter::Counter;
use rustls::AlertDescription;
use tokio::time::Instant;
use tracing::warn;

/// The least time between two lines.
const INTERVAL: Duration = Duration::from_secs(10);

/// Clones share one rate.
#[derive(Clone)]
pub(super) struct HandshakeLog {
    count: Counter,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    last_line: Option<Instant>,
    /// The failures since that line.
    unlogged: u64,
}

impl HandshakeLog {
    pub(super) fn new(count: Counter) -> Self {
        Self { count, state: Arc::default() }
    }

    pub(super) fn failed(&self, peer: SocketAddr, error: &io::Error) {
        self.count.inc();
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        if state.last_line.is_some_and(|last| last.elapsed() < INTERVAL) {
            state.unlogged += 1;
            return;
        }
        let State { unlogged, .. } = mem::replace(&mut *state, State { last_line: Some(Instant::now()), unlogged: 0 });
        warn!(%peer, %error, unlogged, "a TLS handshake failed{}", likely_cause(error));
    }
}

fn likely_cause(error: &io::Error) -> &'static str {
    use AlertDescription::{BadCertificate, CertificateExpired, CertificateUnknown, UnknownCA};
    match error.get_ref().and_then(|inner| inner.downcast_ref()) {
        Some(rustls::Error::AlertReceived(BadCertificate | CertificateExpired | CertificateUnknown | UnknownCA)) => {
            ": the client refuses our certificate; check its caBundle, and the certificate's names and dates"
        }
        Some(rustls::Error::InvalidMessage(_)) => ": the client does not speak TLS",
        None if matches!(error.kind(), ErrorKind::UnexpectedEof | ErrorKind::ConnectionReset) => {
            ": the client hung up, as some do when they refuse a certificate"
        }
        _ => "",
    }
}
