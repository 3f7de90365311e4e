//! Serves one TCP connection, from the TLS handshake to its close.

use std::{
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
use tokio::{net::TcpStream, sync::watch, time};
use tokio_rustls::TlsAcceptor;
use tracing::{debug, warn};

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
}

impl Connections {
    /// The longest that a connection needs after the stop: for its last request to arrive, run and be sent.
    pub(super) fn time_to_finish(&self) -> Duration {
        LINGER + self.timeout + LINGER
    }

    pub(super) async fn serve(mut self, stream: TcpStream) {
        // Only a matter of latency, so a failure is no reason to hang up.
        let _ = stream.set_nodelay(true);
        let acceptor = TlsAcceptor::from(self.tls.borrow().clone());
        let stream = match time::timeout(self.timeout, acceptor.accept(stream)).await {
            Ok(Ok(stream)) => stream,
            // A TCP probe ends like this.
            Ok(Err(error)) if error.kind() == std::io::ErrorKind::UnexpectedEof => return,
            Ok(Err(error)) => return warn!(%error, "the TLS handshake failed"),
            Err(_) => return debug!("the TLS handshake took too long"),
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
