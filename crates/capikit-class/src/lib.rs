//! What a ClusterClass means: its groups of machines, its templates, its patches and its variables.
//!
//! Typed v1beta2 objects come in, and plain views and lists of problems go out. Which problems become findings, and
//! under which rule, is for `capikit-validate` to say. Nothing here reads files or looks up other objects.
//!
//! This crate is internal to capikit, and may change in any release.

pub mod builtin;
pub mod field;
pub mod groups;
pub mod naming;
pub mod patches;
pub mod selector;
pub mod templates;
pub mod variables;
