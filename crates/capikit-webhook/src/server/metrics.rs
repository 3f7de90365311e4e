//! Counts and times requests, and renders the result for `/metrics`.

use std::{fmt, sync::Arc, time::Duration};

use axum::http::StatusCode;
use prometheus_client::{
    encoding::{EncodeLabelSet, text},
    metrics::{counter::Counter, family::Family, gauge::Gauge, histogram::Histogram},
    registry::Registry,
};

const SECONDS: [f64; 12] = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1.0, 2.5, 10.0, 30.0];

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct RequestLabels {
    route: String,
    code: u16,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct DurationLabels {
    route: String,
}

/// The metrics of one server. Clones share the same counters.
#[derive(Clone)]
pub(super) struct Metrics {
    registry: Arc<Registry>,
    requests: Family<RequestLabels, Counter>,
    durations: Family<DurationLabels, Histogram>,
    in_flight: Gauge,
    pub(super) reads: Counter,
    pub(super) lookup_failures: Counter,
    pub(super) handshake_failures: Counter,
    pub(super) certificate_reloads: Counter,
    pub(super) certificate_failures: Counter,
}

impl Metrics {
    pub(super) const CONTENT_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

    pub(super) fn new() -> Self {
        let mut registry = Registry::with_prefix("capikit_webhook");
        let (requests, in_flight) = (Family::default(), Gauge::default());
        let durations: Family<DurationLabels, Histogram> = Family::new_with_constructor(|| Histogram::new(SECONDS));
        registry.register("requests", "Requests for a review, by route and HTTP status", requests.clone());
        registry.register("request_duration_seconds", "Time from a request's head to its answer", durations.clone());
        registry.register("requests_in_flight", "Requests for a review that have no answer yet", in_flight.clone());
        let [reads, lookup_failures, handshake_failures, certificate_reloads, certificate_failures] = [
            ("cluster_reads", "Requests to the API server on behalf of reviews"),
            ("lookup_failures", "Reviews refused because the cluster could not be read"),
            ("handshake_failures", "TLS handshakes that failed"),
            ("certificate_reloads", "New certificates taken into use"),
            ("certificate_reload_failures", "Times that the certificate files became unusable"),
        ]
        .map(|(name, help)| {
            let counter = Counter::default();
            registry.register(name, help, counter.clone());
            counter
        });
        let registry = Arc::new(registry);
        Self {
            registry,
            requests,
            durations,
            in_flight,
            reads,
            lookup_failures,
            handshake_failures,
            certificate_reloads,
            certificate_failures,
        }
    }

    /// Counts a request as in flight until the result is dropped, as it also is when the client hangs up.
    pub(super) fn in_flight(&self) -> InFlight<'_> {
        self.in_flight.inc();
        InFlight(&self.in_flight)
    }

    pub(super) fn answered(&self, route: &str, status: StatusCode, elapsed: Duration) {
        self.requests.get_or_create(&RequestLabels { route: route.into(), code: status.as_u16() }).inc();
        self.durations.get_or_create(&DurationLabels { route: route.into() }).observe(elapsed.as_secs_f64());
    }

    pub(super) fn encode(&self) -> Result<String, fmt::Error> {
        let mut encoded = String::new();
        text::encode(&mut encoded, &self.registry).map(|()| encoded)
    }
}

pub(super) struct InFlight<'a>(&'a Gauge);

impl Drop for InFlight<'_> {
    fn drop(&mut self) {
        self.0.dec();
    }
}
