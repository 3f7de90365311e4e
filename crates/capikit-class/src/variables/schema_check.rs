//! Checks the schema of a variable as a class writes it: its structure, its CEL rules, and the values inside it.

use std::cell::LazyCell;

use capikit_meta::{FieldPath, Json, Severity};
use capikit_openapi::{Constraint, KeywordChecker, Level, Nesting, Problem, SchemaFault, cel, levels};
use capikit_structural::Schema;
use capikit_v1beta2::cluster::JSONSchemaProps;
use serde_json::Value;

use super::{
    schema::{Subject, to_schema},
    value,
};

/// What is wrong with the definition of a variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DefinitionFault {
    /// The schema itself is invalid.
    Schema(SchemaFault),
    /// A `default` does not fit its level.
    Default,
    /// An `example` does not fit its level.
    Example,
    /// A choice of an `enum` does not fit its level.
    Enum,
}

/// Everything that is wrong with a variable's schema. Paths start at the schema.
///
/// CEL rules and values can be checked only against a schema that is structural, so its faults come alone.
pub fn schema_problems(props: &JSONSchemaProps) -> Vec<Problem<DefinitionFault>> {
    let [schema, for_defaults] = [Subject::Value, Subject::Default].map(|subject| to_schema(props, subject));
    let levels = levels(&schema);
    let of_schema = |problem: Problem<SchemaFault>| problem.map_kind(DefinitionFault::Schema);
    let mut problems = Vec::from_iter(levels.iter().flat_map(capikit_openapi::structural_problems).map(of_schema));
    if problems.is_empty() {
        let of_rules = cel::definition_problems(&schema);
        // A rule that does not compile is reported once, and not again for each value that it would run on.
        let runs_rules = of_rules.iter().all(|problem| problem.kind != SchemaFault::CelCompile);
        problems.extend(of_rules.into_iter().map(of_schema));
        // Only levels outside of branches can have a default, and both forms of the schema have the same of those.
        let is_declared = |level: &&Level<'_>| level.nesting < Nesting::Branch;
        let default_levels = capikit_openapi::levels(&for_defaults);
        let pairs = levels.iter().filter(is_declared).zip(default_levels.iter().filter(is_declared));
        problems.extend(pairs.flat_map(|(level, for_default)| default_problems(level, for_default.schema, runs_rules)));
        problems.extend(levels.iter().flat_map(|level| sample_problems(level, runs_rules)));
    }
    problems
}

/// `keywords` is the level's schema in the form for [`Subject::Default`].
fn default_problems(
    Level { schema, path, nesting }: &Level<'_>,
    keywords: &Schema,
    runs_rules: bool,
) -> Vec<Problem<DefinitionFault>> {
    let Some(default) = &schema.default else { return Vec::new() };
    let mut problems = check_literal(default, DefinitionFault::Default, &path.join("default"), |default| {
        let mut problems = KeywordChecker::new(keywords.clone()).check(default);
        value::add_unknown_fields(schema, default, &mut problems);
        if runs_rules {
            // The server takes a default for its own old value, so rules with `oldSelf` run too.
            value::add_broken_rules(|| cel::Program::new(schema).check(default, Some(default)), &mut problems);
        }
        problems
    });
    // The server does not look at defaults below `additionalProperties`.
    if *nesting == Nesting::MapValue {
        problems.iter_mut().for_each(|problem| problem.severity = Severity::Warning);
    }
    problems
}

/// The problems of a level's `example`, and of the choices in its `enum`.
fn sample_problems(Level { schema, path, .. }: &Level<'_>, runs_rules: bool) -> Vec<Problem<DefinitionFault>> {
    let example = schema.example.iter().map(|example| (example, DefinitionFault::Example, path.join("example")));
    let choices = schema.r#enum.iter().enumerate().filter(|(_, choice)| **choice != Json::default());
    let choices = choices.map(|(index, choice)| (choice, DefinitionFault::Enum, path.join("enum").join(index)));

    let keywords = LazyCell::new(|| KeywordChecker::new((*schema).clone()));
    let program = LazyCell::new(|| cel::Program::new(schema));
    let problems = example.chain(choices).flat_map(|(sample, fault, path)| {
        check_literal(sample, fault, &path, |sample| {
            let mut problems = keywords.check(sample);
            // Unless this level has a rule, the server does not run those of the levels inside it either.
            if runs_rules && !schema.validations.is_empty() {
                value::add_broken_rules(|| program.check(sample, None), &mut problems);
            }
            problems
        })
    });
    problems.collect()
}

/// Checks a value that the schema holds at `path`, and reports all that is wrong with it as one `fault`.
fn check_literal(
    literal: &Json,
    fault: DefinitionFault,
    path: &FieldPath,
    check: impl FnOnce(&Value) -> Vec<Problem<Constraint>>,
) -> Vec<Problem<DefinitionFault>> {
    value::read_and_check(literal, check).into_iter().map(|problem| problem.map_kind(|_| fault).below(path)).collect()
}
