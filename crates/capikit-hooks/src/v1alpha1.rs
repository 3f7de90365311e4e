//! The requests and responses of `hooks.runtime.cluster.x-k8s.io/v1alpha1`, and the builtin variables.
//!
//! A missing value or `null` is read as the default, and unknown fields are skipped. `Debug` leaves out settings,
//! variables, objects and patches, which can hold secrets. Structs gain fields as upstream's do, so end each literal
//! with `..Default::default()`.

mod builtins;
mod common;
mod declare;
mod discovery;
mod in_place;
mod lifecycle;
mod topology;
mod upgrade_plan;

pub use capikit_v1beta2::runtime::{ExtensionHandler, FailurePolicy, GroupVersionHook};

pub use self::{builtins::*, common::*, discovery::*, in_place::*, lifecycle::*, topology::*, upgrade_plan::*};

/// The group and version of every request and response.
pub const API_VERSION: &str = "hooks.runtime.cluster.x-k8s.io/v1alpha1";
