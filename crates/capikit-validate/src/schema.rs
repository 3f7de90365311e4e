//! The schema stage: what the API server itself checks, which is the CRD's schema and the object's metadata.
//!
//! [`ResourceSchema`] does that for any kind. [`SchemaStage`] wraps it for our own kinds, and adds the advice that
//! needs to know a kind's other versions.

mod embedded;
#[cfg(test)]
mod garde_agrees;
mod metadata;
mod patch;
pub(crate) mod resource;
pub(crate) mod rules;
pub(crate) mod scale;
pub(crate) mod suggest;

use std::collections::HashSet;

use capikit_codec::ext::DefinitionExt;
use capikit_meta::{FieldPath, Finding, kind::Definition};
use capikit_openapi::Problem;
use capikit_scheme::{KindInfo, Scheme, VersionInfo};
use serde_json::Value;

use self::{
    resource::{Origin, ResourceSchema, Scope},
    scale::Scale,
};
use crate::{check::path, rule_id::RuleId};

/// The schema of one version of one of our kinds, ready to check objects.
pub(crate) struct SchemaStage {
    definition: Definition,
    resource: ResourceSchema,
}

impl SchemaStage {
    pub(crate) fn new(version: &VersionInfo) -> Self {
        let definition = *version.definition();
        let scope = if definition.namespaced { Scope::Namespaced } else { Scope::Cluster };
        let scale =
            Scale { counts: Vec::from_iter(definition.is_scalable().then(|| path("spec.replicas"))), selector: None };
        Self {
            definition,
            resource: ResourceSchema::new(version.shared_structure().clone(), Origin::OwnKind, scope, scale),
        }
    }

    /// The object as the server decodes it: without nulls and status, and with the schema's own defaults.
    pub(crate) fn decode(&self, mut object: Value) -> Value {
        object.as_object_mut().map(|root| root.remove("status"));
        self.resource.decode(object)
    }

    /// Checks an object as it was `written`, and as it is after decoding and defaulting. `old` is the stored one.
    pub(crate) fn check(
        &self,
        scheme: &Scheme,
        info: &KindInfo,
        written: &Value,
        object: &Value,
        old: Option<Value>,
    ) -> Vec<Problem<RuleId>> {
        let old = old.map(|old| self.resource.pruned(self.decode(old)));
        let mut problems = self.resource.check(object, old.as_ref());
        problems
            .extend(self.resource.unknown_fields(written, |field| self.unknown_field(scheme, info, written, field)));
        self.with_advice(problems, info, object)
    }

    /// Checks the fields of a strategic-merge patch.
    pub(crate) fn check_patch(&self, scheme: &Scheme, info: &KindInfo, patch: &Value) -> Vec<Problem<RuleId>> {
        let problems = self.resource.check_patch(patch, |field| self.unknown_field(scheme, info, patch, field));
        self.with_advice(problems, info, patch)
    }

    fn unknown_field(&self, scheme: &Scheme, info: &KindInfo, written: &Value, field: &FieldPath) -> String {
        suggest::unknown_field_message(scheme, info, &self.definition, self.resource.schema(), written, field)
    }

    /// Adds what we know about our own CRDs beyond their schemas: better messages, and which versions are gone.
    fn with_advice(&self, mut problems: Vec<Problem<RuleId>>, info: &KindInfo, object: &Value) -> Vec<Problem<RuleId>> {
        for Problem { kind: rule, path, message, .. } in &mut problems {
            if *rule == rules::SCHEMA_TYPE
                && self.definition == *info.hub()
                && let Some(advice) = suggest::older_type(info, object, path)
            {
                *message = format!("{message}; {advice}");
            } else if *rule == rules::SCHEMA_PATTERN
                && let Some(in_words) = suggest::pattern_in_words(self.resource.schema(), path)
            {
                *message = in_words;
            }
        }
        if self.definition.version().starts_with("v1alpha") && self.definition.version() != "v1alpha1" {
            let message = "Cluster API has not served this version since v1.13; run `capikit convert`";
            problems.push(Problem::warning(rules::API_VERSION, path("apiVersion"), message));
        }
        problems
    }
}

/// Puts back the status, which a request cannot set and which defaulting therefore leaves as it is.
pub(crate) fn restore_status(mut object: Value, written: &Value) -> Value {
    if let Some(status) = written.get("status") {
        object["status"] = status.clone();
    }
    object
}

/// Drops each error of a later stage that only repeats one of the schema stage: it is at the same place, or inside a
/// block that is missing or has the wrong type.
pub(crate) fn drop_explained(later: &mut Vec<Finding>, problems: &[Problem<RuleId>]) {
    let errors = || problems.iter().filter(|problem| problem.is_error());
    let places: HashSet<_> = errors().map(|problem| problem.path.segments()).collect();
    let blocks = errors().filter(|problem| [rules::SCHEMA_TYPE, rules::SCHEMA_REQUIRED].contains(&problem.kind));
    let blocks: HashSet<_> = blocks.map(|problem| problem.path.segments()).collect();
    later.retain(|finding| {
        let steps = finding.path.segments();
        let is_inside_block = (0..steps.len()).any(|depth| blocks.contains(&steps[..depth]));
        !(finding.is_error() && (places.contains(steps) || is_inside_block))
    });
}
