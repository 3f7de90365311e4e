//! Conventions of Kubernetes APIs that several of capikit's crates follow, much as Go code uses k8s.io/apimachinery.
//!
//! The modules check names and label selectors, treat numbers as the API server does, carry the edit of a typed object
//! over to its JSON, and keep secrets and control characters out of messages. None of them does I/O or needs the type
//! of any kind.
//!
//! This crate is internal to capikit, and may change in any release.

pub mod controls;
pub mod crd;
pub mod json;
pub mod limits;
pub mod names;
pub mod numbers;
pub mod redact;
pub mod selector;
pub mod typed_edit;
