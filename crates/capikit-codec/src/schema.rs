//! Builds the OpenAPI schema of a type as a CRD states it. A [`Node`] collects keywords, and ends as JSON.

mod combine;
mod foreign;
mod hint;
mod node;
mod options;
mod typed;

pub use self::{combine::Choice, hint::Hint, node::Node, options::ValidationRule, typed::TypedNode};
