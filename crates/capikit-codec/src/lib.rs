//! How capikit's API types are read from JSON, written as JSON and described by a CRD's schema.
//!
//! Every type that can be a field of an API object implements [`Field`]. This crate does that for the types of the
//! standard library and of k8s-openapi, and the macros of capikit-meta do it for API structs. [`json`] has the reader
//! and the writer that conversion uses. Nothing here knows of any kind.
//!
//! This crate is internal to capikit, and may change in any release.

mod block;
mod checker;
pub mod ext;
mod field;
pub mod json;
mod k8s_types;
pub mod limits;
pub mod patterns;
pub mod read;
pub mod schema;
pub mod serde_adapters;
mod std_types;

// Macro output names these crates through this one, so that a user's crate need not depend on them.
pub use garde;
pub use schemars;
pub use serde;

pub use self::{
    block::{Block, within, within_keeping_blank},
    checker::{Checker, Container},
    field::{BlankSpec, Field, Object, Root, write_header},
};
