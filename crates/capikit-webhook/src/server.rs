//! An HTTPS server around the handlers.
//!
//! It answers `POST /convert`, `/mutate` and `/validate`, the paths of further [`Endpoints`], and `GET /healthz`,
//! `/readyz` and `/metrics`. It logs through `tracing`, and never the contents of an object.

mod body;
mod cluster;
mod connection;
mod endpoints;
mod handshakes;
mod http;
mod metrics;
mod reviews;
mod route;
mod start_error;
mod tls;

use std::{
    fmt, io,
    net::{IpAddr, Ipv4Addr, SocketAddr},
    path::PathBuf,
    pin::pin,
    sync::Arc,
    time::Duration,
};

use tokio::{net::TcpListener, signal, sync::watch, task::JoinSet, time};
use tracing::{info, warn};

use self::{
    body::Budget,
    cluster::Cluster,
    connection::Connections,
    endpoints::Endpoint,
    handshakes::HandshakeLog,
    http::App,
    metrics::Metrics,
    reviews::Reviews,
    route::{Review, Route},
    tls::{Certificate, Files},
};
pub use self::{
    endpoints::{Call, Endpoints},
    start_error::StartError,
};
use crate::{admission::AdmissionHandler, conversion::ConversionHandler};

/// The pause after a failed `accept`, whose usual cause is a lack of file descriptors.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

/// A webhook server. It stores nothing, so any number of replicas can stand behind one Service.
///
/// ```no_run
/// use capikit::scheme::Scheme;
/// use capikit::webhook::{ConversionHandler, server::Server};
///
/// # async fn run() -> Result<(), Box<dyn std::error::Error>> {
/// Server::new(ConversionHandler::new(Scheme::cluster_api()), "certs/tls.crt", "certs/tls.key")
///     .listen("0.0.0.0:9443".parse()?)
///     .cluster(kube::Client::try_default().await?)
///     .run()
///     .await?;
/// # Ok(())
/// # }
/// ```
#[must_use]
pub struct Server {
    conversion: Option<ConversionHandler>,
    admission: Option<AdmissionHandler>,
    endpoints: Vec<Endpoint>,
    client: Option<kube::Client>,
    files: Files,
    address: SocketAddr,
    limits: Limits,
}

#[derive(Clone, Copy, Debug)]
struct Limits {
    max_body_bytes: usize,
    max_total_body_bytes: usize,
    timeout: Duration,
}

impl Server {
    /// Where a server listens unless told otherwise: on loopback.
    pub const DEFAULT_ADDRESS: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), 9443);
    /// 128 MiB, because one ConversionReview can hold a whole list.
    pub const DEFAULT_MAX_BODY_BYTES: usize = 128 << 20;
    /// 160 MiB, which leaves room for small reviews beside one of the largest.
    pub const DEFAULT_MAX_TOTAL_BODY_BYTES: usize = 160 << 20;
    /// 30 seconds, the longest that an API server waits for a webhook.
    pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(30);

    /// A server that only converts. The files hold its certificate chain and its key as PEM, and may change at any time.
    pub fn new(conversion: ConversionHandler, certificate: impl Into<PathBuf>, key: impl Into<PathBuf>) -> Self {
        Self { conversion: Some(conversion), ..Self::without_conversion(certificate, key) }
    }

    /// A server that answers only its probes and metrics, until it is given handlers. The files are as for
    /// [`new`](Self::new).
    pub fn without_conversion(certificate: impl Into<PathBuf>, key: impl Into<PathBuf>) -> Self {
        Self {
            conversion: None,
            admission: None,
            endpoints: Vec::new(),
            client: None,
            files: Files { certificate: certificate.into(), key: key.into() },
            address: Self::DEFAULT_ADDRESS,
            limits: Limits {
                max_body_bytes: Self::DEFAULT_MAX_BODY_BYTES,
                max_total_body_bytes: Self::DEFAULT_MAX_TOTAL_BODY_BYTES,
                timeout: Self::DEFAULT_TIMEOUT,
            },
        }
    }

    /// Answers `/mutate` and `/validate` too.
    pub fn admission(self, handler: AdmissionHandler) -> Self {
        Self { admission: Some(handler), ..self }
    }

    /// Answers these paths too. Each call adds to the earlier ones.
    pub fn endpoints(mut self, endpoints: impl Endpoints) -> Self {
        self.endpoints.extend(Endpoint::each_of(endpoints));
        self
    }

    /// The cluster to read from. Without one, admission finds no related objects.
    ///
    /// The contract labels of its CRDs give references their versions, in place of the conversion handler's resolver.
    /// A server that only converts reads nothing but those CRDs. Admission also watches Cluster API's kinds.
    pub fn cluster(self, client: kube::Client) -> Self {
        Self { client: Some(client), ..self }
    }

    /// Where to listen. Port 0 takes a free one.
    pub fn listen(self, address: SocketAddr) -> Self {
        Self { address, ..self }
    }

    /// The largest request body. A larger one gets status 413.
    pub fn max_body_bytes(mut self, bytes: usize) -> Self {
        self.limits.max_body_bytes = bytes;
        self
    }

    /// The size of all bodies that are being read or answered; at least that of the largest one. A request beyond it
    /// gets status 429, with a `Retry-After` that the API server obeys.
    pub fn max_total_body_bytes(mut self, bytes: usize) -> Self {
        self.limits.max_total_body_bytes = bytes;
        self
    }

    /// The time for one request, up to a day. A body that is late gets status 408, and an answer that is late 504.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.limits.timeout = timeout.min(Duration::from_hours(24));
        self
    }

    /// Serves until SIGTERM or Ctrl-C, and then lets the requests in flight finish.
    ///
    /// # Errors
    ///
    /// As for [`bind`](Self::bind), or the signals cannot be handled.
    pub async fn run(self) -> Result<(), StartError> {
        let stop = termination().map_err(StartError::Signals)?;
        self.bind().await?.serve_until(stop).await;
        Ok(())
    }

    /// Loads the certificate and opens the port, for a program that decides itself when to stop.
    ///
    /// # Errors
    ///
    /// The files hold no certificate with its key, the address cannot be had, or a path is malformed or taken twice.
    pub async fn bind(self) -> Result<BoundServer, StartError> {
        route::check_paths(&self.routes())?;
        let certificate = Certificate::load(self.files.clone()).await?;
        let failed = |source| StartError::Listen { address: self.address, source };
        let listener = TcpListener::bind(self.address).await.map_err(failed)?;
        let address = listener.local_addr().map_err(failed)?;
        Ok(BoundServer { server: Self { address, ..self }, listener, certificate })
    }

    fn routes(&self) -> Vec<Route> {
        let conversion = self.conversion.iter().map(|_| Review::Convert);
        let admission = self.admission.iter().flat_map(|_| [Review::Mutate, Review::Validate]);
        let endpoints = self.endpoints.iter().cloned().map(Route::Endpoint);
        conversion.chain(admission).map(Route::Review).chain(endpoints).collect()
    }
}

impl fmt::Debug for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Server").field("address", &self.address).field("limits", &self.limits).finish_non_exhaustive()
    }
}

/// A [`Server`] whose port is open.
#[derive(Debug)]
#[must_use]
pub struct BoundServer {
    server: Server,
    listener: TcpListener,
    certificate: Certificate,
}

impl BoundServer {
    /// Where it listens.
    pub fn local_addr(&self) -> SocketAddr {
        self.server.address
    }

    /// Serves until `stop` completes, and then lets the requests in flight finish.
    pub async fn serve_until(self, stop: impl Future<Output = ()>) {
        let Self { server, listener, certificate } = self;
        let routes = server.routes();
        let Server { conversion, admission, client, address, limits, .. } = server;
        let metrics = Metrics::new();
        let (announce_stop, stopping) = watch::channel(false);

        // Dropping the set ends its tasks.
        let mut background = JoinSet::new();
        let tls = certificate.subscribe();
        background.spawn(certificate.keep_current(metrics.clone()));
        let cluster = client.map(|client| Arc::new(Cluster::new(client, &metrics)));
        background.extend(cluster.clone().filter(|_| admission.is_some()).map(Cluster::prepare_for_admission));
        if cluster.is_none() && (conversion.is_some() || admission.is_some()) {
            warn!("contacting no cluster: no versions are read from CRDs, and no related objects are found");
        }

        let reviews = Reviews::new(conversion, admission, cluster, metrics.clone());
        let (budget, timeout) = (Budget::new(limits.max_total_body_bytes, limits.max_body_bytes), limits.timeout);
        let handshakes = HandshakeLog::new(metrics.handshake_failures.clone());
        let router = App { reviews, metrics, budget, timeout, stopping: stopping.clone() }.into_router(routes);
        let connections = Connections { router, tls, stopping, timeout, handshakes };
        let (mut open, mut stop) = (JoinSet::new(), pin!(stop));
        info!(%address, "listening");
        loop {
            tokio::select! {
                () = &mut stop => break,
                Some(_) = open.join_next() => {}
                accepted = listener.accept() => match accepted {
                    Ok((stream, peer)) => drop(open.spawn(connections.clone().serve(stream, peer))),
                    Err(error) => {
                        warn!(%error, "cannot accept a connection");
                        time::sleep(ACCEPT_PAUSE).await;
                    }
                },
            }
        }

        drop(listener);
        announce_stop.send_replace(true);
        info!(connections = open.len(), "stopping");
        let finished = async { while open.join_next().await.is_some() {} };
        if time::timeout(connections.time_to_finish(), finished).await.is_err() {
            warn!(connections = open.len(), "closing connections that did not finish in time");
        }
        info!("stopped");
    }
}

/// Completes at the first request to stop. The handlers are in place on return, so none is missed.
fn termination() -> io::Result<impl Future<Output = ()>> {
    #[cfg(unix)]
    let (mut terminate, mut interrupt) = {
        use signal::unix::{SignalKind, signal};
        (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?)
    };
    #[cfg(windows)]
    let (mut terminate, mut interrupt) = (signal::windows::ctrl_shutdown()?, signal::windows::ctrl_c()?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}
