//! The counts that are printed at the end of a conversion.

use std::fmt;

use crate::{migrate::conversion::Proofs, words::count};

/// The counts of a conversion of [`Files`](super::Files). It displays as one line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The files that were taken for manifests, broken ones included.
    pub files: usize,
    /// The files whose text changes.
    pub changed: usize,
    /// What was passed over in directories.
    pub skipped: usize,
    /// The objects that change.
    pub objects: usize,
    /// Errors, of which a broken file that [matters](super::Broken::matters_to) is one.
    pub errors: usize,
    /// Values that the results lack.
    pub losses: usize,
    /// Things to do by hand.
    pub todos: usize,
    /// Results that deserve a look, and the other broken files.
    pub warnings: usize,
    /// JSON patches of ClusterClasses that fit the new version.
    pub patches_translated: usize,
    /// JSON patches that have no safe translation.
    pub patches_left: usize,
    /// What rendering the translated ClusterClasses before and after has shown.
    pub classes: Proofs,
    /// What [building](super::Changes::verify) the kustomizations before and after has shown.
    pub kustomizations: Proofs,
    /// Whether kustomizations load files that change, and were not built.
    pub has_unverified_builds: bool,
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} in {} of {}, {} skipped; {}, {}, {}, {} to do by hand; {} translated, {} left",
            count(self.objects, "object", "objects"),
            self.changed,
            count(self.files, "file", "files"),
            self.skipped,
            count(self.errors, "error", "errors"),
            count(self.losses, "loss", "losses"),
            count(self.warnings, "warning", "warnings"),
            self.todos,
            count(self.patches_translated, "patch", "patches"),
            self.patches_left,
        )?;
        for (subject, proofs) in [("classes", self.classes), ("kustomizations", self.kustomizations)] {
            let Proofs { equal, different, unchecked } = proofs;
            if equal + different + unchecked > 0 {
                write!(f, "; {subject}: {equal} proven equal, {different} different, {unchecked} not checked")?;
            }
        }
        if self.has_unverified_builds {
            f.write_str("; kustomize builds not checked (use --verify on the unconverted files)")?;
        }
        Ok(())
    }
}
