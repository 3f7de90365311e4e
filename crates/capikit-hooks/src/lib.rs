//! Runtime Extensions: servers that Cluster API calls to patch a class's templates and at each step of a Cluster's life.
//!
//! One async function is one [`Handler`], and the type of its argument says for which hook. [`Handlers`] go to the
//! HTTPS server, or to a [`Client`] that calls them in tests and for the renderer. The manual's page
//! `docs/extensions.md` has a walk-through.
//!
//! ```no_run
//! use std::time::Duration;
//!
//! use capikit::hooks::v1alpha1::{BeforeClusterDeleteRequest, RetryResponse};
//! use capikit::hooks::{Handler, Handlers, Result};
//! use capikit::webhook::server::Server;
//!
//! async fn protect(request: BeforeClusterDeleteRequest) -> Result<RetryResponse> {
//!     Ok(match request.cluster.metadata.labels.unwrap_or_default().contains_key("example.com/protected") {
//!         true => RetryResponse::retry_after(Duration::from_secs(60), "the Cluster is protected"),
//!         false => RetryResponse::proceed(),
//!     })
//! }
//!
//! # async fn run() -> Result<()> {
//! let handlers = Handlers::new([Handler::new("protect", protect)])?;
//! Server::without_conversion("certs/tls.crt", "certs/tls.key").endpoints(handlers).run().await?;
//! # Ok(())
//! # }
//! ```

mod client;
mod handler;
mod handlers;
mod hook;
mod template;
pub mod v1alpha1;
mod variables;

pub use self::{
    client::{CallError, Client, ClientError},
    handler::{Handler, Result},
    handlers::{Handlers, RegistrationError},
    hook::Hook,
    template::{Template, TemplateError},
};
