//! Names a field of a CRD by its version and its path.

use std::fmt;

use capikit_meta::FieldPath;
use serde::Serialize;

/// A field of one version. It displays as `v1 spec.files[*].path`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Place {
    /// The name of the version.
    pub version: String,
    /// The path in an object, where the key `*` stands for the items of a list or a map.
    pub path: FieldPath,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.version, self.path)
    }
}
