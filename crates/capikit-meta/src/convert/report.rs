//! What a conversion returns: the object with a report of losses and warnings, or an error.

use std::fmt;

use serde::Serialize;
use serde_json::Value;

use super::annotation::{self, CONVERSION_DATA};
use crate::{path::FieldPath, read_error::ReadError};

/// A converted object, with the report of its conversion.
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Converted<T> {
    /// The object at the target version.
    pub object: T,
    /// What was lost or guessed on the way.
    pub report: Report,
}

/// What a conversion lost or guessed. Paths are those of the input.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// Values that the result lacks, or has only rounded.
    pub losses: Vec<Loss>,
    /// Places that deserve a look although nothing was lost.
    pub warnings: Vec<Warning>,
}

impl Report {
    /// Whether there is nothing to say.
    pub fn is_empty(&self) -> bool {
        self.losses.is_empty() && self.warnings.is_empty()
    }

    /// Adds the report of a later step.
    pub fn append(&mut self, later: Self) {
        self.losses.extend(later.losses);
        self.warnings.extend(later.warnings);
    }
}

/// A value that has no place in the hub.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Loss {
    /// Where it was.
    pub path: FieldPath,
    /// What it was; `None` if that may be a secret.
    pub value: Option<Value>,
    /// Why it is gone, and what to do instead.
    pub reason: String,
}

impl Loss {
    /// A loss that another step of a conversion found.
    pub fn new(path: FieldPath, value: Option<Value>, reason: impl Into<String>) -> Self {
        Self { path, value, reason: reason.into() }
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.value {
            Some(value) => write!(f, "{} = {value}: {}", self.path, self.reason),
            None => write!(f, "{}: {}", self.path, self.reason),
        }
    }
}

/// A guess that a conversion made, or a consequence that the caller should know of.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Warning {
    /// The field in question.
    pub path: FieldPath,
    /// What to know about it.
    pub message: String,
}

impl Warning {
    /// A warning from another step of a conversion.
    pub fn new(path: FieldPath, message: impl Into<String>) -> Self {
        Self { path, message: message.into() }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.path.as_prefix(), self.message)
    }
}

/// Why an object cannot be converted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A field holds a value that makes no sense.
    #[error(transparent)]
    Invalid(#[from] ReadError),
    /// The conversion-data annotation does not hold an object of this kind.
    #[error("the annotation {CONVERSION_DATA} is malformed ({0}); mend it, or remove it to do without what it saved")]
    MalformedAnnotation(ReadError),
    /// The API server would refuse the result.
    #[error(
        "the annotations would take {bytes} bytes, over the API server's limit of {}; \
         {CONVERSION_DATA} needs {saved} of them for what this version cannot hold",
        annotation::LIMIT
    )]
    #[non_exhaustive]
    AnnotationsTooLarge {
        /// The size of all keys and values.
        bytes: usize,
        /// The size of the conversion data among them.
        saved: usize,
    },
}

impl Error {
    /// The field of the input that is at fault.
    pub fn path(&self) -> FieldPath {
        match self {
            Self::Invalid(error) => error.path.clone(),
            Self::MalformedAnnotation(_) => annotation::path(),
            Self::AnnotationsTooLarge { .. } => FieldPath::from_iter(["metadata", "annotations"]),
        }
    }
}
