//! What the API server does with an object of any kind, given the schema of its version.
//!
//! Our own kinds and those of users' CRDs both go through here. `capikit-openapi` checks the keywords and runs the CEL
//! rules; this module puts the steps in the server's order, and gives each problem its rule id.

use std::{
    borrow::Cow,
    collections::HashSet,
    sync::{Arc, OnceLock},
};

use capikit_machinery::{numbers::whole_numbers, redact::shown_path};
use capikit_meta::FieldPath;
use capikit_openapi::{Constraint, KeywordChecker, Problem, cel};
use capikit_structural::{Cursor, DefaultsBudget, Schema, drop_nulls, fill_defaults, prune, unknown_fields};
use serde_json::Value;

use super::{
    embedded,
    metadata::{self, Place},
    patch, rules,
    scale::Scale,
};
use crate::rule_id::RuleId;

/// Whose schema it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    /// Ours, so we know what its CEL rules need and what they are for.
    OwnKind,
    /// That of a CRD which a user gave.
    Crd,
}

/// Whether the objects of a kind are in namespaces.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    Namespaced,
    Cluster,
}

/// The schema of one version of a kind, ready to decode and check objects.
pub(crate) struct ResourceSchema {
    keywords: KeywordChecker,
    /// Made when an object first has a field with a rule, since it needs the type of every field.
    cel_rules: OnceLock<cel::Program>,
    has_embedded_resources: bool,
    origin: Origin,
    scope: Scope,
    scale: Scale,
}

impl ResourceSchema {
    /// `schema` must have the fields that [`Schema::into_resource`] adds.
    pub(crate) fn new(schema: Arc<Schema>, origin: Origin, scope: Scope, scale: Scale) -> Self {
        Self {
            cel_rules: OnceLock::new(),
            has_embedded_resources: embedded::occur_in(&schema),
            keywords: KeywordChecker::shared(schema),
            origin,
            scope,
            scale,
        }
    }

    pub(crate) fn schema(&self) -> &Schema {
        self.keywords.schema()
    }

    /// The object without its unknown fields.
    pub(crate) fn pruned(&self, mut object: Value) -> Value {
        prune(self.schema(), &mut object);
        object
    }

    /// The object without the nulls that count as missing, and with the schema's defaults.
    pub(crate) fn decode(&self, mut object: Value) -> Value {
        whole_numbers(&mut object);
        drop_nulls(self.schema(), &mut object);
        if self.has_embedded_resources {
            embedded::tidy_metadata(self.schema(), &mut object);
        }
        // An object that uses up the budget is far too large to store anyway, so it may lack its last defaults.
        _ = fill_defaults(self.schema(), &mut object, &mut DefaultsBudget::default());
        object
    }

    /// An error for each field that the schema does not declare. `message` gets the field's path.
    pub(crate) fn unknown_fields(
        &self,
        written: &Value,
        message: impl Fn(&FieldPath) -> String,
    ) -> Vec<Problem<RuleId>> {
        let unknown = unknown_fields(Cursor::as_published(self.schema()), written).into_iter();
        unknown
            .map(|(field, _)| Problem::error(rules::SCHEMA_UNKNOWN_FIELD, shown_path(&field), message(&field)))
            .collect()
    }

    /// Checks a decoded object; as an update if there is a `stored` one, which must be decoded too.
    pub(crate) fn check(&self, object: &Value, stored: Option<&Value>) -> Vec<Problem<RuleId>> {
        self.check_with(object, stored, |_| true)
    }

    /// Checks a decoded object that replaces one which we cannot read, so without the rules that compare the two.
    pub(crate) fn check_without_transitions(&self, object: &Value) -> Vec<Problem<RuleId>> {
        self.check_with(object, None, |problem| !is_transition(problem))
    }

    fn check_with(
        &self,
        object: &Value,
        stored: Option<&Value>,
        is_wanted: fn(&Problem<Constraint>) -> bool,
    ) -> Vec<Problem<RuleId>> {
        let mut of_metadata = metadata::problems(object, Place::Root(self.scope));
        of_metadata.extend(stored.into_iter().flat_map(|stored| metadata::update_problems(object, stored)));
        if self.has_embedded_resources {
            of_metadata.extend(embedded::problems(self.schema(), object));
        }

        // The schema and its rules see the name that the server makes of a `generateName`.
        let named = metadata::with_generated_name(object).map_or(Cow::Borrowed(object), Cow::Owned);
        let mut broken = match stored {
            Some(stored) => self.keywords.check_update(&named, stored),
            None => self.keywords.check(&named),
        };
        let is_blocked = broken.iter().any(Problem::blocks_rules)
            || of_metadata.iter().any(|problem| [rules::SCHEMA_REQUIRED, rules::UNDECODABLE].contains(&problem.kind))
            || named["metadata"]["name"].as_str().is_none_or(str::is_empty);
        broken.extend(self.broken_rules(&named, stored, is_blocked).into_iter().filter(is_wanted));

        let mut problems = with_rule_ids(broken);
        let mistyped = problems.iter().filter(|problem| problem.kind == rules::SCHEMA_TYPE && problem.is_error());
        let mistyped: HashSet<_> = mistyped.map(|problem| problem.path.clone()).collect();
        let others = of_metadata.into_iter().chain(self.scale.problems(object));
        problems.extend(others.filter(|problem| !mistyped.contains(&problem.path)));
        problems
    }

    /// Runs the CEL rules. `is_blocked` says that the object has a fault after which the server runs none.
    fn broken_rules(&self, object: &Value, stored: Option<&Value>, is_blocked: bool) -> Vec<Problem<Constraint>> {
        let has_rules = || self.cel_rules.get().is_some() || cel::Program::is_needed(self.schema(), object);
        if self.origin == Origin::Crd && is_blocked || !has_rules() {
            return Vec::new();
        }
        let mut problems =
            self.cel_rules.get_or_init(|| cel::Program::for_resource(self.schema())).check(object, stored);
        if self.origin == Origin::OwnKind {
            // Our rules also run on a faulty object, to report everything at once. One that ends in an error there has
            // only met that fault. Our one transition rule closes a retired group, whose files must still be checked.
            let is_false = |problem: &Problem<_>| matches!(problem.kind, Constraint::Cel { is_false: true, .. });
            problems.retain(|problem| is_false(problem) && !is_transition(problem));
        }
        problems
    }

    /// Checks a strategic-merge patch for the faults that no base could mend.
    pub(crate) fn check_patch(&self, patch: &Value, unknown: impl Fn(&FieldPath) -> String) -> Vec<Problem<RuleId>> {
        let mut fields = patch::fields_set_by(patch);
        whole_numbers(&mut fields);
        let mut problems = self.unknown_fields(&fields, unknown);
        let of_metadata = metadata::problems(&fields, Place::Patch);
        // A patch's name only selects its base, and kustomize may add a prefix or a suffix to it.
        fields.get_mut("metadata").and_then(Value::as_object_mut).map(|metadata| metadata.remove("name"));
        problems.extend(with_rule_ids(self.keywords.check_part(&fields)));
        problems.extend(of_metadata);
        problems
    }
}

fn is_transition(problem: &Problem<Constraint>) -> bool {
    matches!(problem.kind, Constraint::Cel { is_transition: true, .. })
}

fn with_rule_ids(problems: Vec<Problem<Constraint>>) -> Vec<Problem<RuleId>> {
    problems.into_iter().map(|problem| problem.map_kind(rules::for_constraint)).collect()
}
