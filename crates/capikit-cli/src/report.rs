//! Prints findings, as text for people and as JSON for programs, and counts them for the line that ends a run.

use std::{collections::BTreeSet, fmt};

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};
use capikit_manifest::{Excerpt, Object};
use capikit_meta::Finding;
use serde_json::json;

use crate::{
    io::{Input, escaped, json_line},
    validate::Judged,
};

/// Every finding of every file in one form.
pub(crate) fn each(files: &[Judged<'_>], form: fn(&Input, Object<'_>, &Finding) -> String) -> String {
    let verdicts = files.iter().flat_map(|(input, _, verdicts)| verdicts.iter().map(move |verdict| (input, verdict)));
    verdicts
        .flat_map(|(input, verdict)| verdict.findings().iter().map(|finding| form(input, verdict.object, finding)))
        .collect()
}

/// A finding as a compiler shows one: the message, the place, and the line of the file with the field underlined.
pub(crate) fn text(input: &Input, object: Object<'_>, finding: &Finding) -> String {
    let Excerpt { position, before, field, .. } = object.excerpt(finding);
    let [message, place, before, field] =
        [format!("{}: {}", finding.path, finding.message), format!("{input}:{position}, in {object}"), before, field]
            .map(|text| escaped(&text));
    let underlined = AnnotationKind::Primary.span(before.len()..before.len() + field.len());
    let excerpt = Snippet::source(before + &field).line_start(position.line).annotation(underlined);

    // The place is given apart from the excerpt, whose columns are wrong where it leaves out the start of the line.
    let level = if finding.is_error() { Level::ERROR } else { Level::WARNING };
    let report = level.primary_title(message).id(&finding.rule).element(Origin::path(place)).element(excerpt);
    Renderer::styled().render(&[report]) + "\n\n"
}

/// A finding on one line, for standard error beside a result.
pub(crate) fn line(input: &Input, object: Object<'_>, finding: &Finding) -> String {
    escaped(&format!("{input}:{}: {object}: {finding}", object.position(&finding.path))) + "\n"
}

/// A finding as one line of JSON, with its place and its object.
pub(crate) fn json(input: &Input, object: Object<'_>, finding: &Finding) -> String {
    let (mut line, position) = (json!(finding), object.position(&finding.path));
    for (key, value) in [
        ("file", json!(input.to_string())),
        ("line", json!(position.line)),
        ("column", json!(position.column)),
        ("kind", json!(object.kind())),
        ("namespace", json!(object.namespace())),
        ("name", json!(object.name())),
    ] {
        line[key] = value;
    }
    json_line(line)
}

/// The count that ends a run.
pub(crate) struct Tally {
    /// Errors, of which a file that does not parse is one.
    pub(crate) errors: usize,
    pub(crate) warnings: usize,
    pub(crate) unparsed: usize,
    checked: usize,
    skipped_files: usize,
    /// The kind of each object that was skipped.
    skipped: Vec<String>,
}

impl Tally {
    pub(crate) fn of(files: &[Judged<'_>], unparsed: usize, skipped_files: usize) -> Self {
        let verdicts = files.iter().flat_map(|(_, _, verdicts)| verdicts);
        let (checked, skipped): (Vec<_>, Vec<_>) = verdicts.partition(|verdict| verdict.admission.is_some());
        let findings = || checked.iter().flat_map(|verdict| verdict.findings());
        let errors = findings().filter(|finding| finding.is_error()).count();
        Self {
            errors: errors + unparsed,
            warnings: findings().count() - errors,
            unparsed,
            checked: checked.len(),
            skipped_files,
            skipped: skipped.iter().map(|verdict| escaped(verdict.object.kind().unwrap_or("no kind"))).collect(),
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = |number: usize, noun: &str| format!("{number} {noun}{}", if number == 1 { "" } else { "s" });
        let [errors, warnings] = [count(self.errors, "error"), count(self.warnings, "warning")];
        write!(f, "{errors} and {warnings} in {}", count(self.checked, "object"))?;
        if !self.skipped.is_empty() {
            let kinds = Vec::from_iter(BTreeSet::from_iter(self.skipped.iter().map(String::as_str)));
            write!(f, "; skipped {} of other kinds ({})", count(self.skipped.len(), "object"), kinds.join(", "))?;
        }
        if self.skipped_files > 0 {
            write!(f, "; skipped {}", count(self.skipped_files, "file"))?;
        }
        Ok(())
    }
}
