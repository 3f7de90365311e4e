//! The integration tests of validation, in one binary to keep linking short.

#![allow(clippy::expect_used, clippy::panic, clippy::unwrap_used, reason = "helpers of tests fail by panicking")]

mod cel;
mod cluster_rules;
mod custom;
mod custom_server;
mod feature_gates;
mod kind_rules;
mod large_clusters;
mod misspelt;
mod patches;
mod placement;
mod recorded;
mod schema;
mod support;
mod upgrade;
mod variables;
mod versions;
