//! The integration tests of the hub's types and of the helpers for operators, in one binary to keep linking short.

#![allow(clippy::expect_used, clippy::panic, clippy::unwrap_used, reason = "helpers of tests fail by panicking")]

mod conditions;
mod contract;
mod objects;
mod support;
mod types;
mod variables;
