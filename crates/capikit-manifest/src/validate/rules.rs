//! The rules on files and on the objects of a run among each other, which no cluster has.

use capikit_meta::{FieldPath, Finding, Severity};
use capikit_validate::{RuleInfo, Stage};

/// Declares each rule with its name, under the doc comment that docs/rules.md shows.
macro_rules! rules {
    ($($(#[doc = $summary:literal])+ $rule:ident = $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Rule {
            $($(#[doc = $summary])+ $rule,)*
        }

        impl Rule {
            pub(crate) fn id(self) -> &'static str {
                match self {
                    $(Self::$rule => concat!("manifest/", $name),)*
                }
            }

            /// The description of each.
            pub(crate) fn all() -> Vec<RuleInfo> {
                vec![$(RuleInfo::new(Self::$rule.id(), Stage::Files, concat!($($summary),+).trim())),*]
            }
        }
    };
}

rules! {
    /// The file is YAML or JSON, has no key twice in one map, and is within the [limits](limits.md).
    Syntax = "syntax",
    /// kubectl can read the file's YAML.
    YamlRefused = "yaml-refused",
    /// Warns of YAML that kubectl reads differently from how it is written, such as the key `1.30`.
    YamlMisread = "yaml-misread",
    /// Warns once of each [placeholder](placeholders.md) without a value. The checks that depend on it are skipped.
    Placeholder = "placeholder",
    /// Warns of an object that its file has defined before.
    Duplicate = "duplicate",
    /// Warns of a reference to an object that is missing although others of its kind are there. Secrets are exempt.
    DanglingReference = "dangling-reference",
    /// Warns if a related object, or the stored one, has two different definitions that are equally near.
    Ambiguous = "ambiguous",
    /// Warns of a class's JSON patch whose `path` does not exist at its selector's version. `--strict` fails on it.
    PatchUnknownPath = "patch-unknown-path",
    /// Warns of a Go template in a class that reads a builtin variable which is gone. `--strict` fails on it.
    PatchGoneBuiltin = "patch-gone-builtin",
    /// Warns of an object in `--old` that no input replaces.
    OldUnmatched = "old-unmatched",
    /// With `--strict`, no file that mentions `apiVersion` is skipped.
    SkippedFile = "skipped-file",
    /// With `--strict`, each input has an object.
    NoObjects = "no-objects",
    /// With `--strict`, each kind has rules or a CRD. The id starts with the kind, as in `secret/unchecked`.
    Unchecked = "unchecked",
}

impl Rule {
    pub(crate) fn error(self, path: FieldPath, message: impl Into<String>) -> Finding {
        Finding::new(Severity::Error, self.id(), path, message)
    }

    pub(crate) fn warning(self, path: FieldPath, message: impl Into<String>) -> Finding {
        Finding::new(Severity::Warning, self.id(), path, message)
    }

    /// A warning that something was not checked.
    pub(crate) fn unchecked(self, path: FieldPath, message: impl Into<String>) -> Finding {
        Finding::unchecked(self.id(), path, message)
    }

    /// The id for an object of a kind.
    pub(crate) fn id_for(self, kind: &str) -> String {
        format!("{}/{}", kind.to_lowercase(), name_in(self.id()))
    }
}

/// The second half of an id, or all of a text that has no kind before it.
pub(crate) fn name_in(id: &str) -> &str {
    id.rsplit_once('/').map_or(id, |(_, name)| name)
}
