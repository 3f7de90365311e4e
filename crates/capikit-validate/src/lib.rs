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
//!
//! [`Validator`] knows the kinds of Cluster API. [`CrdValidator`] does the same for any other kind, from its CRD.

mod admission;
mod check;
mod crd;
mod feature_gates;
mod freshness;
mod kinds;
mod lookup;
mod memo;
mod misspelt;
mod outline;
mod pipeline;
mod redact_line;
mod related;
mod rule;
mod rule_id;
mod schema;
mod secret;
mod selection;
mod shared;
mod typed;
pub mod upgrade;
mod validator;
mod version_order;

pub use self::{
    admission::Admission,
    crd::{CrdValidator, InvalidCrdError},
    feature_gates::{FeatureGate, FeatureGates, ParseFeatureGatesError},
    lookup::{Lookup, Objects, Source},
    redact_line::redact_line,
    related::Related,
    rule_id::{RuleInfo, Stage},
    typed::AdmitTypedError,
    validator::{UnknownKindError, Validator},
};
#[doc(hidden)]
pub use self::{
    crd::CrdFacts,
    misspelt::misspelt_kind_in,
    outline::outline,
    secret::public_value,
    selection::{Query, Selection, SelectionCache},
};
