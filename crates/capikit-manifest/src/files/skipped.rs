//! The files and directories that a search passes over, and why.

use std::fmt;

use super::input::Input;

/// Something in a directory that was passed over. It displays as one line that starts with the path.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Skipped {
    /// The file or the directory.
    pub input: Input,
    /// Why it was passed over.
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
