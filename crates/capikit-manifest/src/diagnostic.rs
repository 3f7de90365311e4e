//! One form for all that capikit has to say, and the ways to print it.

mod github;
mod sarif;
mod text;

use std::fmt;

use capikit_machinery::{
    controls::{escaped, json_line},
    redact::ELLIPSIS,
};
use capikit_meta::{
    FieldPath, Finding, Severity,
    convert::{Loss, Warning},
};
use serde_json::{Value, json};

use crate::{
    excerpt::Excerpt,
    files::Input,
    manifest::Object,
    note::{Note, NoteKind},
    position::Position,
};

/// A finding, a note or a loss, with as much as is known of its place. It displays as one line.
///
/// ```
/// use capikit::manifest::{Diagnostic, DiagnosticFormat};
/// use capikit::{convert::Spoke, v1beta1};
///
/// let machine: v1beta1::Machine = capikit::from_json(r#"{"spec": {"nodeDrainTimeout": "1.5s"}}"#)?;
/// let losses = machine.into_hub()?.report.losses;
/// let diagnostics = Vec::from_iter(losses.iter().map(Diagnostic::from));
///
/// assert!(DiagnosticFormat::Text.render(&diagnostics).starts_with("lost: spec.nodeDrainTimeout: "));
/// assert!(DiagnosticFormat::Github.render(&diagnostics).starts_with("::warning "));
/// # Ok::<(), capikit::convert::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// How much it matters.
    pub level: NoteKind,
    /// The id of the rule, for a finding.
    pub rule: Option<String>,
    /// The field; empty if it is about a whole object or file.
    pub path: FieldPath,
    /// What stands there, if that cannot be a secret.
    pub value: Option<Value>,
    /// What is the matter with the field.
    pub message: String,
    /// The file.
    pub file: Option<Input>,
    /// The place in the file.
    pub position: Option<Position>,
    subject: Option<Subject>,
    excerpt: Option<Excerpt>,
}

/// The object that a diagnostic is about.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Subject {
    /// Its kind and name, for people.
    label: String,
    kind: Option<String>,
    namespace: Option<String>,
    name: Option<String>,
}

/// A way to print [`Diagnostic`]s. In each, text from the input stays text: it cannot steer a terminal or a CI job.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DiagnosticFormat {
    /// As a compiler prints them: the message, the place, and the line of the file with the field underlined.
    Text,
    /// The same, with a terminal's colours.
    ColouredText,
    /// One JSON object on each line, with `severity`, `rule`, `field`, `value`, `message` and the place.
    Json,
    /// One log in SARIF 2.1.0, which code scanning services take.
    Sarif,
    /// The workflow commands with which GitHub Actions annotates lines.
    Github,
}

impl DiagnosticFormat {
    /// The diagnostics in this format.
    #[must_use]
    pub fn render<'a>(self, diagnostics: impl IntoIterator<Item = &'a Diagnostic>) -> String {
        let diagnostics = diagnostics.into_iter();
        match self {
            Self::Text => diagnostics.map(|diagnostic| text::render(diagnostic, false)).collect(),
            Self::ColouredText => diagnostics.map(|diagnostic| text::render(diagnostic, true)).collect(),
            Self::Json => diagnostics.map(|diagnostic| json_line(diagnostic.to_json())).collect(),
            Self::Sarif => json_line(sarif::log(diagnostics)),
            Self::Github => diagnostics.map(github::command).collect(),
        }
    }
}

impl Diagnostic {
    fn new(level: NoteKind, path: &FieldPath, message: &str) -> Self {
        let (path, message) = (path.clone(), message.to_owned());
        Self { level, rule: None, path, value: None, message, file: None, position: None, subject: None, excerpt: None }
    }

    /// Says which file it is about.
    #[must_use]
    pub fn in_file(self, file: Input) -> Self {
        Self { file: Some(file), ..self }
    }

    /// A finding on a file, and not on one of its objects.
    pub(crate) fn of_file(finding: &Finding, file: Input, position: Option<Position>) -> Self {
        Self { position, ..Self::from(finding).in_file(file) }
    }

    /// Moves it to an exact place. The excerpt goes, unless it starts there and shows more than `…`.
    pub(crate) fn at(self, position: Position) -> Self {
        let excerpt = self.excerpt.filter(|excerpt| excerpt.position == position && excerpt.field != ELLIPSIS);
        Self { position: Some(position), excerpt, ..self }
    }

    /// Programs know only errors and warnings.
    fn severity(&self) -> Severity {
        if self.level == NoteKind::Error { Severity::Error } else { Severity::Warning }
    }

    /// The level and the rule, such as `error[machine/version-format]`.
    fn title(&self) -> String {
        self.rule.as_ref().map_or_else(|| self.level.word().into(), |rule| format!("{}[{rule}]", self.level.word()))
    }

    /// The field and the message.
    fn sentence(&self) -> String {
        self.path.as_prefix() + &self.message
    }

    /// The object, the field and the message, for a format that has its own way to give the place.
    fn sentence_with_subject(&self) -> String {
        let subject = self.subject.as_ref().map(|subject| format!("{}: ", subject.label));
        escaped(&(subject.unwrap_or_default() + &self.sentence()))
    }

    /// `file:line:column`, or as much of it as is known.
    fn place(&self) -> Option<String> {
        match (&self.file, self.position) {
            (Some(file), Some(position)) => Some(format!("{file}:{position}")),
            (Some(file), None) => Some(file.to_string()),
            (None, position) => position.map(|position| position.to_string()),
        }
    }

    fn to_json(&self) -> Value {
        let subject = self.subject.as_ref();
        let mut line = json!({
            "severity": self.severity(),
            "rule": self.rule.as_deref().unwrap_or(self.level.word()),
            "field": self.path,
            "message": self.message,
            "file": self.file.as_ref().map(Input::to_string),
            "line": self.position.map(|position| position.line),
            "column": self.position.map(|position| position.column),
            "kind": subject.map(|subject| &subject.kind),
            "namespace": subject.map(|subject| &subject.namespace),
            "name": subject.map(|subject| &subject.name),
        });
        if let Some(value) = &self.value {
            line["value"] = value.clone();
        }
        line
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let subject = self.subject.as_ref().map(|subject| subject.label.clone());
        let parts = [self.place(), subject, Some(self.title()), Some(self.sentence())];
        f.write_str(&escaped(&Vec::from_iter(parts.into_iter().flatten()).join(": ")))
    }
}

impl Object<'_> {
    /// A finding on this object, with its file, its position and its line.
    pub fn diagnostic(&self, finding: &Finding) -> Diagnostic {
        let [kind, namespace, name] = [self.kind(), self.namespace(), self.name()].map(|text| text.map(Into::into));
        Diagnostic {
            subject: Some(Subject { label: self.to_string(), kind, namespace, name }),
            excerpt: Some(self.excerpt(finding)),
            ..Diagnostic::of_file(finding, Input::of(self.manifest), Some(self.position(&finding.path)))
        }
    }

    /// Where the object starts, as `file:line`, for a message about another object.
    pub(crate) fn place(&self) -> String {
        format!("{}:{}", Input::of(self.manifest), self.position(&FieldPath::default()).line)
    }
}

impl From<&Finding> for Diagnostic {
    fn from(finding: &Finding) -> Self {
        let level = if finding.is_error() { NoteKind::Error } else { NoteKind::Warning };
        let (rule, value) = (Some(finding.rule.clone()), finding.value.clone());
        Self { rule, value, ..Self::new(level, &finding.path, &finding.message) }
    }
}

impl From<&Loss> for Diagnostic {
    fn from(loss: &Loss) -> Self {
        Self { value: loss.value.clone(), ..Self::new(NoteKind::Loss, &loss.path, &loss.reason) }
    }
}

impl From<&Warning> for Diagnostic {
    fn from(warning: &Warning) -> Self {
        Self::new(NoteKind::Warning, &warning.path, &warning.message)
    }
}

impl From<&Note> for Diagnostic {
    fn from(note: &Note) -> Self {
        // The message of a note starts with its field, which a diagnostic prints by itself.
        let after_field = note.message.strip_prefix(&note.path.to_string()).filter(|rest| rest.starts_with([':', ' ']));
        let message = after_field.map_or(&*note.message, |rest| rest.trim_start_matches([':', ' ', '=']));
        Self {
            position: Some(note.position),
            subject: Some(Subject { label: note.object.clone(), ..Subject::default() }),
            ..Self::new(note.kind, &note.path, message)
        }
    }
}
