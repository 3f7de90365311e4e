//! The variables of a ClusterClass.

use std::collections::BTreeMap;

use capikit_meta::{Json, api, open_enum};

use super::common::ObjectMeta;

/// An input that Clusters give to the patches of their class.
#[api]
pub struct ClusterClassVariable {
    /// The name by which Clusters and patches refer to it.
    #[garde(length(chars, min = 1, max = 256))]
    pub name: String,
    /// Whether each Cluster must give a value, unless the schema has a default.
    pub required: bool,
    /// Labels and annotations as v1beta1 had them; use `x-metadata` in the schema.
    pub deprecated_v1_beta1_metadata: Option<ObjectMeta>,
    /// Which values are allowed.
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
    #[garde(length(min = 1, max = 100))]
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
    /// Labels and annotations as v1beta1 had them; use `x-metadata` in the schema.
    pub deprecated_v1_beta1_metadata: Option<ObjectMeta>,
    /// Which values are allowed.
    pub schema: VariableSchema,
}

/// The allowed values of a variable.
#[api]
pub struct VariableSchema {
    /// A schema in the subset of OpenAPI that CRDs use.
    pub open_api_v3_schema: JSONSchemaProps,
}

/// The schema of a variable, or of a part of one.
#[api(non_empty)]
pub struct JSONSchemaProps {
    /// What the value is for.
    #[garde(length(chars, min = 1, max = 4096))]
    pub description: Option<String>,
    /// A value to show to people; it is not checked.
    pub example: Option<Json>,
    /// The JSON type of the value.
    pub r#type: Option<JSONSchemaType>,
    /// The fields of an object; not together with `additionalProperties`.
    #[api(recursive)]
    pub properties: BTreeMap<String, JSONSchemaProps>,
    /// The values of a map; not together with `properties`.
    #[api(recursive)]
    pub additional_properties: Option<Box<JSONSchemaProps>>,
    /// The most entries that an object may have.
    pub max_properties: Option<i64>,
    /// The fewest entries that an object may have.
    pub min_properties: Option<i64>,
    /// The fields that an object must have.
    #[garde(length(min = 1, max = 1000), inner(length(chars, min = 1, max = 256)))]
    pub required: Vec<String>,
    /// The items of an array.
    #[api(recursive)]
    pub items: Option<Box<JSONSchemaProps>>,
    /// The most items that an array may have.
    pub max_items: Option<i64>,
    /// The fewest items that an array may have.
    pub min_items: Option<i64>,
    /// Whether the items of an array must all differ.
    pub unique_items: Option<bool>,
    /// A named syntax that a string must have, like `ipv4`; unknown names are ignored.
    #[garde(length(chars, min = 1, max = 32))]
    pub format: Option<String>,
    /// The most characters that a string may have.
    pub max_length: Option<i64>,
    /// The fewest characters that a string may have.
    pub min_length: Option<i64>,
    /// A regular expression that a string must match.
    #[garde(length(chars, min = 1, max = 512))]
    pub pattern: Option<String>,
    /// The upper limit of a number.
    pub maximum: Option<i64>,
    /// Whether the upper limit itself is refused.
    pub exclusive_maximum: Option<bool>,
    /// The lower limit of a number.
    pub minimum: Option<i64>,
    /// Whether the lower limit itself is refused.
    pub exclusive_minimum: Option<bool>,
    /// Whether an object may have fields that the schema does not name.
    pub x_kubernetes_preserve_unknown_fields: Option<bool>,
    /// The only values that are allowed.
    #[garde(length(max = 100))]
    pub r#enum: Vec<Json>,
    /// What is filled in for a missing value.
    pub default: Option<Json>,
    /// CEL rules that the value must pass.
    #[garde(length(min = 1, max = 100))]
    #[api(keys(rule))]
    pub x_kubernetes_validations: Vec<ValidationRule>,
    /// Labels and annotations for tools that present the variable.
    pub x_metadata: Option<ObjectMeta>,
    /// Whether the value may be an integer or a string.
    pub x_kubernetes_int_or_string: Option<bool>,
    /// Schemas that must all accept the value.
    #[api(recursive)]
    pub all_of: Vec<JSONSchemaProps>,
    /// Schemas of which exactly one must accept the value.
    #[api(recursive)]
    pub one_of: Vec<JSONSchemaProps>,
    /// Schemas of which at least one must accept the value.
    #[api(recursive)]
    pub any_of: Vec<JSONSchemaProps>,
    /// A schema that must refuse the value.
    #[api(recursive)]
    pub not: Option<Box<JSONSchemaProps>>,
}

/// A test of a variable's value, written in CEL.
#[api]
pub struct ValidationRule {
    /// An expression over `self`, and on updates `oldSelf`, that must be true.
    #[garde(length(chars, min = 1, max = 4096))]
    pub rule: String,
    /// What to say when it is false.
    #[garde(length(chars, min = 1, max = 512))]
    pub message: Option<String>,
    /// An expression that computes the message; it wins over the fixed one.
    #[garde(length(chars, min = 1, max = 1024))]
    pub message_expression: Option<String>,
    /// The class of error that a failure is reported as.
    #[api(default_value("FieldValueInvalid"))]
    pub reason: Option<FieldValueErrorReason>,
    /// The field to blame, relative to the value, like `.network.cidr`.
    #[garde(length(chars, min = 1, max = 512))]
    pub field_path: Option<String>,
}

open_enum! {
    /// The types that a variable can have.
    pub enum JSONSchemaType {
        /// Fields with names, or a map.
        Object = "object",
        /// A list.
        Array = "array",
        /// Text.
        String = "string",
        /// A whole number.
        Integer = "integer",
        /// Any number.
        Number = "number",
        /// `true` or `false`.
        Boolean = "boolean",
    }

    /// The classes of error that a CEL rule can report.
    pub enum FieldValueErrorReason {
        /// The value is wrong.
        FieldValueInvalid,
        /// The value is well-formed, but not permitted here.
        FieldValueForbidden,
        /// A value is missing.
        FieldValueRequired,
        /// The value occurs more than once.
        FieldValueDuplicate,
    }
}
