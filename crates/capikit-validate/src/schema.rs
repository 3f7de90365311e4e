//! The schema stage: what the API server itself checks, which is the CRD's schema and the object's metadata.
//!
//! `capikit-openapi` does the checking. This module gives its problems their rule ids, and adds advice that needs to
//! know the kind's other versions.

#[cfg(test)]
mod garde_agrees;
mod metadata;
pub(crate) mod rules;
mod suggest;

use capikit_codec::ext::DefinitionExt;
use capikit_machinery::{numbers::whole_numbers, redact::shown_path};
use capikit_meta::{Finding, kind::Definition};
use capikit_openapi::{Constraint, KeywordChecker, Problem, cel, is_ratcheted};
use capikit_scheme::{KindInfo, Scheme, VersionInfo};
use capikit_structural::{Cursor, DefaultsBudget, drop_nulls, fill_defaults, unknown_fields};
use serde_json::Value;

use crate::{check::path, rule_id::RuleId};

/// The schema of one version of a kind, ready to check objects.
pub(crate) struct SchemaStage {
    definition: Definition,
    keywords: KeywordChecker,
    cel_rules: cel::Program,
}

impl SchemaStage {
    pub(crate) fn new(version: &VersionInfo) -> Self {
        let schema = version.structure();
        Self {
            definition: *version.definition(),
            keywords: KeywordChecker::new(schema.clone()),
            cel_rules: cel::Program::new(schema),
        }
    }

    /// The object as the server decodes it: without nulls and status, and with the schema's own defaults.
    pub(crate) fn decode(&self, written: &Value) -> Value {
        let (schema, mut object) = (self.keywords.schema(), written.clone());
        object.as_object_mut().map(|root| root.remove("status"));
        whole_numbers(&mut object);
        drop_nulls(schema, &mut object);
        // An object that uses up the budget is far too large to store anyway, so it may lack its last defaults.
        _ = fill_defaults(schema, &mut object, &mut DefaultsBudget::default());
        object
    }

    /// Checks an object as it was `written`, and as it is after decoding and defaulting. `old` is the stored one.
    pub(crate) fn check(
        &self,
        scheme: &Scheme,
        info: &KindInfo,
        written: &Value,
        object: &Value,
        old: Option<&Value>,
    ) -> Vec<Problem<RuleId>> {
        let schema = self.keywords.schema();
        // A rule that ends in an error has met a value that the keywords refuse already.
        let cel_problems = self.cel_rules.check(object, None).into_iter();
        let false_rules = cel_problems.filter(|problem| matches!(problem.kind, Constraint::Cel { is_false: true, .. }));
        let broken = self.keywords.check(object).into_iter().chain(false_rules);
        let broken = broken.filter(|problem| old.is_none_or(|old| !is_ratcheted(problem, schema, object, old)));
        let mut problems = Vec::from_iter(broken.map(|problem| self.with_advice(problem, info, object)));

        for (field, _) in unknown_fields(Cursor::as_published(schema), written) {
            let message = suggest::unknown_field_message(scheme, info, &self.definition, schema, written, &field);
            problems.push(Problem::error(rules::SCHEMA_UNKNOWN_FIELD, shown_path(&field), message));
        }
        let of_metadata = metadata::problems(object).into_iter();
        problems.extend(of_metadata.map(|(field, why)| Problem::error(rules::SCHEMA_OBJECT_METADATA, field, why)));
        if self.definition.is_scalable() && object["spec"]["replicas"].as_i64().is_some_and(|count| count < 0) {
            problems.push(Problem::error(rules::SCHEMA_REPLICAS_NEGATIVE, path("spec.replicas"), "cannot be negative"));
        }
        if self.definition.version().starts_with("v1alpha") && self.definition.version() != "v1alpha1" {
            let message = "Cluster API has not served this version since v1.13; run `capikit convert`";
            problems.push(Problem::warning(rules::API_VERSION, path("apiVersion"), message));
        }
        problems
    }

    /// Gives a problem its rule id, and a better message where we know more about our own CRDs than their schemas say.
    fn with_advice(&self, problem: Problem<Constraint>, info: &KindInfo, object: &Value) -> Problem<RuleId> {
        let better = match problem.kind {
            Constraint::Type if self.definition == *info.hub() => {
                suggest::older_type(info, object, &problem.path).map(|advice| format!("{}; {advice}", problem.message))
            }
            Constraint::Pattern => suggest::pattern_in_words(self.keywords.schema(), &problem.path),
            _ => None,
        };
        Problem { message: better.unwrap_or(problem.message), ..problem }.map_kind(rules::for_constraint)
    }
}

/// Puts back the status, which a request cannot set and which defaulting therefore leaves as it is.
pub(crate) fn restore_status(mut object: Value, written: &Value) -> Value {
    if let Some(status) = written.get("status") {
        object["status"] = status.clone();
    }
    object
}

/// Whether an error of a later stage only repeats one of the schema stage: it is at the same place, or inside a block
/// that is missing or has the wrong type.
pub(crate) fn explains(problem: &Problem<RuleId>, later: &Finding) -> bool {
    let covers_inside = [rules::SCHEMA_TYPE, rules::SCHEMA_REQUIRED].contains(&problem.kind);
    let is_same_place = later.path == problem.path || covers_inside && later.path.starts_with(&problem.path);
    problem.is_error() && later.is_error() && is_same_place
}
