//! The integration tests of rendering, in one binary to keep linking short.

#![allow(clippy::expect_used, clippy::panic, clippy::unwrap_used, reason = "helpers of tests fail by panicking")]

mod extensions;
mod inputs;
mod origins;
mod problems;
mod recorded;
mod support;
