//! Chooses the OpenStack microversion for a request: the lowest one that the client was tested with, the server
//! offers, and every feature in use allows. It makes no requests itself.
//!
//! ```
//! use capikit::microversion::{Discovery, nova};
//!
//! let discovery: Discovery = r#"{"version": {"id": "v2.1", "min_version": "2.1", "version": "2.55"}}"#.parse()?;
//! let server = discovery.microversions(2);
//!
//! let chosen = nova::SERVICE.negotiate(server, &[nova::SERVER_TAGS], &[])?;
//! assert_eq!(chosen.headers().next(), Some(("OpenStack-API-Version", "compute 2.53".into())));
//!
//! let error = nova::SERVICE.negotiate(server, &[], &[nova::MULTI_ATTACH]).unwrap_err();
//! assert_eq!(
//!     error.to_string(),
//!     "multi-attach, which this environment forces, needs compute 2.60 or later; the server offers 2.1 to 2.55"
//! );
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod discovery;
mod negotiate;
pub mod nova;
mod version;

pub use self::{
    discovery::{Discovery, MajorVersion, ParseDiscoveryError},
    negotiate::{Feature, Negotiated, NegotiationError, Service},
    version::{Microversion, ParseMicroversionError, Range},
};
