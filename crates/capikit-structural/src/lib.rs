//! The schema of a custom resource as a tree, and the two things that follow from its structure alone.
//!
//! Kubernetes calls a schema *structural* if it gives every field a type. That is all it takes to tell which fields of
//! a value are [unknown](unknown_fields) and which get a [default](fill_defaults). Checking values against the schema's
//! other keywords takes regular expressions and CEL, and is the job of `capikit-openapi`.
//!
//! This crate is internal to capikit, and may change in any release.

mod cursor;
mod defaults;
mod resource;
mod schema;
mod unknown;
mod walk;

pub use self::{
    cursor::Cursor,
    defaults::{DefaultsBudget, DefaultsTooLargeError, drop_nulls, fill_defaults, read_literal},
    schema::{ListType, MapType, Schema, Type, ValidationRule},
    unknown::{Tree, prune, unknown_fields},
    walk::values_with_schemas,
};
