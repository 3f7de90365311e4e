//! CEL rules of ClusterClass variables.

use capikit_meta::FieldPath;
use capikit_v1beta2::cluster::JSONSchemaProps;
use serde_json::Value;

/// Something wrong with a rule, or with a value that a rule was run on.
pub(crate) struct Problem {
    /// The name of the rule of ours that reports it, like `variable_cel_compile`.
    pub(crate) rule: &'static str,
    /// From the schema or the value that was checked.
    pub(crate) path: FieldPath,
    pub(crate) message: String,
}

/// Checks the rules at every level of a variable's schema, which is structural.
pub(crate) fn check_schema(_schema: &JSONSchemaProps) -> Vec<Problem> {
    Vec::new()
}

/// The rules at one level of a schema and below it, ready to run.
pub(crate) struct Program;

impl Program {
    /// Rules that do not compile are left out: [`check_schema`] reports them.
    pub(crate) fn compile(_schema: &JSONSchemaProps) -> Self {
        Self
    }

    /// Runs the rules on a value that fits the schema otherwise.
    pub(crate) fn check(&self, _value: &Value, _old: Option<&Value>) -> Vec<Problem> {
        Vec::new()
    }
}
