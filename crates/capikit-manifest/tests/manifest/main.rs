//! The integration tests of this crate, in one binary to keep linking short.

#![allow(clippy::expect_used, clippy::panic, clippy::unwrap_used, reason = "helpers of tests fail by panicking")]

mod diagnostics;
mod diff;
mod environments;
#[cfg(unix)]
mod files;
mod findings;
mod kubectl;
mod manual;
mod migration;
mod parsing;
mod pivot;
mod placeholders;
mod render;
mod support;
mod topology_file;
mod tree;
