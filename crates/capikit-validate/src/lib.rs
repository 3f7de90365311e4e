//! Tells offline what a management cluster would say to an object, and what it would fill in.
//!
//! ```
//! use capikit_validate::{Objects, Validator};
//!
//! let machine = serde_json::json!({
//!     "apiVersion": "cluster.x-k8s.io/v1beta2",
//!     "kind": "Machine",
//!     "metadata": {"name": "edge-0"},
//!     "spec": {"clusterName": "edge", "nodeDrainTimeout": "5m"},
//! });
//! let findings = Validator::cluster_api().validate_create(&machine, &Objects::default())?;
//!
//! let moved = findings.iter().find(|finding| finding.path.to_string() == "spec.nodeDrainTimeout").unwrap();
//! assert!(moved.message.contains("deletion.nodeDrainTimeoutSeconds"));
//! # Ok::<(), capikit_validate::UnknownKindError>(())
//! ```

mod cel;
mod kinds;
mod lookup;
mod openapi;
mod pipeline;
mod rule;
mod schema;
mod secret;
mod shared;
mod template;
pub mod upgrade;
mod validator;
mod variables;

pub use self::{
    lookup::{Lookup, Objects, Related},
    rule::{RuleInfo, Stage},
    validator::{Admission, UnknownKindError, Validator},
};
