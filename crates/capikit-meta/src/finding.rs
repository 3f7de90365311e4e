//! The result of validation: one error or warning, with its rule and the path of its field.

use std::fmt;

use serde::Serialize;
use serde_json::Value;

use crate::path::FieldPath;

/// One thing that is wrong with an object.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// Whether the object would be refused.
    pub severity: Severity,
    /// The stable id of the rule, like `machine/version-format`.
    pub rule: String,
    /// The place, as the user wrote it. JSON calls it `field`, as the causes of a Kubernetes `Status` do.
    #[serde(rename = "field")]
    pub path: FieldPath,
    /// What stands there, if that is a single value and cannot be a secret.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<Value>,
    /// What is wrong, and how to mend it.
    pub message: String,
    /// Whether this warning says that a check could not be made, so that the object may yet be refused.
    #[serde(skip)]
    pub is_unchecked: bool,
}

/// How much a [`Finding`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// The object would be accepted, and may hurt later.
    Warning,
    /// The object would be refused.
    Error,
}

impl Finding {
    /// A finding without a value.
    pub fn new(severity: Severity, rule: impl Into<String>, path: FieldPath, message: impl Into<String>) -> Self {
        Self { severity, rule: rule.into(), path, value: None, message: message.into(), is_unchecked: false }
    }

    /// A warning that a check could not be made.
    pub fn unchecked(rule: impl Into<String>, path: FieldPath, message: impl Into<String>) -> Self {
        Self { is_unchecked: true, ..Self::new(Severity::Warning, rule, path, message) }
    }

    /// Whether it would have the object refused.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}[{}]: {}{}", self.severity, self.rule, self.path.as_prefix(), self.message)
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}
