//! Checks the patches that are written into a kustomization.

use capikit_meta::Finding;

use crate::{
    kustomization::{inline_patch, patches},
    manifest::Object,
};

/// The findings that `check` gives for each inline patch. They stand at the patch, and name its field in their message.
pub(super) fn check_inline(
    kustomization: Object<'_>,
    check: impl Fn(Object<'_>) -> Option<Vec<Finding>>,
) -> Vec<Finding> {
    let mut all = Vec::new();
    for (path, entry) in patches(kustomization.node) {
        let Some(inline) = inline_patch(entry) else { continue };
        for mut finding in inline.objects().filter_map(&check).flatten() {
            finding.message = format!("{}: {}", finding.path, finding.message);
            finding.path = path.clone();
            // A value would make the excerpt show the patch's whole text.
            finding.value = None;
            all.push(finding);
        }
    }
    all
}
