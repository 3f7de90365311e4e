//! Defaulting and validation for kinds of your own, as async functions of the typed object.
//!
//! ```no_run
//! use capikit::v1beta2::Machine;
//! use capikit::webhook::{server::Server, typed::{Request, Result, Webhooks}};
//!
//! async fn default_zone(Request { mut object, .. }: Request<Machine>) -> Result<Machine> {
//!     object.spec.failure_domain.get_or_insert_with(|| "a".into());
//!     Ok(object)
//! }
//!
//! # async fn run() -> Result<()> {
//! let webhooks = Webhooks::new()
//!     .defaults(default_zone)
//!     .validate(async |request: Request<Machine>| Ok(request.check_immutable(["spec", "failureDomain"])));
//! Server::without_conversion("certs/tls.crt", "certs/tls.key").endpoints(webhooks).run().await?;
//! # Ok(())
//! # }
//! ```

mod configurations;
mod handler;
mod request;

use std::{error::Error, fmt};

use capikit_conversion_webhook::read_review;
use capikit_meta::Finding;
use kube::Resource;
use serde::{Serialize, de::DeserializeOwned};

use self::handler::{Handler, Phase};
pub use self::{configurations::Configurations, request::Request};
use super::request::Review;
use crate::server::{Call, Endpoints};

/// What an admission function returns. An error means that it could not decide.
///
/// The request is then refused as an internal error, with the error's text and that of its sources. Of a `kube::Error`
/// only the status or the kind of failure is shown, because its text can hold credentials.
pub type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

/// The admission functions of any number of kinds. Serve them with [`Server::endpoints`].
///
/// A kind may come from the kit, from kube's derive or from k8s-openapi. It can have one function of each sort; with a
/// second, the server does not start. The API server converts objects of other versions to that of the function.
///
/// [`Server::endpoints`]: crate::server::Server::endpoints
#[derive(Clone, Default)]
#[must_use]
pub struct Webhooks {
    handlers: Vec<Handler>,
}

impl Webhooks {
    /// Without any function.
    pub fn new() -> Self {
        Self::default()
    }

    /// Runs a function on each create and update, which returns the object with its defaults.
    ///
    /// The API server gets only what the function changed. Fields that the type does not know stay, and those that
    /// the type merely writes, such as a zero for a missing number, are not added.
    pub fn defaults<K, F>(mut self, function: impl Fn(Request<K>) -> F + Send + Sync + 'static) -> Self
    where
        K: Resource<DynamicType = ()> + Serialize + DeserializeOwned + 'static,
        F: Future<Output = Result<K>> + Send + 'static,
    {
        self.handlers.push(Handler::defaulting(function));
        self
    }

    /// Runs a function on each create and update, after all defaults and the check of the schema.
    ///
    /// Each error among its findings becomes a cause of the refusal, and the client is shown each warning.
    pub fn validate<K, F>(mut self, function: impl Fn(Request<K>) -> F + Send + Sync + 'static) -> Self
    where
        K: Resource<DynamicType = ()> + DeserializeOwned + 'static,
        F: Future<Output = Result<Vec<Finding>>> + Send + 'static,
    {
        self.handlers.push(Handler::validating(Phase::Validate, function));
        self
    }

    /// Like [`validate`](Self::validate), for each delete. The request's object is the stored one.
    pub fn validate_delete<K, F>(mut self, function: impl Fn(Request<K>) -> F + Send + Sync + 'static) -> Self
    where
        K: Resource<DynamicType = ()> + DeserializeOwned + 'static,
        F: Future<Output = Result<Vec<Finding>>> + Send + 'static,
    {
        self.handlers.push(Handler::validating(Phase::ValidateDelete, function));
        self
    }
}

impl Endpoints for Webhooks {
    fn paths(&self) -> Vec<String> {
        self.handlers.iter().map(Handler::path).collect()
    }

    async fn answer(&self, call: Call) -> Result<Vec<u8>> {
        let handler = self.handlers.iter().find(|handler| handler.path() == call.path);
        let review: Review<'_> = read_review(&call.body)?;
        Ok(handler.ok_or("no webhook has this path")?.respond(&review.request, call.time_left).await.to(&review))
    }
}

impl fmt::Debug for Webhooks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Webhooks").field(&self.paths()).finish()
    }
}
