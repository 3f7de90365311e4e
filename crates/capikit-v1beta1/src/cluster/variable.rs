//! The variables of a ClusterClass.

use capikit_meta::api;
use capikit_v1beta2::cluster::{ObjectMeta, VariableSchema};

/// An input that Clusters give to the patches of their class.
#[api]
pub struct ClusterClassVariable {
    /// The name by which Clusters and patches refer to it.
    #[garde(length(chars, min = 1, max = 256))]
    pub name: String,
    /// Whether each Cluster must give a value, unless the schema has a default.
    pub required: bool,
    /// Labels and annotations for tools; `x-metadata` in the schema replaces this.
    #[api(allow_empty)]
    pub metadata: Option<ObjectMeta>,
    /// Which values are allowed.
    #[api(allow_empty)]
    pub schema: VariableSchema,
}

/// A variable of a class, with every definition that was found for it.
#[api]
pub struct ClusterClassStatusVariable {
    /// The name by which Clusters and patches refer to it.
    #[garde(length(chars, min = 1, max = 256))]
    pub name: String,
    /// Whether the definitions disagree, which makes the class unusable.
    pub definitions_conflict: Option<bool>,
    /// One for each place that defines it.
    #[garde(length(max = 100))]
    #[api(required)]
    pub definitions: Vec<ClusterClassStatusVariableDefinition>,
}

/// One definition of a variable.
#[api]
pub struct ClusterClassStatusVariableDefinition {
    /// `inline` for the class itself, or the name of the patch whose extension defines it.
    #[garde(length(chars, min = 1, max = 256))]
    pub from: String,
    /// Whether each Cluster must give a value, unless the schema has a default.
    pub required: bool,
    /// Labels and annotations for tools; `x-metadata` in the schema replaces this.
    #[api(allow_empty)]
    pub metadata: Option<ObjectMeta>,
    /// Which values are allowed.
    #[api(allow_empty)]
    pub schema: VariableSchema,
}
