//! The rules for the variables that a ClusterClass defines.

use std::cell::LazyCell;

use capikit_meta::{FieldPath, Json, Severity};
use capikit_v1beta2::{ClusterClass, cluster::ClusterClassVariable};

use super::{
    Fault,
    keywords::Subject,
    levels::{self, Level, Place},
    repeats, structure,
    value::{self, Constraints},
};
use crate::{
    cel,
    rule::{Check, CheckRule, path, rules},
    shared::metadata,
};

pub(crate) fn checks() -> Vec<CheckRule<ClusterClass>> {
    rules![
        /// Each variable has a name of its own, which has no dot and is not `builtin`.
        variable_name,
        /// The labels and annotations of a variable, and of each level of its schema, are well-formed.
        variable_metadata,
        /// Each level of a schema has one of the six types, unless it is int-or-string or keeps unknown fields.
        variable_schema_type = elsewhere,
        /// An array has `items`, int-or-string does not keep unknown fields, and `allOf`, `anyOf`, `oneOf` and `not`
        /// only narrow values: they set no type, default, map schema, Kubernetes extension or `metadata` property.
        variable_schema_structural,
        /// A level has `properties` or `additionalProperties`, not both.
        variable_schema_properties_exclusive = elsewhere,
        /// A `pattern` is a regular expression in Go's syntax (RE2).
        variable_schema_pattern = elsewhere,
        /// A `default` fits its level as it is written, with no undeclared field. Below `additionalProperties`, where a
        /// cluster does not look, a misfit is a warning.
        variable_default = elsewhere,
        /// An `example` fits its level. It may have undeclared fields.
        variable_example = elsewhere,
        /// Each entry of an `enum` fits its level.
        variable_enum = elsewhere,
        /// A CEL rule compiles for the type of its level and gives a boolean; a `messageExpression` gives a string.
        variable_cel_compile = elsewhere,
        /// A CEL rule and its messages are not blank, a `message` is one line, and `reason` is a known one.
        variable_cel_text = elsewhere,
        /// The `fieldPath` of a CEL rule leads to a property or map key below its level.
        variable_cel_field_path = elsewhere,
        /// No CEL rule on a list, or inside one, uses `oldSelf`.
        variable_cel_old_self_in_list = elsewhere,
        /// The estimated cost of each CEL expression, and of all those of a variable, keeps to Kubernetes' limits.
        variable_cel_cost = elsewhere,
        /// A variable that is a list has no CEL rule on its top level.
        variable_cel_root = elsewhere,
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
    for (index, message) in repeats(class.spec.variables.iter().map(|variable| &variable.name)) {
        check.error(path("spec.variables").join(index), message);
    }
}

fn variable_metadata(class: &ClusterClass, check: &mut Check<'_, ClusterClass>) {
    for (at, variable) in variables(class) {
        metadata::check(variable.deprecated_v1_beta1_metadata.as_ref(), &at.join("deprecatedV1Beta1Metadata"), check);
        for level in levels::all(&variable.schema.open_api_v3_schema) {
            if level.place < Place::Branch && level.schema.x_metadata.is_some() {
                let at = schema_path(&at).join_all(level.path.segments()).join("x-metadata");
                metadata::check(level.schema.x_metadata.as_ref(), &at, check);
            }
        }
    }
}

/// Reports for every rule on schemas, because values and CEL can be held only against one that is structural.
fn variable_schema_structural(class: &ClusterClass, check: &mut Check<'_, ClusterClass>) {
    for (at, variable) in variables(class) {
        let schema = &variable.schema.open_api_v3_schema;
        let levels = levels::all(schema);
        let mut faults = Vec::from_iter(levels.iter().flat_map(structure::faults));
        if faults.is_empty() {
            faults.extend(cel::check_schema(schema).into_iter().map(Fault::from));
            faults.extend(levels.iter().flat_map(default_faults));
            faults.extend(levels.iter().flat_map(sample_faults));
        }
        faults.into_iter().for_each(|fault| fault.report(&schema_path(&at), check));
    }
}

fn default_faults(Level { schema, path, place }: &Level<'_>) -> Vec<Fault> {
    let Some(default) = &schema.default else { return Vec::new() };
    let mut faults = judge(default, "variable_default", &path.join("default"), |default| {
        let mut faults = Constraints::new(schema, Subject::Default).check(schema, default);
        value::add_unknown_fields(schema, default, &mut faults);
        // The server takes a default for its own old value, so rules with `oldSelf` run too.
        value::add_broken_rules(|| cel::Program::compile(schema).check(default, Some(default)), &mut faults);
        faults
    });
    if *place == Place::MapValue {
        faults.iter_mut().for_each(|fault| fault.severity = Severity::Warning);
    }
    faults
}

/// The faults of a level's example and enum entries.
fn sample_faults(Level { schema, path, .. }: &Level<'_>) -> Vec<Fault> {
    let example = schema.example.iter().map(|example| (example, "variable_example", path.join("example")));
    let options = schema.r#enum.iter().enumerate().filter(|(_, option)| **option != Json::default());
    let options = options.map(|(index, option)| (option, "variable_enum", path.join("enum").join(index)));

    let constraints = LazyCell::new(|| Constraints::new(schema, Subject::Value));
    let program = LazyCell::new(|| cel::Program::compile(schema));
    let faults = example.chain(options).flat_map(|(sample, rule, at)| {
        judge(sample, rule, &at, |sample| {
            let mut faults = constraints.check(schema, sample);
            // Unless this level has a rule, the server does not run those of the levels inside it either.
            if !schema.x_kubernetes_validations.is_empty() {
                value::add_broken_rules(|| program.check(sample, None), &mut faults);
            }
            faults
        })
    });
    faults.collect()
}

/// The faults of a value that the schema holds at `at`, all under one rule.
fn judge(
    json: &Json,
    rule: &'static str,
    at: &FieldPath,
    find: impl FnOnce(&serde_json::Value) -> Vec<Fault>,
) -> Vec<Fault> {
    let faults =
        value::read(json).map_or_else(|| vec![Fault::unchecked(rule, value::UNREADABLE)], |value| find(&value));
    faults.into_iter().map(|fault| Fault { rule, path: at.join_all(fault.path.segments()), ..fault }).collect()
}
