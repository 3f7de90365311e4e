//! The error for a file that should be a manifest and does not parse, and whether a command can go on without the file.

use std::fmt;

use capikit_scheme::Scheme;

use super::{helm, input::Input, suspects::Suspects};
use crate::syntax_error::SyntaxError;

/// A file that is neither YAML nor JSON. It displays as one line that starts with the place.
///
/// ```
/// use capikit::manifest::files::{Files, Input};
///
/// let directory = tempfile::tempdir()?;
/// std::fs::write(directory.path().join("a.yaml"), "apiVersion: v1\nkind: ConfigMap\ndata: {a: b, a: c}\n")?;
///
/// let files = Files::read(&[Input::Path(directory.path().into())])?;
/// assert!(!files.broken[0].matters_to(&capikit::scheme::Scheme::cluster_api()));
/// assert!(files.broken[0].matters_to_kind("ConfigMap"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{input}:{}: error: {}", error.position, error.message)]
#[non_exhaustive]
pub struct Broken {
    /// The file.
    pub input: Input,
    /// Where reading stopped, and why.
    pub error: SyntaxError,
    /// Whether the file was named as an input, and not found in a directory.
    pub is_named: bool,
    /// Whether the file is among the [manifests](super::Files::manifests) all the same. It is if its only faults are
    /// repeated keys in objects that are not Cluster API's. As for kubectl, the last value of such a key counts.
    pub is_read: bool,
    pub(super) suspects: Suspects,
}

impl Broken {
    /// A file of which nothing is known. The error gets a hint if the file looks like a Helm template.
    pub(crate) fn new(input: Input, is_named: bool, bytes: &[u8], mut error: SyntaxError) -> Self {
        if helm::is_template(&helm::ascii_only(bytes), &error) {
            error.message.push_str(" (this looks like a Helm template, which must be rendered first)");
        }
        Self { input, error, is_named, is_read: false, suspects: Suspects::Anything }
    }

    /// Whether work on the kinds of a scheme has to stop: the file was named, or its fault may be in an object of such
    /// a kind or in a kustomization. In doubt, it has to.
    pub fn matters_to(&self, scheme: &Scheme) -> bool {
        self.is_named || self.suspects.include_any_of(scheme)
    }

    /// Like [`Self::matters_to`], for work on one kind of any group, such as `CustomResourceDefinition`.
    #[doc(hidden)]
    pub fn matters_to_kind(&self, kind: &str) -> bool {
        self.is_named || self.suspects.include_kind(kind)
    }

    /// The line for a fault that does not matter, which says what became of the file.
    #[doc(hidden)]
    pub fn as_warning(&self) -> impl fmt::Display {
        let fate = if self.is_read { "the last value counts" } else { "the file is left out" };
        let Self { input, error: SyntaxError { position, message }, .. } = self;
        format!("{input}:{position}: warning: {message} (only objects of other kinds are affected, and {fate})")
    }
}
