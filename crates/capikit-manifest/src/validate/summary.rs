//! The counts that end a run of validation, with the names of what was not checked.

use std::{collections::BTreeSet, fmt};

use capikit_machinery::controls::escaped;

use crate::words::count;

/// What a run has found, and what it has left out. It displays as one line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ValidationSummary {
    /// Errors, of which a file that does not parse is one.
    pub errors: usize,
    /// Warnings, without the allowed ones.
    pub warnings: usize,
    /// Those of the warnings that say that something was not checked.
    pub unchecked: usize,
    /// Those of the warnings that say that a Cluster would be admitted and then stall.
    pub stalls: usize,
    /// Warnings that were left out because their rule is [allowed](crate::Validation::allow).
    pub allowed: usize,
    /// Whole objects that were checked.
    pub objects: usize,
    /// Kustomize patches. Their fields were checked, and what they produce was not.
    pub kustomize_patches: usize,
    /// Objects of kinds that have neither rules nor a CRD.
    pub skipped_objects: usize,
    /// The kinds of those objects.
    pub skipped_kinds: BTreeSet<String>,
    /// What was passed over in directories.
    pub skipped_files: usize,
    /// Whether a CRD would get one of the skipped kinds checked, which it cannot for Kubernetes' own.
    pub(super) lacks_crds: bool,
}

impl fmt::Display for ValidationSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [errors, warnings] = [count(self.errors, "error", "errors"), count(self.warnings, "warning", "warnings")];
        write!(f, "{errors} and {warnings} in {}", count(self.objects, "object", "objects"))?;
        if self.kustomize_patches > 0 {
            write!(f, " and the fields of {}", count(self.kustomize_patches, "kustomize patch", "kustomize patches"))?;
        }
        if self.allowed > 0 {
            write!(f, "; allowed {}", count(self.allowed, "more warning", "more warnings"))?;
        }
        if self.skipped_objects > 0 {
            let kinds = escaped(&Vec::from_iter(self.skipped_kinds.iter().map(String::as_str)).join(", "));
            write!(f, "; skipped {} of other kinds ({kinds})", count(self.skipped_objects, "object", "objects"))?;
        }
        if self.lacks_crds {
            write!(f, ": to check them, pass their CRDs with --crds")?;
        }
        if self.skipped_files > 0 {
            write!(f, "; skipped {}", count(self.skipped_files, "file", "files"))?;
        }
        Ok(())
    }
}
