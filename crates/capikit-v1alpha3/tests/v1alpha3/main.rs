//! The integration tests of v1alpha3. Those of conversion are in capikit-scheme, which has every version.

#![allow(clippy::expect_used, clippy::panic, clippy::unwrap_used, reason = "helpers of tests fail by panicking")]

mod migration;
