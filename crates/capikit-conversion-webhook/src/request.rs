//! Reads the body of a webhook request, and says why it is no review if that fails.

use capikit_meta::{FieldPath, ReadError, from_json};
use serde::Deserialize;

/// A request that is no review, so that there is nothing to answer. Over HTTP this is status 400.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not a review: {0}")]
pub struct RequestError(pub(crate) ReadError);

pub(crate) fn text_of(body: &[u8]) -> Result<&str, RequestError> {
    // Only the slower check of the standard library says where the fault is.
    let text = simdutf8::basic::from_utf8(body).or_else(|_| str::from_utf8(body));
    text.map_err(|error| RequestError(ReadError::new(FieldPath::default(), error.to_string())))
}

/// Reads the body of a request as a review of the type `T`.
///
/// # Errors
///
/// The body is not UTF-8, or not JSON of that type.
pub fn read_review<'a, T: Deserialize<'a>>(body: &'a [u8]) -> Result<T, RequestError> {
    from_json(text_of(body)?).map_err(RequestError)
}
