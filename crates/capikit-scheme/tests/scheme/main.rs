//! The integration tests of conversion and CRDs, in one binary to keep linking short.

#![allow(clippy::expect_used, clippy::panic, clippy::unwrap_used, reason = "helpers of tests fail by panicking")]

mod conversion;
mod crds;
mod generator;
mod machine_pool;
mod provider_crds;
mod provider_kinds;
mod recorded;
mod round_trip;
mod server;
mod size;
mod support;
mod upstream_restore;
