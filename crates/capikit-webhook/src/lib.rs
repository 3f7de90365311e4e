//! Webhook handlers from request bytes to response bytes, for any HTTP framework.
//!
//! ```
//! use capikit::scheme::Scheme;
//! use capikit::webhook::ConversionHandler;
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
//! assert!(String::from_utf8(response)?.contains(r#""status":"Success""#));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod admission;
mod conversion;
mod error;
#[cfg(feature = "server")]
pub mod server;

#[cfg(feature = "server")]
pub use self::admission::typed;
pub use self::{admission::AdmissionHandler, conversion::ConversionHandler, error::RequestError};
