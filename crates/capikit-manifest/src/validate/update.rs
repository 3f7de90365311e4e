//! Validates an update whose stored object may come from a repository, and so lack what a cluster has filled in.

use std::collections::HashSet;

use capikit_meta::Finding;
use capikit_validate::Admission;
use serde_json::Value;

/// What a cluster makes of an object and, for an update, the stored one. `None` for a kind without rules.
pub(super) type Admit<'a> = &'a dyn Fn(&Value, Option<&Value>) -> Option<Admission>;

/// The admission of an update, without the errors that come only from how the stored object is written down.
pub(super) fn admit(admit: Admit<'_>, object: &Value, stored: &Value) -> Option<Admission> {
    let mut admission = admit(object, Some(stored))?;
    if admission.is_allowed() {
        return Some(admission);
    }
    let second_opinion = if is_unchanged(object, stored) {
        // Applying it again changes nothing, so only the object's own faults count.
        admit(object, None)
    } else if stored["metadata"]["uid"].is_null() && stored["status"].is_null() {
        // A cluster would have stored it with its defaults.
        let defaulted = admit(stored, None)?.defaulted.filter(|defaulted| defaulted != stored);
        defaulted.and_then(|defaulted| admit(object, Some(&defaulted)))
    } else {
        None
    };
    if let Some(second) = second_opinion {
        // Another rule may report the same fault, because a schema is more lenient on an update.
        let (errors, warnings): (Vec<_>, Vec<_>) = second.findings.into_iter().partition(Finding::is_error);
        let confirmed: HashSet<_> = errors.into_iter().map(|error| error.path).collect();
        let is_refuted = |finding: &mut Finding| finding.is_error() && !confirmed.contains(&finding.path);
        let refuted: HashSet<_> = admission.findings.extract_if(.., is_refuted).map(|error| error.rule).collect();
        admission.findings.extend(warnings.into_iter().filter(|warning| refuted.contains(&warning.rule)));
        admission.defaulted = admission.defaulted.or(second.defaulted);
    }
    Some(admission)
}

/// Whether two objects are equal, apart from a namespace that only one of them may have.
fn is_unchanged(object: &Value, stored: &Value) -> bool {
    let [object, stored] = [object, stored].map(|value| {
        let mut value = value.clone();
        value.get_mut("metadata").and_then(Value::as_object_mut).map(|metadata| metadata.remove("namespace"));
        value
    });
    object == stored
}
