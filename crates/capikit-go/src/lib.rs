//! How Go's standard library reads text, for the places where Cluster API and Kubernetes depend on it.
//!
//! Each module is named after the Go package that it follows. Text comes in, and out comes what Go would make of it,
//! or why Go would refuse it. Nothing here knows of Kubernetes.
//!
//! This crate is internal to capikit, and may change in any release.

pub mod mail;
pub mod net;
pub mod regexp;
pub mod strconv;
pub mod template;
pub mod url;
