//! The handlers of one extension: the checks of their registration, discovery, and the way from a path to each.

use std::{collections::BTreeSet, sync::Arc, time::Duration};

use capikit_machinery::names::dns_label;
use capikit_webhook::server::{Call, Endpoints};

use crate::{
    handler::{Handler, Result},
    hook::{DISCOVERY, MAX_TIMEOUT, Response, hook_path},
    v1alpha1::{DiscoveryResponse, FailurePolicy},
};

/// How many handlers the status of an ExtensionConfig holds.
const MAX_HANDLERS: usize = 512;

/// All handlers of one extension. They answer discovery too.
///
/// Serve them with [`Server::endpoints`], or call them without a server through [`Client::in_process`].
///
/// [`Server::endpoints`]: capikit_webhook::server::Server::endpoints
/// [`Client::in_process`]: crate::Client::in_process
#[derive(Clone, Debug)]
pub struct Handlers(Arc<[Handler]>);

/// A handler that Cluster API would refuse at discovery, and the whole extension with it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot register the handler {handler:?}: {reason}")]
#[non_exhaustive]
pub struct RegistrationError {
    /// The name of the handler.
    pub handler: String,
    reason: String,
}

impl Handlers {
    /// Checks the handlers as Cluster API will at discovery.
    ///
    /// ```
    /// use capikit::hooks::v1alpha1::{BeforeClusterCreateRequest, RetryResponse};
    /// use capikit::hooks::{Handler, Handlers};
    ///
    /// let quota = Handler::new("quota", async |_: BeforeClusterCreateRequest| Ok(RetryResponse::proceed()));
    /// assert!(Handlers::new([quota.clone()]).is_ok());
    /// assert!(Handlers::new([quota.timeout_seconds(60)]).is_err());
    /// ```
    ///
    /// # Errors
    ///
    /// A name is no DNS label or is used twice, even for different hooks; a timeout is over 30 seconds; a failure policy
    /// is unknown; or there are more than 512 handlers.
    pub fn new(handlers: impl IntoIterator<Item = Handler>) -> std::result::Result<Self, RegistrationError> {
        let handlers = Arc::<[_]>::from_iter(handlers);
        let mut names = BTreeSet::new();
        for handler in &*handlers {
            let reason = if let Err(why) = dns_label(&handler.name) {
                format!("its name {why}")
            } else if !names.insert(&handler.name) {
                "another handler has its name, which must be unique across all hooks".to_owned()
            } else if u64::from(handler.timeout_seconds) > MAX_TIMEOUT.as_secs() {
                format!("its timeout can be at most {} seconds", MAX_TIMEOUT.as_secs())
            } else if !matches!(handler.failure_policy, FailurePolicy::Fail | FailurePolicy::Ignore) {
                "its failure policy must be Fail or Ignore".to_owned()
            } else if names.len() > MAX_HANDLERS {
                format!("an extension can have at most {MAX_HANDLERS} handlers")
            } else {
                continue;
            };
            return Err(RegistrationError { handler: handler.name.clone(), reason });
        }
        Ok(Self(handlers))
    }

    /// The response at a path, if there is anything at it.
    pub(crate) async fn respond(&self, path: &str, body: Vec<u8>, time_left: Duration) -> Option<Result<Vec<u8>>> {
        let response = if path == hook_path(DISCOVERY) {
            let handlers = self.0.iter().map(Handler::listing).collect();
            let mut response = DiscoveryResponse { handlers, ..Default::default() };
            response.complete(DISCOVERY);
            serde_json::to_vec(&response)
        } else {
            self.0.iter().find(|handler| handler.path() == path)?.respond(body, time_left).await
        };
        Some(response.map_err(Into::into))
    }
}

impl Endpoints for Handlers {
    fn paths(&self) -> Vec<String> {
        [hook_path(DISCOVERY)].into_iter().chain(self.0.iter().map(Handler::path)).collect()
    }

    async fn answer(&self, call: Call) -> Result<Vec<u8>> {
        self.respond(&call.path, call.body, call.time_left).await.ok_or("no handler has this path")?
    }
}
