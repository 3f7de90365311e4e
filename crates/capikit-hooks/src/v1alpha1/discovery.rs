//! The hook Discovery, at which an extension lists its handlers.

use capikit_meta::api;

use super::{ExtensionHandler, declare::response};

/// Asks an extension for its handlers, each time that its ExtensionConfig is reconciled.
#[api]
pub struct DiscoveryRequest {
    /// The group and version of the request.
    pub api_version: Option<String>,
    /// `DiscoveryRequest`.
    pub kind: Option<String>,
}

response! {
    /// The handlers of an extension.
    pub struct DiscoveryResponse {
        /// Each handler. Here its name does not yet end with that of the ExtensionConfig.
        pub handlers: Vec<ExtensionHandler>,
    }
}
