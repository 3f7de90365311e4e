//! The integration tests of the review handlers. Those of the server run the command, and are in capikit-cli.

#![allow(clippy::expect_used, clippy::panic, clippy::unwrap_used, reason = "helpers of tests fail by panicking")]

mod review;
mod typed;
