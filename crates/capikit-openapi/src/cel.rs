//! CEL rules: the `x-kubernetes-validations` of a schema.
//!
//! [`definition_problems`] checks the rules as they are written, and a [`Program`] runs them on values.
//!
//! The `cel` crate parses an expression, and `kube-cel` has Kubernetes' functions. Neither checks types or counts
//! steps, so the two walks over an expression are ours: `checker` for its types and cost, and `eval` for its value.

mod checker;
mod cost;
mod definition;
mod eval;
mod field_names;
mod field_path;
mod kind;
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
mod types;
mod values;

pub use self::{definition::definition_problems, program::Program};
