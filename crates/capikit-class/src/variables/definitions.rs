//! The variables of a class, prepared once for all of its Clusters.

use std::collections::BTreeMap;

use capikit_meta::Json;
use capikit_openapi::{Constraint, KeywordChecker, Problem, cel};
use capikit_structural::{DefaultsBudget, DefaultsTooLargeError, fill_defaults, read_literal};
use capikit_v1beta2::{ClusterClass, cluster::VariableSchema};

use super::{
    schema::{Subject, to_schema},
    value,
};

/// The variables that a class defines in its spec, and those that its status has from runtime extensions.
#[derive(Debug)]
pub struct Definitions {
    /// Each variable by its name.
    pub by_name: BTreeMap<String, Definition>,
    /// Whether a runtime extension may define more than we know of.
    pub is_partial: bool,
    /// The name of a variable that has two differing definitions. It keeps the class from being reconciled.
    pub conflict: Option<String>,
}

/// One variable of a class.
#[derive(Debug)]
pub struct Definition {
    /// Whether each Cluster must have a value for it.
    pub is_required: bool,
    keywords: KeywordChecker,
    rules: cel::Program,
}

impl Definitions {
    /// The variables of a class.
    pub fn of(class: &ClusterClass) -> Self {
        let reported = class.status.as_ref().map_or(&[][..], |status| &status.variables);
        let discovered = reported.iter().filter_map(|variable| {
            let first = variable.definitions.first()?;
            Some((variable.name.clone(), Definition::new(first.required, &first.schema)))
        });
        let inline = class.spec.variables.iter();
        let inline =
            inline.map(|variable| (variable.name.clone(), Definition::new(variable.required, &variable.schema)));
        let mut extensions = class
            .spec
            .patches
            .iter()
            .filter_map(|patch| patch.external.as_ref()?.discover_variables_extension.as_ref());
        let conflict = reported.iter().find(|variable| variable.definitions_conflict == Some(true));
        Self {
            // The status may lag behind the spec, so the spec comes last and wins.
            by_name: discovered.chain(inline).collect(),
            is_partial: reported.is_empty() && extensions.any(|name| !name.is_empty()),
            conflict: conflict.map(|variable| variable.name.clone()),
        }
    }

    /// What to tell a user who gives a variable that the class does not have.
    pub fn advice_on_unknown(&self, name: &str) -> String {
        value::advice_on_unknown(name, self.by_name.keys())
    }
}

impl Definition {
    fn new(is_required: bool, schema: &VariableSchema) -> Self {
        let schema = to_schema(&schema.open_api_v3_schema, Subject::Value);
        Self { is_required, rules: cel::Program::new(&schema), keywords: KeywordChecker::new(schema) }
    }

    /// The value for a Cluster that gives none.
    pub fn default_value(&self) -> Option<&Json> {
        self.keywords.schema().default.as_ref()
    }

    /// Gives a null its default, and so each missing or null part of a value. One that cannot be read stays as it is.
    ///
    /// # Errors
    ///
    /// The budget runs out. The value then stays as it is.
    pub fn fill_defaults(&self, json: &mut Json, budget: &mut DefaultsBudget) -> Result<(), DefaultsTooLargeError> {
        let Some(mut value) = read_literal(json) else { return Ok(()) };
        fill_defaults(self.keywords.schema(), &mut value, budget).map(|()| *json = value.into())
    }

    /// The problems of a value that has its defaults. `stored` is what the stored Cluster has in its place.
    pub fn check(&self, json: &Json, stored: Option<&Json>) -> Vec<Problem<Constraint>> {
        value::read_and_check(json, |value| {
            let mut problems = self.keywords.check(value);
            value::add_unknown_fields(self.keywords.schema(), value, &mut problems);
            let stored = || stored.and_then(read_literal).filter(|stored| !stored.is_null());
            value::add_broken_rules(|| self.rules.check(value, stored().as_ref()), &mut problems);
            problems
        })
    }
}
