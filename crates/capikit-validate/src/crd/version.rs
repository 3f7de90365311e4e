//! One version of a CRD, whose schema is checked and compiled when an object first needs it.

use std::sync::OnceLock;

use capikit_meta::{FieldPath, Severity};
use capikit_openapi::{Problem, SchemaFault, cel, crd_schema_problems};
use capikit_structural::Schema;
use serde_json::Value;

use crate::{
    check::path,
    rule_id::RuleId,
    schema::{
        resource::{Origin, ResourceSchema, Scope},
        rules,
        scale::Scale,
    },
};

/// One item of a CRD's `spec.versions`.
pub(super) struct CustomVersion {
    pub(super) name: String,
    entry: Value,
    scope: Scope,
    compiled: OnceLock<Compiled>,
}

/// What became of a version's schema.
pub(super) struct Compiled {
    /// `None` if the schema is too broken to hold an object against it.
    pub(super) resource: Option<ResourceSchema>,
    /// What to tell of each object, if the API server would refuse the schema or we cannot check all of it.
    pub(super) fault: Option<Problem<RuleId>>,
}

impl CustomVersion {
    /// `None` if the entry has no name.
    pub(super) fn new(entry: Value, scope: Scope) -> Option<Self> {
        let name = entry["name"].as_str().filter(|name| !name.is_empty())?.to_owned();
        Some(Self { name, entry, scope, compiled: OnceLock::new() })
    }

    pub(super) fn is_served(&self) -> bool {
        self.entry["served"] == true
    }

    pub(super) fn has_status_subresource(&self) -> bool {
        self.entry["subresources"]["status"].is_object()
    }

    /// The warning for a deprecated version, with the CRD's own words if it has some.
    pub(super) fn deprecation(&self) -> Option<String> {
        (self.entry["deprecated"] == true).then(|| match self.entry["deprecationWarning"].as_str() {
            Some(words) => format!("is deprecated: {words}"),
            None => "is deprecated; move to a newer version".to_owned(),
        })
    }

    pub(super) fn compiled(&self) -> &Compiled {
        self.compiled.get_or_init(|| self.compile())
    }

    fn compile(&self) -> Compiled {
        let written = &self.entry["schema"]["openAPIV3Schema"];
        let unreadable = |why: String| Compiled { resource: None, fault: Some(crd_fault(Severity::Error, &why)) };
        if !written.is_object() {
            return unreadable("schema.openAPIV3Schema is required".to_owned());
        }
        let schema = match Schema::of_crd(written.clone()) {
            Ok(schema) => schema,
            Err(error) => return unreadable(format!("{}: {}", in_crd(&error.path), error.message)),
        };
        if let Some(fault) = summarize(&crd_schema_problems(&schema)) {
            return Compiled { resource: None, fault: Some(fault) };
        }

        let schema = schema.into_resource();
        let mut of_rules = cel::resource_definition_problems(&schema);
        // A cluster that has the CRD already keeps its rules, whatever their estimated cost is now.
        for problem in of_rules.iter_mut().filter(|problem| problem.kind == SchemaFault::CelCost) {
            problem.severity = Severity::Warning;
        }
        let scale = Scale::of_crd(&self.entry["subresources"]["scale"]);
        Compiled {
            resource: Some(ResourceSchema::new(schema.into(), Origin::Crd, self.scope, scale)),
            fault: summarize(&of_rules),
        }
    }
}

/// The gravest problem of a schema, and how many more there are. Every object repeats this, so it is only one finding.
fn summarize(problems: &[Problem<SchemaFault>]) -> Option<Problem<RuleId>> {
    let gravest = problems.iter().find(|problem| problem.is_error()).or(problems.first())?;
    let place = in_crd(&gravest.path);
    let others = if problems.len() > 1 { format!(" (and {} more)", problems.len() - 1) } else { String::new() };
    Some(crd_fault(gravest.severity, &format!("{place} {}{others}", gravest.message)))
}

fn in_crd(in_schema: &FieldPath) -> FieldPath {
    path("openAPIV3Schema").join_all(in_schema.segments())
}

fn crd_fault(severity: Severity, why: &str) -> Problem<RuleId> {
    let verdict = if severity == Severity::Error { "would refuse" } else { "may refuse" };
    let message = format!("the API server {verdict} the CRD's schema for this version: {why}");
    Problem { severity, ..Problem::error(rules::CRD_INVALID, path("apiVersion"), message) }
}
