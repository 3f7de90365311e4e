//! The integration tests of the Topology kind, in one binary to keep linking short.

#![allow(clippy::expect_used, clippy::panic, clippy::unwrap_used, reason = "helpers of tests fail by panicking")]

mod helpers;
mod support;
mod verdicts;
mod warnings;
