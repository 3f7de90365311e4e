//! Routes HTTP requests to the handlers, limits their size and time, and gives each failure its status code.

use std::{sync::Arc, time::Duration};

use axum::{
    Router,
    extract::{Request, State},
    http::{HeaderValue, StatusCode, Uri, header},
    middleware,
    response::{IntoResponse, Response},
    routing::{get, post},
};
use tokio::{
    sync::watch,
    time::{self, Instant},
};
use tracing::{debug, warn};

use super::{
    body::Budget,
    metrics::Metrics,
    reviews::{Failure, Reviews},
    route::{self, Route},
};

pub(super) struct App {
    pub(super) reviews: Arc<Reviews>,
    pub(super) metrics: Metrics,
    pub(super) budget: Budget,
    pub(super) timeout: Duration,
    pub(super) stopping: watch::Receiver<bool>,
}

type Shared = State<Arc<App>>;

impl App {
    pub(super) fn into_router(self, routes: Vec<Route>) -> Router {
        let mut router = Router::new()
            .route(route::HEALTH, get(async || "ok\n"))
            .route(route::READINESS, get(readiness))
            .route(route::METRICS, get(metrics));
        for route in routes {
            let path = route.path().to_owned();
            router = router.route(&path, post(move |app: Shared, request: Request| respond(app, route, request)));
        }
        let app = Arc::new(self);
        router.layer(middleware::map_response_with_state(app.clone(), close_if_stopping)).with_state(app)
    }

    async fn answer(&self, route: &Route, request: Request, start: Instant) -> Result<Vec<u8>, Failure> {
        let (timeout, deadline) = (self.timeout, start + self.timeout);
        let patience = caller_timeout(request.uri()).map_or(timeout, |theirs| theirs.min(timeout));

        let body = time::timeout_at(deadline, self.budget.read(request.into_body(), deadline)).await;
        let body = body.map_err(|_| Failure::LateBody(timeout))??;
        let answer = async {
            match route {
                // Lookups give up early, so that the refusal that says why still finds the caller waiting.
                Route::Review(review) => self.reviews.clone().answer(*review, body, start + patience * 4 / 5).await,
                Route::Endpoint(endpoint) => endpoint.answer(body, patience.saturating_sub(start.elapsed())).await,
            }
        };
        time::timeout_at(deadline, answer).await.map_err(|_| Failure::LateAnswer(timeout))?
    }
}

async fn respond(State(app): Shared, route: Route, request: Request) -> Response {
    let (start, _in_flight) = (Instant::now(), app.metrics.in_flight());
    let response = match app.answer(&route, request, start).await {
        Ok(answer) => ([(header::CONTENT_TYPE, "application/json")], answer).into_response(),
        Err(failure @ Failure::Busy) => {
            (status_of(&failure), [(header::RETRY_AFTER, "1")], format!("{failure}\n")).into_response()
        }
        Err(failure) => (status_of(&failure), format!("{failure}\n")).into_response(),
    };

    // The text of a failure can quote the request, so only the caller gets it.
    let (status, elapsed) = (response.status(), start.elapsed());
    app.metrics.answered(route.path(), status, elapsed);
    if status.is_success() {
        debug!(route = route.path(), ?elapsed, "answered");
    } else {
        warn!(route = route.path(), %status, ?elapsed, "a request failed");
    }
    response
}

fn status_of(failure: &Failure) -> StatusCode {
    match failure {
        Failure::NoReview(_) | Failure::Malformed(_) | Failure::BrokenBody => StatusCode::BAD_REQUEST,
        Failure::LargeBody(_) => StatusCode::PAYLOAD_TOO_LARGE,
        Failure::Busy => StatusCode::TOO_MANY_REQUESTS,
        Failure::LateBody(_) => StatusCode::REQUEST_TIMEOUT,
        Failure::LateAnswer(_) => StatusCode::GATEWAY_TIMEOUT,
        Failure::NoHandler => StatusCode::NOT_FOUND,
        Failure::Crashed => StatusCode::INTERNAL_SERVER_ERROR,
    }
}

/// How long the API server waits, which it tells in the query.
fn caller_timeout(uri: &Uri) -> Option<Duration> {
    let text = uri.query()?.split('&').find_map(|pair| pair.strip_prefix("timeout="))?;
    let nanos = text.parse::<capikit_meta::Duration>().ok()?.as_nanos();
    u64::try_from(nanos).ok().filter(|&nanos| nanos > 0).map(Duration::from_nanos)
}

async fn readiness(State(app): Shared) -> (StatusCode, &'static str) {
    if *app.stopping.borrow() {
        (StatusCode::SERVICE_UNAVAILABLE, "stopping\n")
    } else if app.reviews.is_ready() {
        (StatusCode::OK, "ok\n")
    } else {
        (StatusCode::SERVICE_UNAVAILABLE, "the cluster's CRDs have not been read yet\n")
    }
}

async fn metrics(State(app): Shared) -> Result<impl IntoResponse, StatusCode> {
    let text = app.metrics.encode().map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)?;
    Ok(([(header::CONTENT_TYPE, Metrics::CONTENT_TYPE)], text))
}

/// Sends a busy client to another replica between two requests, where it loses none.
async fn close_if_stopping(State(app): Shared, mut response: Response) -> Response {
    if *app.stopping.borrow() {
        response.headers_mut().insert(header::CONNECTION, HeaderValue::from_static("close"));
    }
    response
}
