//! CEL rules: the `x-kubernetes-validations` of a schema.
//!
//! [`definition_problems`] checks the rules as they are written, and a [`Program`] runs them on values.
//!
//! The `cel` crate parses an expression, and `kube-cel` provides Kubernetes' functions. Neither checks types or counts
//! steps, so this module walks the syntax tree itself: `checker` for types and cost, and `eval` for the value.

mod checker;
mod cost;
mod definition;
mod eval;
mod field_names;
mod field_path;
mod library;
mod message;
mod meter;
mod optional;
mod program;
mod respell;
mod signatures;
mod size;
mod syntax;
#[cfg(test)]
mod tests;
mod type_kind;
mod types;
mod values;

pub use self::{
    definition::{definition_problems, resource_definition_problems},
    program::Program,
};
