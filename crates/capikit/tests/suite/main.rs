//! The library's integration tests, in one binary to keep linking short.

#![allow(clippy::expect_used, clippy::panic, clippy::unwrap_used, reason = "helpers of tests fail by panicking")]

mod api;
mod conversion;
mod crds;
mod kit;
mod machine_pool;
mod operators;
mod placement;
mod recorded;
mod review;
mod round_trip;
mod server;
mod size;
mod support;
mod types;
mod upstream_restore;
