//! What the Kubernetes API server checks with a schema, for custom resources and ClusterClass variables alike.
//!
//! A [`Schema`](capikit_structural::Schema) and a JSON value come in, and a list of [`Problem`]s goes out.
//!
//! | To ask | Use |
//! | --- | --- |
//! | Is this schema one that the server would accept? | [`structural_problems`], then [`cel::definition_problems`] |
//! | Does this value keep to the schema's keywords? | [`KeywordChecker`] |
//! | Does it keep to the schema's CEL rules? | [`cel::Program`] |
//! | Does the server put up with a problem, because the value is as it was stored? | [`is_ratcheted`] |
//!
//! Nothing here knows of Cluster API. This crate is internal to capikit, and may change in any release.

pub mod cel;
pub mod formats;
mod keywords;
mod levels;
mod problem;
mod ratcheting;
mod structure;

pub use self::{
    keywords::KeywordChecker,
    levels::{Level, Nesting, levels},
    problem::{Constraint, Problem, SchemaFault},
    ratcheting::is_ratcheted,
    structure::structural_problems,
};
