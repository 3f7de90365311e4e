//! Checks that a label selector is well-formed, and re-exports the functions that match one against labels.

pub(crate) use capikit_machinery::selector::{is_empty, matches, problems};
use capikit_meta::{FieldPath, Kind};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::LabelSelector;

use crate::check::Check;

/// Checks that a selector, which is at `at`, is well-formed. Says whether it is.
pub(crate) fn check<K: Kind>(selector: &LabelSelector, at: &FieldPath, check: &mut Check<'_, K>) -> bool {
    let found = problems(selector, at);
    let is_valid = found.is_empty();
    found.into_iter().for_each(|(field, why)| check.error(field, why));
    is_valid
}
