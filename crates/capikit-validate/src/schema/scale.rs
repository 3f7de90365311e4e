//! Checks the fields that a kind's scale subresource reads. The API server does so on every write, without ratcheting.

use capikit_meta::FieldPath;
use capikit_openapi::Problem;
use serde_json::Value;

use super::rules;
use crate::rule_id::RuleId;

/// Where the scale subresource finds its values. It is empty for a kind that has none.
pub(crate) struct Scale {
    /// The wanted and the observed number of replicas.
    pub(crate) counts: Vec<FieldPath>,
    pub(crate) selector: Option<FieldPath>,
}

impl Scale {
    /// Reads the `subresources.scale` of a CRD's version, whose paths look like `.spec.replicas`.
    pub(crate) fn of_crd(scale: &Value) -> Self {
        let path = |key: &str| Some(scale[key].as_str()?.strip_prefix('.')?.split('.').collect());
        let counts = ["specReplicasPath", "statusReplicasPath"].into_iter().filter_map(path).collect();
        Self { counts, selector: path("labelSelectorPath") }
    }

    pub(super) fn problems(&self, object: &Value) -> Vec<Problem<RuleId>> {
        let count_problem = |field: &FieldPath| {
            let (rule, message) = match field.find(object)?.as_i64() {
                Some(..0) => (rules::SCHEMA_REPLICAS_NEGATIVE, "cannot be negative"),
                Some(count) if i32::try_from(count).is_ok() => return None,
                _ => (rules::UNDECODABLE, "must be an integer from 0 to 2147483647, as it is a number of replicas"),
            };
            Some(Problem::error(rule, field.clone(), message))
        };
        let mistyped = self.selector.iter().filter(|field| field.find(object).is_some_and(|value| !value.is_string()));
        let message = "must be a string, as it is the selector of the scale subresource";
        let mistyped = mistyped.map(|field| Problem::error(rules::UNDECODABLE, field.clone(), message));
        self.counts.iter().filter_map(count_problem).chain(mistyped).collect()
    }
}
