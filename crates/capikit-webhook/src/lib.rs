//! Webhook handlers from request bytes to response bytes, for any HTTP framework.
//!
//! ```
//! use capikit_scheme::Scheme;
//! use capikit_webhook::ConversionHandler;
//!
//! let handler = ConversionHandler::new(Scheme::cluster_api());
//! let response = handler.handle(br#"{
//!     "apiVersion": "apiextensions.k8s.io/v1",
//!     "kind": "ConversionReview",
//!     "request": {
//!         "uid": "1",
//!         "desiredAPIVersion": "cluster.x-k8s.io/v1beta2",
//!         "objects": [{"apiVersion": "cluster.x-k8s.io/v1beta1", "kind": "Cluster", "spec": {"paused": true}}]
//!     }
//! }"#)?;
//!
//! let response: serde_json::Value = serde_json::from_slice(&response)?;
//! assert_eq!(response["response"]["result"]["status"], "Success");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod admission;
mod conversion;
#[cfg(feature = "server")]
pub mod server;

use capikit_meta::{FieldPath, ReadError, from_json};
use serde::Deserialize;

pub use self::{admission::AdmissionHandler, conversion::ConversionHandler};

/// A request that is no review, so that there is nothing to answer. Over HTTP this is status 400.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not a review: {0}")]
pub struct RequestError(ReadError);

fn text_of(body: &[u8]) -> Result<&str, RequestError> {
    str::from_utf8(body).map_err(|error| RequestError(ReadError::new(FieldPath::default(), error.to_string())))
}

fn read_review<'a, T: Deserialize<'a>>(body: &'a [u8]) -> Result<T, RequestError> {
    from_json(text_of(body)?).map_err(RequestError)
}
