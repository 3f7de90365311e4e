//! The tests of the facade's paths and of its examples, in one binary to keep linking short.

#![allow(clippy::expect_used, clippy::panic, clippy::unwrap_used, reason = "helpers of tests fail by panicking")]

mod api;
mod cel;
mod extension;
mod infrastructure_provider;
mod invented_kind;
mod kit;
mod machine_pool;
mod plain_serde;
mod zeros;
