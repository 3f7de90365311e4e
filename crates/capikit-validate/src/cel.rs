//! CEL rules of ClusterClass variables.
//!
//! The `cel` crate parses, and `kube-cel` has Kubernetes' functions. Neither checks types or counts steps, so the
//! walks over an expression are ours: [`checker`] when a class is written, [`eval`] when a value is.

mod checker;
mod cost;
mod definition;
mod eval;
mod field_path;
mod library;
mod meter;
mod program;
mod respell;
mod signatures;
mod syntax;
#[cfg(test)]
mod tests;
mod types;
mod values;

use capikit_meta::{FieldPath, Severity};

pub(crate) use self::{definition::check_schema, program::Program};

/// Something wrong with a rule, or with a value that a rule was run on.
pub(crate) struct Problem {
    pub(crate) severity: Severity,
    /// The name of the rule of ours that reports it, like `variable_cel_compile`.
    pub(crate) rule: &'static str,
    /// From the schema or the value that was checked.
    pub(crate) path: FieldPath,
    pub(crate) message: String,
}

/// Whether a text is more than one line, leaving aside the space around it.
fn is_multiline(text: &str) -> bool {
    text.trim().contains(['\n', '\r'])
}
