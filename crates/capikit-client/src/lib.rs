//! What capikit's server and its helpers for controllers both need of a Kubernetes client.
//!
//! This crate is internal to capikit, and may change in any release.

pub mod crds;
pub mod failure;
pub mod kubeconfig;
