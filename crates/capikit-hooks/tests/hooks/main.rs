//! The tests of the hooks, in one binary to keep linking short.

#![allow(clippy::panic, clippy::unwrap_used, reason = "helpers of tests fail by panicking")]

mod client;
mod messages;
mod renderer;
mod server;
mod support;
mod templates;
