//! What ties a request to its hook, its response and its path.

use std::{collections::BTreeMap, time::Duration};

use serde::{Serialize, de::DeserializeOwned};

use crate::v1alpha1::{API_VERSION, ResponseStatus};

/// The hook at which Cluster API asks for an extension's handlers.
pub(crate) const DISCOVERY: &str = "Discovery";

/// The longest that Cluster API waits for any handler.
pub(crate) const MAX_TIMEOUT: Duration = Duration::from_secs(30);

/// The request of a hook that can have handlers. That is every request of [`v1alpha1`](crate::v1alpha1) but
/// `DiscoveryRequest`, which [`Handlers`](crate::Handlers) answer themselves. No other type can implement this.
pub trait Hook: Request + Serialize + DeserializeOwned + Send + 'static {
    /// The name of the hook, such as `BeforeClusterUpgrade`.
    const NAME: &'static str;

    /// What a handler answers with.
    type Response: Response + Default + Serialize + DeserializeOwned + Send + 'static;
}

/// The fields that all requests have. It is not exported, which seals [`Hook`].
pub trait Request {
    /// Sets `apiVersion` and `kind`, and adds those of the settings that the request lacks.
    fn complete(&mut self, settings: &BTreeMap<String, String>);
}

/// The fields that all responses have.
pub trait Response {
    /// Sets `apiVersion` and `kind`, and takes an unset status for success.
    fn complete(&mut self, hook: &str);

    /// The status and the message.
    fn outcome(&self) -> (&ResponseStatus, &str);
}

/// Where Cluster API calls a handler, below the extension's URL.
pub(crate) fn handler_path(hook: &str, handler: &str) -> String {
    format!("{}/{handler}", hook_path(hook))
}

/// The whole path of discovery, and the start of the path of any other hook's handlers.
pub(crate) fn hook_path(hook: &str) -> String {
    format!("/{API_VERSION}/{}", hook.to_ascii_lowercase())
}
