//! The variables that a class defines, and the values that a Cluster gives them.
//!
//! [`schema_problems`] checks a definition as it is written. [`Definitions`] holds the variables of a class as its
//! Clusters need them, to fill in defaults and to check values.

mod definitions;
mod numbers;
pub mod overrides;
mod schema;
mod schema_check;
mod value;

pub use self::{
    definitions::{Definition, Definitions},
    numbers::round_numbers,
    schema::metadata_blocks,
    schema_check::{DefinitionFault, schema_problems},
};
