//! What the Kubernetes API server checks with a schema, for custom resources and ClusterClass variables alike.
//!
//! A [`Schema`](capikit_structural::Schema) and a JSON value come in, and a list of [`Problem`]s goes out.
//!
//! | To ask | Use |
//! | --- | --- |
//! | Is this schema one that the server would accept? | [`structural_problems`], then [`cel::definition_problems`] |
//! | Does this value keep to the schema's keywords, on a create, on an update or as a patch? | [`KeywordChecker`] |
//! | Does it keep to the schema's CEL rules? | [`cel::Program`] |
//! | Would the server accept this schema in a CRD? | [`crd_schema_problems`], then [`cel::resource_definition_problems`] |
//!
//! Nothing here knows of Cluster API. This crate is internal to capikit, and may change in any release.

pub mod cel;
mod counts;
mod crd_schema;
pub mod formats;
mod keywords;
mod levels;
mod list_types;
mod numbers;
mod problem;
mod ratcheting;
mod structure;

pub use self::{
    crd_schema::crd_schema_problems,
    keywords::KeywordChecker,
    levels::{Level, Nesting, levels},
    problem::{Constraint, Problem, SchemaFault},
    structure::structural_problems,
};
