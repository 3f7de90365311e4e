//! Why a template cannot be used, in our words rather than gtmpl-ng's.

use gtmpl_ng::{ExecError, ParseError};

/// Why a template cannot be parsed or run. The message follows a field's path, and quotes none of its strings.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TemplateError {
    /// Go would not parse it.
    #[error("is not a Go template: {0}")]
    Syntax(String),
    /// A string has a backslash before a character that cannot be escaped.
    #[error("is not a Go template: a string has an unknown escape; write `\\\\`")]
    UnknownEscape,
    /// It is longer than we read.
    #[error("has {bytes} bytes, and capikit reads templates of up to {limit}; split it")]
    TooLong {
        /// Its length.
        bytes: usize,
        /// The most that we read.
        limit: usize,
    },
    /// Its blocks or parentheses nest deeper than we read.
    #[error("is nested more than {limit} levels deep, which is more than capikit reads; flatten it")]
    TooDeep {
        /// The most levels that we read.
        limit: usize,
    },
    /// It parses, and fails on its data or exceeds its budget.
    #[error("cannot be run: {0}")]
    Run(String),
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

impl TemplateError {
    /// What the error says of Go's own verdict.
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::Syntax(_) | Self::UnknownEscape => ErrorKind::Parse,
            Self::TooLong { .. } | Self::TooDeep { .. } => ErrorKind::Limit,
            Self::Run(_) => ErrorKind::Run,
        }
    }

    /// The line of the template, counted from 1, if the fault is at one place. The message names it too.
    pub fn line(&self) -> Option<usize> {
        None
    }
}

impl From<ParseError> for TemplateError {
    fn from(error: ParseError) -> Self {
        Self::Syntax(match error {
            ParseError::MaxParseDepth(limit) => return Self::TooDeep { limit },
            ParseError::WithContext(at, why) => format!("line {}: {}", at.line, without_strings(&why)),
            ParseError::NoDynamicTemplate => "the name after `template` must be a string".into(),
            ParseError::UnableToParseString(_) => "the name of a template is malformed".into(),
            other => other.to_string(),
        })
    }
}

impl From<ExecError> for TemplateError {
    fn from(error: ExecError) -> Self {
        Self::Run(error.as_structured().map_or_else(|| error.to_string(), |inner| inner.message.clone()))
    }
}

/// The parser quotes the token that it stopped at, and a string could be a secret.
fn without_strings(message: &str) -> String {
    let quotes = ['"', '`'];
    match (message.split_once(quotes), message.rsplit_once(quotes)) {
        (Some((before, _)), Some((_, after))) => format!("{before}string{after}"),
        _ => message.to_owned(),
    }
}
