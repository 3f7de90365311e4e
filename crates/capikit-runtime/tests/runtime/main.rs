//! The tests of the helpers for controllers, in one binary to keep linking short.

#![allow(clippy::expect_used, clippy::panic, clippy::unwrap_used, reason = "helpers of tests fail by panicking")]

mod apply;
mod find;
mod step;
mod support;
mod watch;
mod write_back;
