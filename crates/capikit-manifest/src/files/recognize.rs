//! Telling manifests from the other files of a repository.

use std::{fmt, path::Path};

use super::Input;
use crate::{Manifest, Object, SyntaxError};

const EXTENSIONS: [&str; 3] = ["yaml", "yml", "json"];
const KUSTOMIZATIONS: [&str; 3] = ["kustomization.yaml", "kustomization.yml", "Kustomization"];
const HELM_OBJECTS: [&str; 4] = [".Values", ".Release.", ".Chart.", ".Capabilities."];

/// Something in a directory that was passed over. It displays as one line that starts with the path.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Skipped {
    /// What it is.
    pub input: Input,
    /// Why.
    pub reason: SkipReason,
}

/// Why something is [`Skipped`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum SkipReason {
    /// Its name is not that of a YAML or JSON file.
    OtherExtension,
    /// It holds no Kubernetes object.
    NoManifest,
    /// It is among a chart's templates, or `{{ }}` keeps it from parsing.
    HelmTemplate,
    /// It is a symbolic link to a directory.
    LinkToDirectory,
    /// It is a symbolic link to nothing, or to itself.
    DeadLink,
    /// It is a named directory with no file, or only files that Git ignores.
    EmptyDirectory,
}

impl fmt::Display for Skipped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reason = match self.reason {
            SkipReason::OtherExtension => "not named .yaml, .yml or .json",
            SkipReason::NoManifest => "no Kubernetes object in it",
            SkipReason::HelmTemplate => "a Helm template",
            SkipReason::LinkToDirectory => "a link to a directory, which is followed only if you name it",
            SkipReason::DeadLink => "a link that leads nowhere",
            SkipReason::EmptyDirectory => "no file in it, or only files that Git ignores",
        };
        write!(f, "{}: skipped: {reason}", self.input)
    }
}

/// A file that is neither YAML nor JSON. It displays as one line that starts with the place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{input}:{}: error: {}", error.position, error.message)]
#[non_exhaustive]
pub struct Broken {
    /// Which one.
    pub input: Input,
    /// Where and why.
    pub error: SyntaxError,
}

impl Broken {
    pub(super) fn new(input: Input, bytes: &[u8], mut error: SyntaxError) -> Self {
        if is_template(&legible(bytes), &error) {
            error.message.push_str(" (this looks like a Helm template, which must be rendered first)");
        }
        Self { input, error }
    }
}

/// Why a file need not even be read. `real` is its path without links.
pub(super) fn by_path(path: &Path, real: &Path) -> Option<SkipReason> {
    let holds_templates =
        |directory: &Path| directory.ends_with("templates") && directory.with_file_name("Chart.yaml").is_file();
    let extension = path.extension().unwrap_or_default();
    if real.ancestors().any(holds_templates) {
        Some(SkipReason::HelmTemplate)
    } else if is_kustomization(path) || EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)) {
        None
    } else {
        Some(SkipReason::OtherExtension)
    }
}

/// Why a file that was read is no input. One that is plainly a manifest stays input, however broken.
pub(super) fn by_content(input: &Input, bytes: &[u8], parsed: &Result<Manifest, SyntaxError>) -> Option<SkipReason> {
    let is_manifest = match parsed {
        Ok(manifest) => manifest.objects().any(is_object),
        Err(error) => {
            let text = legible(bytes);
            if is_template(&text, error) {
                return Some(SkipReason::HelmTemplate);
            }
            text.contains("apiVersion")
        }
    };
    let is_input = is_manifest || matches!(input, Input::Path(path) if is_kustomization(path));
    (!is_input).then_some(SkipReason::NoManifest)
}

fn is_kustomization(path: &Path) -> bool {
    KUSTOMIZATIONS.iter().any(|name| path.ends_with(name))
}

fn is_object(object: Object<'_>) -> bool {
    // Half a header is a mistake to report, but a Chart.yaml has `apiVersion: v2` and values may have a `kind`.
    match (object.api_version(), object.kind()) {
        (Some(api_version), kind) => kind.is_some() || api_version.contains('/'),
        (None, kind) => kind.and(object.name()).is_some(),
    }
}

/// Whether `{{ }}` is to blame. Manifests have it in strings too, for cloud-init and in the patches of a class.
fn is_template(text: &str, error: &SyntaxError) -> bool {
    let mut lines = text.lines();
    // The parser may notice a line such as `{{ end }}` only at the next one.
    let before = lines.by_ref().take(error.position.line.saturating_sub(1)).filter(|line| !line.trim().is_empty());
    let uses_helm = |action: &str| {
        action.split_once("}}").is_some_and(|(action, _)| HELM_OBJECTS.iter().any(|object| action.contains(object)))
    };
    before.last().is_some_and(|line| line.trim_start().starts_with("{{"))
        || lines.next().is_some_and(|line| line.contains("{{"))
        || text.split("{{").skip(1).any(uses_helm)
}

/// The ASCII of a file in any encoding, even one that does not decode.
fn legible(bytes: &[u8]) -> String {
    bytes.iter().filter(|byte| matches!(byte, 1..=0x7F)).map(|&byte| char::from(byte)).collect()
}
