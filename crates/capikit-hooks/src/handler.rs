//! One function at one hook: reads its request, runs it, and turns whatever comes of that into a response.

use std::{error::Error, fmt, str, sync::Arc, time::Duration};

use capikit_client::failure;
use capikit_meta::from_json;
use futures::future::BoxFuture;
use tokio::{task::JoinSet, time};
use tracing::warn;

use crate::{
    hook::{Hook, Response, handler_path},
    v1alpha1::{API_VERSION, CommonResponse, ExtensionHandler, FailurePolicy, GroupVersionHook, ResponseStatus},
};

/// What a handler's function returns. An error becomes a response with the status `Failure`.
///
/// Its message is the error's text and that of its sources, and can end up in a condition, so keep secrets out of it.
/// Of a `kube::Error` only the status or the kind of failure is shown, because its text can hold credentials.
pub type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

type Running = BoxFuture<'static, Result<Vec<u8>>>;

/// How long Cluster API waits for a handler that names no time.
const DEFAULT_TIMEOUT_SECONDS: u32 = 10;

/// An async function that answers one hook, under a name. The type of the function's argument says which hook.
///
/// If the function returns an error, panics or is late, the response has the status `Failure`. The text of a panic is
/// not sent, because it can quote the request.
///
/// ```
/// use capikit::hooks::Handler;
/// use capikit::hooks::v1alpha1::{BeforeClusterCreateRequest, FailurePolicy, RetryResponse};
///
/// let handler = Handler::new("quota", async |_: BeforeClusterCreateRequest| Ok(RetryResponse::proceed()))
///     .timeout_seconds(5)
///     .failure_policy(FailurePolicy::Ignore);
/// ```
#[derive(Clone)]
#[must_use]
pub struct Handler {
    pub(crate) name: String,
    hook: &'static str,
    pub(crate) timeout_seconds: u32,
    pub(crate) failure_policy: FailurePolicy,
    /// The function, from the bytes of its request to those of its response.
    run: Arc<dyn Fn(Vec<u8>) -> Running + Send + Sync>,
}

impl Handler {
    /// A handler with a timeout of 10 seconds and the failure policy `Fail`.
    ///
    /// The name is a DNS label. A ClusterClass refers to the handler as `NAME.EXTENSIONCONFIG`.
    pub fn new<H, F>(name: impl Into<String>, function: impl Fn(H) -> F + Send + Sync + 'static) -> Self
    where
        H: Hook,
        F: Future<Output = Result<H::Response>> + Send + 'static,
    {
        let function = Arc::new(function);
        let run = move |body: Vec<u8>| -> Running {
            let function = function.clone();
            Box::pin(async move {
                let request = read(&body).map_err(|why| format!("the request cannot be read: {why}"))?;
                let mut response = function(request).await?;
                response.complete(H::NAME);
                Ok(serde_json::to_vec(&response)?)
            })
        };
        Self {
            name: name.into(),
            hook: H::NAME,
            timeout_seconds: DEFAULT_TIMEOUT_SECONDS,
            failure_policy: FailurePolicy::Fail,
            run: Arc::new(run),
        }
    }

    /// How long Cluster API waits for an answer: at most 30 seconds, and 0 stands for the default.
    ///
    /// The function is dropped after four fifths of that time, so that the failure still finds the caller waiting.
    pub fn timeout_seconds(self, seconds: u32) -> Self {
        Self { timeout_seconds: if seconds == 0 { DEFAULT_TIMEOUT_SECONDS } else { seconds }, ..self }
    }

    /// What Cluster API does if it gets no response, as when the server is down.
    ///
    /// It never ignores a response with the status `Failure`, so `Ignore` does not cover a function that fails.
    pub fn failure_policy(self, failure_policy: FailurePolicy) -> Self {
        Self { failure_policy, ..self }
    }

    pub(crate) fn path(&self) -> String {
        handler_path(self.hook, &self.name)
    }

    /// Its entry in the response to discovery.
    pub(crate) fn listing(&self) -> ExtensionHandler {
        ExtensionHandler {
            name: self.name.clone(),
            request_hook: GroupVersionHook { api_version: API_VERSION.into(), hook: self.hook.into() },
            timeout_seconds: self.timeout_seconds.try_into().ok(),
            failure_policy: Some(self.failure_policy.clone()),
        }
    }

    pub(crate) async fn respond(&self, body: Vec<u8>, time_left: Duration) -> serde_json::Result<Vec<u8>> {
        let patience = time_left.min(Duration::from_secs(self.timeout_seconds.into()));
        // A task of its own confines a panic, and dropping the set cancels the task.
        let mut task = JoinSet::new();
        task.spawn((self.run)(body));
        let (what, cause) = match time::timeout(patience * 4 / 5, task.join_next()).await {
            Ok(Some(Ok(Ok(response)))) => return Ok(response),
            Ok(Some(Ok(Err(error)))) => ("failed", Some(failure::describe_with_sources(&*error))),
            Ok(_) => ("panicked", None),
            Err(_) => ("did not answer in time", None),
        };
        // An error can quote the request, so only the caller gets its text.
        warn!(hook = self.hook, handler = self.name, "the handler {what}");
        let message = cause.unwrap_or_else(|| format!("the handler {} {what}", self.name));
        let mut failure =
            CommonResponse { status: ResponseStatus::Failure, message: Some(message), ..Default::default() };
        failure.complete(self.hook);
        serde_json::to_vec(&failure)
    }
}

/// Reads a request or a response. The error names the field, and no value.
pub(crate) fn read<T: serde::de::DeserializeOwned>(body: &[u8]) -> std::result::Result<T, String> {
    from_json(str::from_utf8(body).map_err(|_| "it is not UTF-8")?).map_err(|error| error.to_string())
}

impl fmt::Debug for Handler {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Handler").field(&self.listing()).finish()
    }
}
