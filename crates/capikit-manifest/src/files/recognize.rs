//! Tells manifests from the other files of a repository, first by path and then by content.

use std::path::Path;

use super::{helm, input::Input, skipped::SkipReason};
use crate::{
    kustomization::is_kustomization_file,
    manifest::{Manifest, Object},
    syntax_error::SyntaxError,
};

const EXTENSIONS: [&str; 3] = ["yaml", "yml", "json"];

/// The reason to skip a file without reading it, if there is one. `real` is its path without symbolic links.
pub(super) fn skip_reason_by_path(path: &Path, real: &Path) -> Option<SkipReason> {
    let holds_templates =
        |directory: &Path| directory.ends_with("templates") && directory.with_file_name("Chart.yaml").is_file();
    let extension = path.extension().unwrap_or_default();
    if real.ancestors().any(holds_templates) {
        Some(SkipReason::HelmTemplate)
    } else if is_kustomization_file(path) || EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)) {
        None
    } else {
        Some(SkipReason::OtherExtension)
    }
}

/// The reason to skip a file that was read, if there is one. A file that is plainly a manifest is never skipped,
/// however broken it is.
pub(super) fn skip_reason_by_content(
    input: &Input,
    bytes: &[u8],
    parsed: &Result<Manifest, SyntaxError>,
) -> Option<SkipReason> {
    let is_manifest = match parsed {
        Ok(manifest) => manifest.objects().any(is_object),
        Err(error) => {
            let text = helm::ascii_only(bytes);
            if helm::is_template(&text, error) {
                return Some(SkipReason::HelmTemplate);
            }
            text.contains("apiVersion")
        }
    };
    let is_input = is_manifest || matches!(input, Input::Path(path) if is_kustomization_file(path));
    (!is_input).then_some(SkipReason::NoManifest)
}

/// Whether a document is meant to be a Kubernetes object.
fn is_object(object: Object<'_>) -> bool {
    // An object with only one of `apiVersion` and `kind` is a mistake to report. But a Chart.yaml has `apiVersion: v2`,
    // and Helm values may have a `kind`.
    match (object.api_version(), object.kind()) {
        (Some(api_version), kind) => kind.is_some() || api_version.contains('/'),
        (None, kind) => kind.and(object.name()).is_some(),
    }
}
