//! The record of what each patch did for one Cluster.

use std::fmt;

use capikit_meta::FieldPath;
use serde_json::Value;

use crate::{diff::Difference, origin::Origin, role::Role};

/// What became of one patch of the class.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PatchReport {
    /// The name of the patch.
    pub name: String,
    /// The patch in its class.
    pub origin: Origin,
    /// Whether it ran.
    pub outcome: PatchOutcome,
    /// The templates that it ran on.
    pub templates: Vec<TemplateChange>,
}

/// Whether a patch ran, or why not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PatchOutcome {
    /// It ran on at least one template.
    Applied,
    /// Its `enabledIf` did not give `true`.
    Disabled,
    /// None of its selectors matches a template that this Cluster uses, or its extension returned no patch.
    NothingSelected,
    /// It is external, and the renderer was not given its extension.
    ExtensionMissing,
    /// One of its values cannot be computed offline, as with a Go template that makes a key or passes a limit.
    Unsupported,
    /// One of its operations failed. A problem says why.
    Failed,
}

/// The outcome as words that follow the name of the patch.
impl fmt::Display for PatchOutcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Applied => "ran",
            Self::Disabled => "skipped: its enabledIf is not true",
            Self::NothingSelected => "skipped: it selects no template of this Cluster",
            Self::ExtensionMissing => "skipped: an external patch cannot run offline",
            Self::Unsupported => "skipped: one of its values cannot be computed offline",
            Self::Failed => "failed",
        })
    }
}

/// What one patch did to one template.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TemplateChange {
    /// The object that is made from the template.
    pub role: Role,
    /// The kind of the template.
    pub kind: String,
    /// The name of the template.
    pub name: String,
    /// The fields that differ afterwards. Empty if the patch wrote what was there already.
    pub fields: Vec<FieldChange>,
}

/// One field of a template that a patch changed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FieldChange {
    /// The field, in the template.
    pub path: FieldPath,
    /// What happened to it.
    pub difference: Difference,
    /// Its value before, if that is a single value and known to be no secret.
    pub before: Option<Value>,
    /// Its value afterwards, under the same condition.
    pub after: Option<Value>,
}
