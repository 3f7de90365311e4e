//! The handler of ConversionReviews under its public name.
//!
//! capikit-conversion-webhook does the work, so that a provider can have it without the validation that this crate
//! needs. The type here is a wrapper and no re-export, because checks of compatibility do not follow re-exports.

use std::fmt;

use capikit_meta::convert::Resolver;
use capikit_scheme::Scheme;

use crate::error::RequestError;

/// Answers ConversionReviews.
pub struct ConversionHandler(capikit_conversion_webhook::ConversionHandler);

impl ConversionHandler {
    /// A handler for the kinds of a scheme.
    pub fn new(scheme: Scheme) -> Self {
        Self(capikit_conversion_webhook::ConversionHandler::new(scheme))
    }

    /// Where references get their versions on the way down; [`TargetVersion`](capikit_meta::convert::TargetVersion) by
    /// default.
    #[must_use]
    pub fn resolver(self, resolver: impl Resolver + 'static) -> Self {
        Self(self.0.resolver(resolver))
    }

    /// Answers one review. If an object cannot be converted, the answer says which and why, and holds no objects.
    ///
    /// # Errors
    ///
    /// The bytes are no ConversionReview with a request.
    pub fn handle(&self, body: &[u8]) -> Result<Vec<u8>, RequestError> {
        self.0.handle(body).map_err(RequestError)
    }

    /// Like [`handle`](Self::handle), with a resolver for this review alone.
    ///
    /// # Errors
    ///
    /// The bytes are no ConversionReview with a request.
    pub fn handle_with(&self, body: &[u8], resolver: &dyn Resolver) -> Result<Vec<u8>, RequestError> {
        self.0.handle_with(body, resolver).map_err(RequestError)
    }
}

impl fmt::Debug for ConversionHandler {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
