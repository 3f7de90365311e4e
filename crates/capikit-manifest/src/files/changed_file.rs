//! The old and the new bytes of a file that a migration changes.

use std::borrow::Cow;

use crate::manifest::Manifest;

/// A file and its new text.
#[derive(Clone, Copy)]
pub(super) struct ChangedFile<'a> {
    pub(super) manifest: &'a Manifest,
    pub(super) text: &'a str,
}

impl<'a> ChangedFile<'a> {
    /// The bytes that were read.
    pub(super) fn before(self) -> Cow<'a, [u8]> {
        self.manifest.stream.encode(self.manifest.text())
    }

    /// The bytes to write, in the file's own encoding.
    pub(super) fn after(self) -> Cow<'a, [u8]> {
        self.manifest.stream.encode(self.text)
    }
}
