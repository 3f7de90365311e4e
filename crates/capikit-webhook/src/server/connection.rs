//! Serves one TCP connection, from the TLS handshake to its close.

use std::{
    io,
    net::SocketAddr,
    pin::pin,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use axum::Router;
use hyper::{
    server::conn::http1,
    service::{Service, service_fn},
};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use rustls::ServerConfig;
use tokio::{
    net::TcpStream,
    sync::watch,
    time::{self, Instant},
};
use tokio_rustls::{TlsAcceptor, server::TlsStream};
use tracing::debug;

use super::handshakes::HandshakeLog;

/// Longer than the 90 seconds of Go's client, so that a connection is not closed just as it is used again.
const IDLE: Duration = Duration::from_secs(120);

/// How long an idle connection stays open after the stop, for a request that is already on its way.
const LINGER: Duration = Duration::from_secs(1);

/// What all connections share.
#[derive(Clone)]
pub(super) struct Connections {
    pub(super) router: Router,
    pub(super) tls: watch::Receiver<Arc<ServerConfig>>,
    pub(super) stopping: watch::Receiver<bool>,
    pub(super) timeout: Duration,
    pub(super) handshakes: HandshakeLog,
}

impl Connections {
    /// The longest that a connection needs after the stop: for its last request to arrive, run and be sent.
    pub(super) fn time_to_finish(&self) -> Duration {
        LINGER + self.timeout + LINGER
    }

    /// `None` for a client that hangs up or waits without sending a byte, as a TCP probe does.
    async fn handshake(&self, stream: TcpStream) -> Option<io::Result<TlsStream<TcpStream>>> {
        let deadline = Instant::now() + self.timeout;
        time::timeout_at(deadline, stream.peek(&mut [0])).await.ok()?.ok().filter(|&bytes| bytes > 0)?;
        let acceptor = TlsAcceptor::from(self.tls.borrow().clone());
        Some(time::timeout_at(deadline, acceptor.accept(stream)).await.unwrap_or_else(|late| Err(late.into())))
    }

    pub(super) async fn serve(mut self, stream: TcpStream, peer: SocketAddr) {
        // Only a matter of latency, so a failure is no reason to hang up.
        let _ = stream.set_nodelay(true);
        let stream = match self.handshake(stream).await {
            Some(Ok(stream)) => stream,
            Some(Err(error)) => return self.handshakes.failed(peer, &error),
            None => return,
        };

        let (router, used) = (TowerToHyperService::new(self.router), AtomicBool::new(false));
        let service = service_fn(|request| {
            used.store(true, Ordering::Relaxed);
            router.call(request)
        });
        let mut connection = pin!(
            http1::Builder::new()
                .timer(TokioTimer::new())
                .header_read_timeout(IDLE)
                .serve_connection(TokioIo::new(stream), service)
        );
        let never_used = async {
            time::sleep(self.timeout).await;
            if used.load(Ordering::Relaxed) {
                std::future::pending().await
            }
        };
        let stopped = async {
            // An error means that the server is gone, which is a stop too.
            let _ = self.stopping.wait_for(|&stopping| stopping).await;
            time::sleep(LINGER).await;
        };

        let ended = tokio::select! {
            ended = &mut connection => ended,
            () = never_used => return debug!("no request arrived in time"),
            () = stopped => {
                connection.as_mut().graceful_shutdown();
                connection.await
            }
        };
        if let Err(error) = ended {
            debug!(%error, "a connection broke");
        }
    }
}
