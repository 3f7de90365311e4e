//! The result of defaulting and validating one object.

use capikit_meta::Finding;
use serde_json::Value;

/// What a cluster would make of a request.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub struct Admission {
    /// The object with its defaults, at its own version. `None` if it is too broken to be defaulted.
    pub defaulted: Option<Value>,
    /// Everything that is wrong with it.
    pub findings: Vec<Finding>,
}

impl Admission {
    /// Whether the cluster would accept it.
    pub fn is_allowed(&self) -> bool {
        !self.findings.iter().any(Finding::is_error)
    }
}
