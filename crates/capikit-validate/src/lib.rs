//! Tells offline what a management cluster would say to an object, and what it would fill in.
//!
//! ```
//! use capikit::validate::{Objects, Validator};
//!
//! let machine = capikit::from_json(r#"{
//!     "apiVersion": "cluster.x-k8s.io/v1beta2",
//!     "kind": "Machine",
//!     "metadata": {"name": "edge-0"},
//!     "spec": {"clusterName": "edge", "nodeDrainTimeout": "5m"}
//! }"#)?;
//! let findings = Validator::cluster_api().validate_create(&machine, &Objects::default())?;
//!
//! let moved = findings.iter().find(|finding| finding.path.to_string() == "spec.nodeDrainTimeout").unwrap();
//! assert!(moved.message.contains("deletion.nodeDrainTimeoutSeconds"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod admission;
mod check;
mod kinds;
mod lookup;
mod pipeline;
mod redact_line;
mod rule;
mod rule_id;
mod schema;
mod secret;
mod shared;
pub mod upgrade;
mod validator;
mod version_order;

pub use self::{
    admission::Admission,
    lookup::{Lookup, Objects, Related},
    redact_line::redact_line,
    rule_id::{RuleInfo, Stage},
    validator::{UnknownKindError, Validator},
};
