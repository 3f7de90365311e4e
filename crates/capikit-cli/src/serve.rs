//! `capikit serve`: sets up logging and a cluster client from the options, and runs the webhook server until it gets
//! SIGTERM or Ctrl-C.

mod kubeconfig;

use std::{net::SocketAddr, num::NonZeroUsize, panic, path::PathBuf, time::Duration};

use anyhow::{Context, Error, Result};
use capikit_scheme::Scheme;
use capikit_webhook::{AdmissionHandler, ConversionHandler, server::Server};
use kube::Config;
use tracing_subscriber::{
    filter::{LevelFilter, Targets},
    fmt,
    prelude::*,
};

use crate::{Outcome, STACK_BYTES, feature_gates};

const EXAMPLES: &str = "\
Examples:
  capikit serve --tls-cert tls.crt --tls-key tls.key --kubeconfig management.kubeconfig
  capikit serve --tls-cert /certs/tls.crt --tls-key /certs/tls.key --listen 0.0.0.0:9443 --in-cluster";

/// Run the conversion and admission webhooks over HTTPS
///
/// Answers POST /convert, /mutate and /validate, and GET /healthz, /readyz and /metrics, until SIGTERM or Ctrl-C.
/// Without --kubeconfig or --in-cluster it contacts no cluster.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The certificate chain, as PEM; read again when it changes
    #[arg(long, value_name = "FILE")]
    tls_cert: PathBuf,
    /// Its private key, as PEM; read again when it changes
    #[arg(long, value_name = "FILE")]
    tls_key: PathBuf,
    /// The IP address and port to listen on
    #[arg(long, value_name = "ADDRESS", default_value_t = Server::DEFAULT_ADDRESS)]
    listen: SocketAddr,
    /// Read reference versions and related objects from this file's current context
    #[arg(long, value_name = "FILE")]
    kubeconfig: Option<PathBuf>,
    /// Read them from the cluster that this Pod runs in
    #[arg(long, conflicts_with = "kubeconfig")]
    in_cluster: bool,
    #[command(flatten)]
    gates: feature_gates::Args,
    /// The largest request body [default: 128 MiB]
    #[arg(long, value_name = "N")]
    max_body_bytes: Option<NonZeroUsize>,
    /// The size of all request bodies in flight; more get status 429 [default: 160 MiB]
    #[arg(long, value_name = "N")]
    max_total_body_bytes: Option<NonZeroUsize>,
    /// The time for one request, such as 500ms or 1m [default: 30s]
    #[arg(long, value_name = "DURATION", value_parser = positive_duration)]
    timeout: Option<Duration>,
    /// The least that is logged: off, error, warn, info or debug
    #[arg(long, value_name = "LEVEL", default_value_t = LevelFilter::INFO)]
    log_level: LevelFilter,
}

impl Args {
    pub(crate) fn run(self) -> Result<Outcome> {
        start_logging(self.log_level)?;
        let runtime =
            tokio::runtime::Builder::new_multi_thread().enable_all().thread_stack_size(STACK_BYTES).build()?;
        let served = runtime.block_on(self.serve());
        // Do not wait for running tasks: a handler whose request has timed out may still be busy.
        runtime.shutdown_background();
        served.map(|()| Outcome::Done)
    }

    async fn serve(self) -> Result<()> {
        let mut server = Server::new(ConversionHandler::new(Scheme::cluster_api()), &self.tls_cert, &self.tls_key)
            .admission(AdmissionHandler::new(self.gates.validator()?))
            .listen(self.listen)
            .max_body_bytes(self.max_body_bytes.map_or(Server::DEFAULT_MAX_BODY_BYTES, NonZeroUsize::get))
            .max_total_body_bytes(
                self.max_total_body_bytes.map_or(Server::DEFAULT_MAX_TOTAL_BODY_BYTES, NonZeroUsize::get),
            )
            .timeout(self.timeout.unwrap_or(Server::DEFAULT_TIMEOUT));
        if let Some(config) = self.client_config().await? {
            let client = capikit_client::kubeconfig::client(config).map_err(Error::msg);
            server = server.cluster(client.context("cannot make a client for the cluster")?);
        }
        Ok(server.run().await?)
    }

    /// The client settings from `--kubeconfig` or `--in-cluster`; `None` if neither is given.
    async fn client_config(&self) -> Result<Option<Config>> {
        let Some(path) = &self.kubeconfig else {
            return self.in_cluster.then(Config::incluster).transpose().context("cannot use --in-cluster");
        };
        kubeconfig::read(path).await.map(Some).with_context(|| format!("cannot use {}", path.display()))
    }
}

pub(crate) fn positive_duration(text: &str) -> Result<Duration> {
    let nanos = u64::try_from(text.parse::<capikit_meta::Duration>()?.as_nanos()).ok();
    nanos.filter(|&nanos| nanos > 0).map(Duration::from_nanos).context("it must be more than zero")
}

/// Logs only capikit's own events, and only the source location of a panic. Other crates' events and the message of a
/// panic can quote an object, which may hold secrets.
fn start_logging(level: LevelFilter) -> Result<()> {
    let format = fmt::layer().with_writer(std::io::stderr).with_target(false).log_internal_errors(false);
    tracing_subscriber::registry().with(format).with(Targets::new().with_target("capikit", level)).try_init()?;
    panic::set_hook(Box::new(|panic| tracing::error!(at = panic.location().map(ToString::to_string), "panicked")));
    Ok(())
}
