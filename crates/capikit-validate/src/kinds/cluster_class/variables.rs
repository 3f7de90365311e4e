//! The rules of ClusterClass for `spec.variables`: their names, their metadata, and their schemas with the CEL rules in
//! them.

use capikit_class::variables::{DefinitionFault, metadata_blocks, schema_problems};
use capikit_meta::FieldPath;
use capikit_openapi::SchemaFault;
use capikit_v1beta2::{ClusterClass, cluster::ClusterClassVariable};

use crate::{
    check::{Check, path},
    rule::{CheckRule, rules},
    rule_id::{RuleId, rule_ids},
    shared::{message::repeated_names, metadata},
};

rule_ids! {
    /// Each level of a schema has one of the six types, unless it is int-or-string or keeps unknown fields.
    VARIABLE_SCHEMA_TYPE,
    /// An array has `items`, int-or-string does not keep unknown fields, and `allOf`, `anyOf`, `oneOf` and `not`
    /// only narrow values: they set no type, default, map schema, Kubernetes extension or `metadata` property.
    VARIABLE_SCHEMA_STRUCTURAL,
    /// A level has `properties` or `additionalProperties`, not both.
    VARIABLE_SCHEMA_PROPERTIES_EXCLUSIVE,
    /// A `pattern` is a regular expression in Go's syntax (RE2).
    VARIABLE_SCHEMA_PATTERN,
    /// A `default` fits its level as it is written, with no undeclared field. Below `additionalProperties`, where a
    /// cluster does not look, a misfit is a warning.
    VARIABLE_DEFAULT,
    /// An `example` fits its level. It may have undeclared fields.
    VARIABLE_EXAMPLE,
    /// Each entry of an `enum` fits its level.
    VARIABLE_ENUM,
    /// A CEL rule compiles for the type of its level and gives a boolean; a `messageExpression` gives a string.
    VARIABLE_CEL_COMPILE,
    /// A CEL rule and its messages are not blank, a `message` is one line, and `reason` is a known one.
    VARIABLE_CEL_TEXT,
    /// The `fieldPath` of a CEL rule leads to a property or map key below its level.
    VARIABLE_CEL_FIELD_PATH,
    /// No CEL rule on a list, or inside one, uses `oldSelf`.
    VARIABLE_CEL_OLD_SELF_IN_LIST,
    /// The estimated cost of each CEL expression, and of all those of a variable, keeps to Kubernetes' limits.
    VARIABLE_CEL_COST,
    /// A variable that is a list has no CEL rule on its top level.
    VARIABLE_CEL_ROOT,
}

pub(super) fn checks() -> Vec<CheckRule<ClusterClass>> {
    rules![
        /// Each variable has a name of its own, which has no dot and is not `builtin`.
        variable_name,
        /// The labels and annotations of a variable, and of each level of its schema, are well-formed.
        variable_metadata,
        VARIABLE_SCHEMA_TYPE,
        VARIABLE_SCHEMA_STRUCTURAL = variable_schemas,
        VARIABLE_SCHEMA_PROPERTIES_EXCLUSIVE,
        VARIABLE_SCHEMA_PATTERN,
        VARIABLE_DEFAULT,
        VARIABLE_EXAMPLE,
        VARIABLE_ENUM,
        VARIABLE_CEL_COMPILE,
        VARIABLE_CEL_TEXT,
        VARIABLE_CEL_FIELD_PATH,
        VARIABLE_CEL_OLD_SELF_IN_LIST,
        VARIABLE_CEL_COST,
        VARIABLE_CEL_ROOT,
    ]
}

fn variables(class: &ClusterClass) -> impl Iterator<Item = (FieldPath, &ClusterClassVariable)> {
    class.spec.variables.iter().enumerate().map(|(index, variable)| (path("spec.variables").join(index), variable))
}

fn schema_path(variable: &FieldPath) -> FieldPath {
    variable.join("schema").join("openAPIV3Schema")
}

fn variable_name(class: &ClusterClass, check: &mut Check<'_, ClusterClass>) {
    for (at, variable) in variables(class) {
        let message = match &*variable.name {
            "" => "is required",
            "builtin" => "is reserved for the variables that Cluster API provides; choose another name",
            name if name.contains('.') => "cannot have a dot, which patches read as a step into the value",
            _ => continue,
        };
        check.error(at.join("name"), message);
    }
    for (index, message) in repeated_names(class.spec.variables.iter().map(|variable| &variable.name)) {
        check.error(path("spec.variables").join(index), message);
    }
}

fn variable_metadata(class: &ClusterClass, check: &mut Check<'_, ClusterClass>) {
    for (at, variable) in variables(class) {
        metadata::check(variable.deprecated_v1_beta1_metadata.as_ref(), &at.join("deprecatedV1Beta1Metadata"), check);
        for (at, block) in metadata_blocks(&variable.schema.open_api_v3_schema, &schema_path(&at)) {
            metadata::check(Some(block), &at, check);
        }
    }
}

/// Checks each variable's schema, and reports each problem under the rule for its kind of fault.
fn variable_schemas(class: &ClusterClass, check: &mut Check<'_, ClusterClass>) {
    for (at, variable) in variables(class) {
        for problem in schema_problems(&variable.schema.open_api_v3_schema) {
            check.report(problem.map_kind(rule_for).below(&schema_path(&at)));
        }
    }
}

fn rule_for(fault: DefinitionFault) -> RuleId {
    match fault {
        DefinitionFault::Default => VARIABLE_DEFAULT,
        DefinitionFault::Example => VARIABLE_EXAMPLE,
        DefinitionFault::Enum => VARIABLE_ENUM,
        DefinitionFault::Schema(fault) => match fault {
            SchemaFault::Type => VARIABLE_SCHEMA_TYPE,
            SchemaFault::NotStructural => VARIABLE_SCHEMA_STRUCTURAL,
            SchemaFault::PropertiesAndMap => VARIABLE_SCHEMA_PROPERTIES_EXCLUSIVE,
            SchemaFault::Pattern => VARIABLE_SCHEMA_PATTERN,
            SchemaFault::CelCompile => VARIABLE_CEL_COMPILE,
            SchemaFault::CelText => VARIABLE_CEL_TEXT,
            SchemaFault::CelFieldPath => VARIABLE_CEL_FIELD_PATH,
            SchemaFault::CelOldSelfInList => VARIABLE_CEL_OLD_SELF_IN_LIST,
            SchemaFault::CelCost => VARIABLE_CEL_COST,
            SchemaFault::CelOnRootList => VARIABLE_CEL_ROOT,
        },
    }
}
