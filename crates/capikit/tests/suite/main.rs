//! The tests of the facade's paths and of its examples, in one binary to keep linking short.

#![allow(clippy::expect_used, clippy::panic, clippy::unwrap_used, reason = "helpers of tests fail by panicking")]

mod api;
#[cfg(unix)]
mod files;
mod infrastructure_provider;
mod kit;
mod kubectl;
mod machine_pool;
mod manifest;
mod migration;
mod pivot;
mod support;
mod topology_file;
