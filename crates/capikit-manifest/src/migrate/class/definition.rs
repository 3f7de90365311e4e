//! One entry of a ClusterClass's `spec.patches[].definitions`: a selector, and the JSON patches for what it selects.

use capikit_meta::FieldPath;

use crate::migrate::converter::Converter;

/// A definition whose selector names a version other than the target.
#[derive(Clone)]
pub(super) struct PatchDefinition<'a> {
    /// Where the definition is in the class.
    pub(super) path: FieldPath,
    /// The index of its patch in `spec.patches`.
    pub(super) patch: usize,
    /// The patch's `enabledIf`.
    pub(super) enabled_if: Option<&'a str>,
    /// Converts from the version that the selector names.
    pub(super) converter: Converter<'a>,
}

impl PatchDefinition<'_> {
    /// The path of the definition's list of JSON patches.
    pub(super) fn operations_path(&self) -> FieldPath {
        self.path.join("jsonPatches")
    }
}
