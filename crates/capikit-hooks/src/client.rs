//! Calls handlers as Cluster API does, over HTTPS or in this process.

mod background;
mod error;
mod https;
mod renderer;

use std::{collections::BTreeMap, fmt, sync::Arc, time::Duration};

use capikit_machinery::names::dns_label;
use capikit_render::Extension;
use serde::{Serialize, de::DeserializeOwned};
use tokio::time;

pub use self::error::{CallError, ClientError};
use self::{background::Background, https::Https, renderer::RendererExtension};
use crate::{
    handler::read,
    handlers::Handlers,
    hook::{DISCOVERY, Hook, MAX_TIMEOUT, Response, handler_path, hook_path},
    v1alpha1::{API_VERSION, DiscoveryRequest, DiscoveryResponse, ExtensionHandler, ResponseStatus},
};

/// Calls the handlers of one extension, for tests and for the renderer. It applies no failure policy.
///
/// ```
/// use capikit::hooks::v1alpha1::{BeforeClusterCreateRequest, RetryResponse};
/// use capikit::hooks::{Client, Handler, Handlers};
///
/// # #[tokio::main(flavor = "current_thread")]
/// # async fn main() -> capikit::hooks::Result<()> {
/// let quota = Handler::new("quota", async |_: BeforeClusterCreateRequest| Ok(RetryResponse::proceed()));
/// let client = Client::in_process(Handlers::new([quota])?);
///
/// assert_eq!(client.discover().await?[0].name, "quota");
/// assert_eq!(client.call("quota", BeforeClusterCreateRequest::default()).await?.retry_after_seconds, 0);
/// # Ok(())
/// # }
/// ```
#[derive(Clone)]
#[must_use]
pub struct Client {
    transport: Transport,
    settings: BTreeMap<String, String>,
    timeout: Duration,
    background: Arc<Background>,
}

#[derive(Clone, Debug)]
enum Transport {
    InProcess(Handlers),
    Https(Https),
}

impl Client {
    /// Calls handlers without a server. Requests and responses still pass through JSON, and timeouts still hold.
    pub fn in_process(handlers: Handlers) -> Self {
        Self::new(Transport::InProcess(handlers))
    }

    /// Calls a running extension. It uses no proxy, follows no redirect, and reads at most 20 MiB of a response.
    ///
    /// The URL is that of an ExtensionConfig, such as `https://127.0.0.1:9443`. The server's certificate must be signed
    /// by an authority in `ca_bundle`, which is PEM; without a bundle, by one that the system trusts.
    ///
    /// # Errors
    ///
    /// The URL is not HTTPS or has a user, a query or a fragment, or there is no authority to trust.
    pub fn https(url: &str, ca_bundle: Option<&[u8]>) -> Result<Self, ClientError> {
        Https::new(url, ca_bundle).map(Transport::Https).map(Self::new)
    }

    fn new(transport: Transport) -> Self {
        Self { transport, settings: BTreeMap::new(), timeout: MAX_TIMEOUT, background: Arc::default() }
    }

    /// Adds a setting to each request, as an ExtensionConfig does. A setting of the request itself wins.
    pub fn setting(mut self, key: impl Into<String>, value: impl Into<String>) -> Self {
        self.settings.insert(key.into(), value.into());
        self
    }

    /// The time for one call, up to a day. The default is 30 seconds, the longest that Cluster API waits.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: timeout.min(Duration::from_hours(24)), ..self }
    }

    /// The extension's handlers. This needs a tokio runtime.
    ///
    /// # Errors
    ///
    /// As for [`call`](Self::call).
    pub async fn discover(&self) -> Result<Vec<ExtensionHandler>, CallError> {
        let (api_version, kind) = (Some(API_VERSION.into()), Some(format!("{DISCOVERY}Request")));
        let response: DiscoveryResponse =
            self.post(&hook_path(DISCOVERY), DiscoveryRequest { api_version, kind }).await?;
        Ok(response.handlers)
    }

    /// Calls a handler, whose name is given without that of the ExtensionConfig. This needs a tokio runtime.
    ///
    /// # Errors
    ///
    /// There is no response in time, it cannot be read, or its status is not `Success`.
    pub async fn call<H: Hook>(&self, handler: &str, mut request: H) -> Result<H::Response, CallError> {
        if let Err(why) = dns_label(handler) {
            return Err(CallError::no_response("the handler", format!("its name {why}")));
        }
        request.complete(&self.settings);
        self.post(&handler_path(H::NAME, handler), request).await
    }

    /// A handler for the renderer, by its name alone or as a class names it: `HANDLER.EXTENSIONCONFIG`.
    ///
    /// Its calls run on threads that the client owns, so any thread may render, inside a tokio runtime or outside. The
    /// rendering thread blocks meanwhile, so a server or a task that the handler needs must run on another one.
    ///
    /// ```
    /// use capikit::{hooks::Client, render::Renderer, validate::Validator};
    ///
    /// fn renderer<'a>(validator: &'a Validator, client: &Client) -> Renderer<'a> {
    ///     Renderer::new(validator).extension("patches.tuning", client.extension("patches"))
    /// }
    /// ```
    pub fn extension(&self, name: &str) -> impl Extension + use<> {
        let handler = name.split_once('.').map_or(name, |(handler, _)| handler);
        RendererExtension { client: self.clone(), handler: handler.into() }
    }

    async fn post<R: Response + DeserializeOwned>(&self, path: &str, request: impl Serialize) -> Result<R, CallError> {
        let no_response = |cause: String| CallError::no_response(self.place(path), cause);
        let body = serde_json::to_vec(&request).map_err(|_| no_response("the request cannot be written".into()))?;
        let exchange = async {
            match &self.transport {
                Transport::Https(server) => server.post(path, body, self.timeout).await,
                Transport::InProcess(handlers) => {
                    handlers.respond(path, body, self.timeout).await.ok_or(error::NO_HANDLER)?
                }
            }
        };
        let body = time::timeout(self.timeout, exchange).await.map_err(|_| self.late(path))?;
        let response: R = read(&body.map_err(|error| no_response(error.to_string()))?)
            .map_err(|why| no_response(format!("the response cannot be read: {why}")))?;
        match response.outcome() {
            (ResponseStatus::Success, _) => Ok(response),
            (ResponseStatus::Failure, message) => Err(CallError::Failure { message: message.into() }),
            _ => Err(no_response("the status of the response is neither Success nor Failure".into())),
        }
    }

    /// A path as errors name it.
    fn place(&self, path: &str) -> String {
        match &self.transport {
            Transport::InProcess(_) => path.into(),
            Transport::Https(server) => server.url(path),
        }
    }

    fn late(&self, path: &str) -> CallError {
        CallError::no_response(self.place(path), format!("no response within {:?}", self.timeout))
    }
}

/// Leaves out the settings, which can hold secrets.
impl fmt::Debug for Client {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Client");
        fields.field("transport", &self.transport).field("timeout", &self.timeout).finish_non_exhaustive()
    }
}
