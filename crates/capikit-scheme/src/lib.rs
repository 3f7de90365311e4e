//! The table of Cluster API kinds and versions, for objects whose type is only known at run time.
//!
//! ```
//! use capikit::scheme::{ConvertOptions, Scheme};
//!
//! let machine = r#"{"apiVersion": "cluster.x-k8s.io/v1beta1", "kind": "Machine", "spec": {"nodeDrainTimeout": "5m"}}"#;
//! let converted = Scheme::cluster_api().convert(machine, "v1beta2", &ConvertOptions::default())?;
//!
//! assert!(converted.object.contains(r#""deletion":{"nodeDrainTimeoutSeconds":300}"#));
//! assert!(converted.report.is_empty());
//! # Ok::<(), capikit::scheme::Error>(())
//! ```

mod cluster_api;
mod codec;
mod convert;
pub mod crd;
mod document;
mod error;
pub mod size;
mod table;
#[cfg(feature = "testing")]
pub mod testing;

pub use self::{
    convert::{ConvertOptions, TypeMeta},
    error::Error,
    table::{Family, KindInfo, Scheme, VersionInfo},
};
