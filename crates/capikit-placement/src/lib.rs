//! The [`Topology`] kind: a pod's affinity and spread constraints as an object of their own.
//!
//! An operator embeds a small [`TopologyRef`] in its API in place of the large schemas of the two fields.
//!
//! ```
//! use capikit::placement::Topology;
//! use k8s_openapi::{api::core::v1::PodTemplateSpec, apimachinery::pkg::apis::meta::v1::LabelSelector};
//!
//! let topology: Topology = capikit::from_json(r#"{"spec": {"topologySpreadConstraints": [
//!     {"maxSkew": 1, "topologyKey": "topology.kubernetes.io/zone", "whenUnsatisfiable": "DoNotSchedule"}
//! ]}}"#)?;
//! assert_eq!(topology.spec.check(), []);
//!
//! let own_pods = LabelSelector { match_labels: Some([("app".into(), "db".into())].into()), ..Default::default() };
//! let mut template = PodTemplateSpec::default();
//! topology.spec.apply_to(&mut template, &own_pods);
//! assert_eq!(template.spec.unwrap().topology_spread_constraints.unwrap()[0].label_selector, Some(own_pods));
//! # Ok::<(), capikit::ReadError>(())
//! ```

mod anti_affinity;
mod check;
mod finalizer;
mod hash;
mod reference;
mod topology;
mod well_known;

pub use capikit_meta::{FieldPath, Finding, Severity};

pub use self::{
    anti_affinity::PreferredAntiAffinity,
    finalizer::{Finalizer, FinalizerError, FinalizerPlan},
    reference::{ReferenceError, TopologyRef},
    topology::{Topology, TopologySpec, TopologyStatus},
};
