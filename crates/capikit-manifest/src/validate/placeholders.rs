//! Validates an object whose placeholders are not all filled in: reports what is wrong whatever their values are, and
//! names each placeholder once.
//!
//! A finding is left out if it is at or inside a field that holds a placeholder, or if the lines that a placeholder
//! stands for could mend it. Any other finding may still come from a comparison with such a field, and rules do not
//! tell what they read. So the object is validated with several [stand-ins](stand_ins), and a finding stays only if it
//! is there each time. That needs no schema and no knowledge of any rule.

mod holes;
mod stand_ins;

use std::collections::HashSet;

use capikit_meta::{FieldPath, Finding, Segment};
use capikit_validate::{Admission, Lookup};
use capikit_yaml::{Node, placeholder};
use serde_json::Value;

use self::{holes::Holes, stand_ins::Trial};
use super::{related::View, rules::Rule};
use crate::{manifest::Object, template::Unfilled};

/// An object, and what it is validated against.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a, 'v> {
    pub(crate) object: Object<'a>,
    pub(crate) old: Option<&'a Value>,
    pub(crate) lookup: &'a View<'a, 'v>,
    /// Whether any manifest of the run has unfilled placeholders, counting those of old and related objects.
    pub(crate) run_has_unfilled: bool,
}

/// Validates an object without the checks that depend on an unfilled placeholder. `admit` takes an object, its old
/// form and a lookup. It is called once if the run has no such placeholders, and otherwise up to a dozen times.
pub(crate) fn admit(
    request: Request<'_, '_>,
    admit: impl Fn(&Value, Option<&Value>, &dyn Lookup) -> Option<Admission>,
) -> Option<Admission> {
    let Request { object, old, lookup, run_has_unfilled } = request;
    let findings_on = |value: &Value, old: Option<&Value>, lookup: &dyn Lookup| {
        admit(value, old, lookup).map(|admission| admission.findings).unwrap_or_default()
    };
    let mut value = object.to_value();
    let mut admission = admit(&value, old, lookup)?;

    if object.manifest.has_unfilled() {
        let (holes, validate) = (Holes::of(object), |value: &Value| findings_on(value, old, lookup));
        if !holes.fields.is_empty() {
            let typed = stand_ins::with_types(&value, &holes, &admission.findings, validate);
            if typed != value {
                admission = admit(&typed, old, lookup)?;
            }
            admission.defaulted.iter_mut().for_each(|defaulted| holes.put_back(&value, defaulted));

            // The findings come from a trial, because a rule may stop at the `$` and miss a fault beside it.
            value = Trial::Low.apply(&typed, &holes, old);
            admission.findings = validate(&value);
            for trial in [Trial::High, Trial::Absent, Trial::Equal] {
                keep_repeated(&mut admission.findings, || validate(&trial.apply(&typed, &holes, old)), |_| "");
            }
        }
        admission.findings.retain(|finding| !holes.cover(&finding.path));
    }

    if run_has_unfilled {
        let findings = &mut admission.findings;
        if let Some(old) = old.and_then(|old| stand_ins::completed_by(old, &value)) {
            keep_repeated(findings, || findings_on(&value, Some(&old), lookup), |_| "");
        }
        // The object is the same in this trial, so a message changes only if it tells of another's placeholder.
        keep_repeated(
            findings,
            || findings_on(&value, old, &lookup.without_placeholders()),
            |finding| &finding.message,
        );
    }

    for finding in &mut admission.findings {
        if object.manifest.has_unfilled() {
            finding.message = finding.message.replace(stand_ins::WORD, "${\u{2026}}");
        }
        explain_bare_name(finding, object);
    }
    Some(admission)
}

/// Leaves out the findings on a patch that depend on an unfilled placeholder. Its fields are checked one by one, so
/// those are the findings at the placeholders.
pub(super) fn without_dependent(patch: Object<'_>, mut findings: Vec<Finding>) -> Vec<Finding> {
    if patch.manifest.has_unfilled() {
        let holes = Holes::of(patch);
        findings.retain(|finding| !holes.cover(&finding.path));
    }
    findings
}

/// Keeps the findings that a trial has too, with the same rule, path and `detail`.
fn keep_repeated(findings: &mut Vec<Finding>, trial: impl FnOnce() -> Vec<Finding>, detail: fn(&Finding) -> &str) {
    if findings.is_empty() {
        return;
    }
    let key = |finding: &Finding| (finding.rule.clone(), finding.path.clone(), detail(finding).to_owned());
    let repeated: HashSet<_> = trial().iter().map(key).collect();
    findings.retain(|finding| repeated.contains(&key(finding)));
}

/// Adds advice to an error about a value with a `$NAME`. The name is not shown, because it may be part of a password.
fn explain_bare_name(finding: &mut Finding, object: Object<'_>) {
    let value = object.node.find(finding.path.segments()).and_then(Node::as_str);
    if finding.is_error()
        && value.is_some_and(|value| !value.contains(char::is_whitespace) && placeholder::is_bare_in(value))
    {
        finding.message.push_str("; clusterctl does not fill in $NAME without braces, so write ${NAME}");
    }
}

/// The placeholders that a run has warned of so far.
#[derive(Default)]
pub(crate) struct Warnings<'a> {
    named: HashSet<&'a str>,
}

impl<'a> Warnings<'a> {
    /// A warning for each unfilled placeholder that an object is the first to use, and one if a placeholder stands for
    /// whole lines of it. Call this for the objects of a run in their order.
    pub(crate) fn on(&mut self, object: Object<'a>) -> Vec<Finding> {
        let (unfilled, text) = (object.manifest.unfilled(), object.manifest.text());
        let mut warnings = Vec::new();
        // The document's first such line may be between the items of a `List`, so each of them is warned of it.
        let lines = object.document.placeholder_lines.first().into_iter().chain(holes::placeholder_lines(object));
        for (index, line) in lines.enumerate() {
            let new_names = unfilled.find(line.of(text)).filter(|(_, name)| self.named.insert(name)).count();
            if index == 0 || new_names > 0 {
                let (name, line) = (placeholder::label(line.of(text)), object.manifest.position(line.start()).line);
                let message = format!("{name} in line {line} stands for lines that are not checked; fill it in first");
                warnings.push(Rule::Placeholder.unchecked(FieldPath::default(), message));
            }
        }
        if object.manifest.has_unfilled() {
            self.visit(object.node, &mut Vec::new(), unfilled, &mut warnings);
        }
        warnings
    }

    fn visit(&mut self, node: &'a Node, path: &mut Vec<Segment>, unfilled: &Unfilled, warnings: &mut Vec<Finding>) {
        // A placeholder in a key is reported at the map, because a path would show its default.
        let keys = node.entries().iter().map(|entry| entry.key.as_str());
        for (_, name) in keys.chain(node.as_str()).flat_map(|text| unfilled.find(text)) {
            if self.named.insert(name) {
                let message = format!(
                    "${{{name}}} has no value, so the checks that depend on it are skipped; \
                     give it one with --set, --env-file or --env"
                );
                warnings.push(Rule::Placeholder.unchecked(path.iter().collect(), message));
            }
        }
        for (step, child) in node.children_with_segments() {
            path.push(step);
            self.visit(child, path, unfilled, warnings);
            path.pop();
        }
    }
}
