//! [Cluster API](https://cluster-api.sigs.k8s.io) for Rust: every kind at every version, lossless conversion between
//! them, and their CRDs.
//!
//! Write against [`v1beta2`]. Each kind works as the `K` of `kube::Api<K>`, checks its bounds through
//! `garde::Validate`, and reads as tolerantly as Go does. Structs gain fields as upstream's do, so end each literal
//! with `..Default::default()`.
//!
//! ```
//! use capikit::{convert::Spoke, v1beta1};
//!
//! let old: v1beta1::Machine = capikit::from_json(r#"{"spec": {"nodeDrainTimeout": "90.5s"}}"#)?;
//! let converted = old.into_hub()?;
//!
//! assert_eq!(converted.object.spec.deletion.unwrap().node_drain_timeout_seconds, Some(90));
//! assert_eq!(converted.report.losses[0].path.to_string(), "spec.nodeDrainTimeout");
//! # Ok::<(), capikit::convert::Error>(())
//! ```
//!
//! The way down needs a version for each reference, and loses nothing:
//!
//! ```
//! use capikit::{convert::{CONVERSION_DATA, Spoke, TargetVersion}, v1beta1, v1beta2};
//!
//! let machine: v1beta2::Machine = capikit::from_json(r#"{"spec": {"minReadySeconds": 5}}"#)?;
//! let old = v1beta1::Machine::from_hub(machine.clone(), &TargetVersion)?.object;
//!
//! assert!(old.metadata.annotations.as_ref().unwrap().contains_key(CONVERSION_DATA));
//! assert_eq!(old.into_hub()?.object, machine);
//! # Ok::<(), capikit::convert::Error>(())
//! ```
//!
//! # Features
//!
//! | Feature | Adds |
//! | --- | --- |
//! | `v1beta1` (default), `v1alpha4`, `v1alpha3` | The types of that version, which convert to and from v1beta2 |
//! | `scheme` | Conversion of any object's JSON, and CRDs |
//! | `validate` | Defaulting and validation, of other kinds too from their CRDs; upgrade plans |
//! | `render` | The objects that a Cluster and its ClusterClass produce, and which changes replace machines |
//! | `manifest` | YAML and JSON files |
//! | `conversion-webhook` | The handler of a conversion webhook alone, which needs half as many crates as `webhook` |
//! | `webhook` | The handlers of conversion and admission webhooks |
//! | `server` | An HTTPS server around them, and typed admission for your own kinds |
//! | `runtime` | For controllers on kube-runtime: writing objects back, finding related ones, watches |
//! | `hooks` | Runtime Extensions: the types of all hooks, handlers for that server and for the renderer, and a client |
//! | `microversion` | Choosing an OpenStack microversion |
//! | `placement` | The Topology kind: pod affinity and spread constraints |
//! | `full` | All of the above |
//! | `testing` | Generated objects and round-trip checks |
//! | `testenv` | A real API server on loopback with Cluster API's CRDs, for your tests |
//!
//! As with kube, the final binary picks the Kubernetes version, by a feature of k8s-openapi such as `latest`.

#[cfg(feature = "hooks")]
#[doc(inline)]
pub use capikit_hooks as hooks;
#[cfg(feature = "manifest")]
#[doc(inline)]
pub use capikit_manifest as manifest;
pub use capikit_meta::{
    Base64, Condition, ConditionStatus, Duration, FieldPath, Finding, Json, Kind, KubernetesVersion, OutOfRangeError,
    ParseDurationError, ParseFieldPathError, ParseTimeError, ParseVersionError, ReadError, Segment, Severity, Time,
    convert, from_json, kind, skew,
};
// Inlined, it would show the re-export that it hides for its macros.
#[doc(no_inline)]
pub use capikit_meta::kit;
#[cfg(feature = "microversion")]
#[doc(inline)]
pub use capikit_microversion as microversion;
#[cfg(feature = "placement")]
#[doc(inline)]
pub use capikit_placement as placement;
#[cfg(feature = "render")]
#[doc(inline)]
pub use capikit_render as render;
#[cfg(feature = "runtime")]
#[doc(inline)]
pub use capikit_runtime as runtime;
#[cfg(feature = "scheme")]
#[doc(inline)]
pub use capikit_scheme as scheme;
#[cfg(feature = "testenv")]
#[doc(inline)]
pub use capikit_testenv as testenv;
#[cfg(feature = "v1alpha3")]
#[doc(inline)]
pub use capikit_v1alpha3 as v1alpha3;
#[cfg(feature = "v1alpha4")]
#[doc(inline)]
pub use capikit_v1alpha4 as v1alpha4;
#[cfg(feature = "v1beta1")]
#[doc(inline)]
pub use capikit_v1beta1 as v1beta1;
#[doc(inline)]
pub use capikit_v1beta2 as v1beta2;
#[cfg(feature = "validate")]
#[doc(inline)]
pub use capikit_validate as validate;
#[cfg(feature = "webhook")]
#[doc(inline)]
pub use capikit_webhook as webhook;

/// The handler of a conversion webhook. The feature `webhook` adds the handler of admission webhooks.
#[cfg(all(feature = "conversion-webhook", not(feature = "webhook")))]
pub mod webhook {
    #[doc(inline)]
    pub use capikit_conversion_webhook::{ConversionHandler, RequestError};
}

/// The Rust in the manual runs as tests. `docs` is a link, so that the package has the pages too.
#[cfg(doctest)]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
#[doc = include_str!("../docs/admission.md")]
#[doc = include_str!("../docs/ci.md")]
#[doc = include_str!("../docs/conditions.md")]
#[doc = include_str!("../docs/diff.md")]
#[doc = include_str!("../docs/extensions.md")]
#[doc = include_str!("../docs/kit.md")]
#[doc = include_str!("../docs/microversions.md")]
#[doc = include_str!("../docs/operators.md")]
#[doc = include_str!("../docs/placement.md")]
#[doc = include_str!("../docs/render.md")]
#[doc = include_str!("../docs/testing.md")]
#[doc = include_str!("../docs/validation.md")]
#[doc = include_str!("../docs/versions.md")]
#[doc = include_str!("../docs/webhook.md")]
struct Manual;
