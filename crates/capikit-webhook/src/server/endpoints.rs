//! Further paths that a server answers, beside its reviews.

use std::{error::Error, sync::Arc, time::Duration};

use futures::future::BoxFuture;
use tokio::task::JoinSet;

use super::{body::Body, reviews::Failure};

type Answer = Result<Vec<u8>, Box<dyn Error + Send + Sync>>;

/// Paths that a [`Server`](super::Server) answers to `POST`, under its limits and with its metrics.
///
/// ```
/// use capikit::webhook::server::{Call, Endpoints, Server};
///
/// struct Echo;
///
/// impl Endpoints for Echo {
///     fn paths(&self) -> Vec<String> {
///         vec!["/echo".into()]
///     }
///
///     async fn answer(&self, call: Call) -> Result<Vec<u8>, Box<dyn std::error::Error + Send + Sync>> {
///         Ok(call.body)
///     }
/// }
///
/// let server = Server::without_conversion("certs/tls.crt", "certs/tls.key").endpoints(Echo);
/// ```
pub trait Endpoints: Send + Sync + 'static {
    /// The paths, which are asked for once. Each starts with `/`, and holds only ASCII letters, digits and `-._~/`.
    fn paths(&self) -> Vec<String>;

    /// Answers a request to one of the paths with JSON.
    ///
    /// The future is dropped when the server's time limit is over or the caller hangs up. A panic gets status 500.
    ///
    /// # Errors
    ///
    /// The request is malformed. The caller gets status 400 with the error's text, which is not logged.
    fn answer(&self, call: Call) -> impl Future<Output = Result<Vec<u8>, Box<dyn Error + Send + Sync>>> + Send;
}

/// A request to one of the paths of [`Endpoints`].
#[non_exhaustive]
pub struct Call {
    /// The path, without the query.
    pub path: String,
    /// The whole body.
    pub body: Vec<u8>,
    /// How much longer an answer is of use: by the caller's `?timeout=` or the server's limit, whichever ends first.
    pub time_left: Duration,
}

/// Leaves out the body, which may hold secrets.
impl std::fmt::Debug for Call {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Call").field("path", &self.path).field("time_left", &self.time_left).finish_non_exhaustive()
    }
}

/// One path of some [`Endpoints`], without their type.
#[derive(Clone)]
pub(super) struct Endpoint {
    pub(super) path: String,
    handler: Arc<dyn Fn(Call) -> BoxFuture<'static, Answer> + Send + Sync>,
}

impl Endpoint {
    pub(super) fn each_of(endpoints: impl Endpoints) -> impl Iterator<Item = Self> {
        let (paths, endpoints) = (endpoints.paths(), Arc::new(endpoints));
        let handler = Arc::new(move |call| -> BoxFuture<'static, Answer> {
            let endpoints = endpoints.clone();
            Box::pin(async move { endpoints.answer(call).await })
        });
        paths.into_iter().map(move |path| Self { path, handler: handler.clone() })
    }

    pub(super) async fn answer(&self, body: Body, time_left: Duration) -> Result<Vec<u8>, Failure> {
        let Body { bytes: body, share: _share } = body;
        // A task of its own confines a panic, and dropping the set cancels the task.
        let mut task = JoinSet::new();
        task.spawn((self.handler)(Call { path: self.path.clone(), body, time_left }));
        task.join_next().await.and_then(Result::ok).ok_or(Failure::Crashed)?.map_err(Failure::Malformed)
    }
}
