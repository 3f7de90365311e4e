//! CEL rules: the `x-kubernetes-validations` of a schema, as Kubernetes compiles, prices and runs them.
//!
//! [`definition_problems`] and [`resource_definition_problems`] check the rules as they are written, and a [`Program`]
//! runs them on values.
//!
//! | Step | Modules |
//! | --- | --- |
//! | What a rule sees of a schema | `shape`, `field_names` |
//! | From text to a tree that can run | `compile`, which calls `syntax`, `checker`, `literals`, `estimate`, `constants` |
//! | From JSON to a result | `from_json`, `eval`, `meter` |
//! | Each function's signature, cost and code | `library`, `cost` |

mod checker;
mod compare;
mod compile;
mod constants;
mod cost;
mod definition;
mod estimate;
mod eval;
mod field_names;
mod field_path;
mod from_json;
mod library;
mod literals;
mod message;
mod meter;
mod program;
mod shape;
mod syntax;
#[cfg(test)]
mod tests;
mod types;
mod unify;
mod value;

pub use self::{
    definition::{definition_problems, resource_definition_problems},
    program::Program,
};
