//! Why a template cannot be used, and where in it.

use std::fmt;

pub(super) type Result<T, E = TemplateError> = std::result::Result<T, E>;

/// Why a template cannot be parsed or run.
///
/// The message follows a field's path. It names functions, fields and types, and quotes no string of the template or
/// of the data, since that could be a secret.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TemplateError(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    line: Option<usize>,
    cause: String,
}

/// What a [`TemplateError`] says of Go's own verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// Go would not parse the template.
    Parse,
    /// Go would fail to run it on this data.
    Run,
    /// It exceeds one of our limits, so we cannot tell what Go would do.
    Limit,
    /// It reaches a function that we do not run, so we cannot tell what Go would do.
    NotRun,
}

impl ErrorKind {
    /// An error of this kind, whose line is not known yet.
    pub(super) fn because(self, cause: impl Into<String>) -> TemplateError {
        TemplateError(Box::new(Details { kind: self, line: None, cause: cause.into() }))
    }
}

/// The error for what Go would not parse.
pub(super) fn malformed(cause: impl Into<String>) -> TemplateError {
    ErrorKind::Parse.because(cause)
}

/// The error for what Go would fail to run.
pub(super) fn failure(cause: impl Into<String>) -> TemplateError {
    ErrorKind::Run.because(cause)
}

impl TemplateError {
    /// What the error says of Go's own verdict.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The line of the template, counted from 1, if the fault is at one place. The message names it too.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// Sets the line, unless a more exact one is set.
    pub(super) fn at(mut self, line: usize) -> Self {
        self.0.line.get_or_insert(line);
        self
    }

    /// Names the function that failed. A limit is that of the whole run, and not the fault of the last function.
    pub(super) fn in_function(mut self, name: &str) -> Self {
        if self.0.kind != ErrorKind::Limit {
            self.0.cause = format!("`{name}` {}", self.0.cause);
        }
        self
    }
}

impl fmt::Display for TemplateError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { kind, line, cause } = &*self.0;
        let verdict = match kind {
            ErrorKind::Parse => "is not a Go template",
            ErrorKind::Run => "cannot be run",
            ErrorKind::Limit | ErrorKind::NotRun => "cannot be run by capikit",
        };
        match line {
            Some(line) => write!(f, "{verdict}: line {line}: {cause}"),
            None => write!(f, "{verdict}: {cause}"),
        }
    }
}

impl std::error::Error for TemplateError {}
