//! Prints findings, as text for people and as JSON for programs, and counts them for the line that ends a run.

use std::{collections::BTreeSet, fmt};

use anstyle::{AnsiColor, Style};
use capikit_manifest::{Excerpt, Object};
use capikit_meta::Finding;
use serde_json::json;

use crate::{
    io::{Input, escaped, json_line},
    validate::ValidatedFile,
};

const BOLD: Style = Style::new().bold();
const MARGIN: Style = AnsiColor::Blue.on_default().bold();

/// Every finding of every file in one form.
pub(crate) fn each(files: &[ValidatedFile<'_>], form: fn(&Input, Object<'_>, &Finding) -> String) -> String {
    let verdicts = files.iter().flat_map(|(input, _, verdicts)| verdicts.iter().map(move |verdict| (input, verdict)));
    verdicts
        .flat_map(|(input, verdict)| verdict.findings().iter().map(|finding| form(input, verdict.object, finding)))
        .collect()
}

/// A finding as a compiler shows one: the message, the place, and the line of the file with the field underlined.
pub(crate) fn text(input: &Input, object: Object<'_>, finding: &Finding) -> String {
    let Finding { severity, rule, .. } = finding;
    let colour = if finding.is_error() { AnsiColor::Red } else { AnsiColor::Yellow }.on_default().bold();
    let Excerpt { position, before, field, .. } = object.excerpt(finding);
    let subject = if finding.path.segments().is_empty() { String::new() } else { format!("{}: ", finding.path) };
    let [message, place, before, field] =
        [subject + &finding.message, format!("{input}:{position}, in {object}"), before, field]
            .map(|text| escaped(&text));
    let (line, indent, marks) = (position.line, before.chars().count(), "^".repeat(field.chars().count().max(1)));
    let margin = " ".repeat(line.to_string().len());
    format!(
        "{colour}{severity}[{rule}]{colour:#}{BOLD}: {message}{BOLD:#}\n\
         {margin}{MARGIN}-->{MARGIN:#} {place}\n\
         {MARGIN}{line} |{MARGIN:#} {before}{field}\n\
         {margin} {MARGIN}|{MARGIN:#} {:indent$}{colour}{marks}{colour:#}\n\n",
        ""
    )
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
    pub(crate) fn of(files: &[ValidatedFile<'_>], unparsed: usize, skipped_files: usize) -> Self {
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
