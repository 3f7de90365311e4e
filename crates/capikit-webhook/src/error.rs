//! The error of a handler that was sent something other than a review.

/// A request that is no review, so that there is nothing to answer. Over HTTP this is status 400.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct RequestError(pub(crate) capikit_conversion_webhook::RequestError);
