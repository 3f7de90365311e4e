//! The choices that a caller has in reading files.

use std::fmt;

use super::exclude::{Exclusions, Glob};
use crate::placeholders::Placeholders;

/// How [`Files::read_with`](super::Files::read_with) reads. By default nothing is excluded or filled in.
#[derive(Clone, Default)]
#[non_exhaustive]
#[must_use]
pub struct ReadOptions<'a> {
    pub(super) exclusions: Exclusions,
    pub(super) placeholders: Option<&'a Placeholders>,
    pub(super) progress: Option<&'a (dyn Fn(usize, usize) + Sync)>,
}

impl<'a> ReadOptions<'a> {
    /// Leaves out what a glob matches, even a file that is named as an input. Of several globs, the last that matches
    /// counts.
    pub fn exclude(mut self, glob: Glob) -> Self {
        self.exclusions.push(glob);
        self
    }

    /// Fills in placeholders, as [`Manifest::parse_filled`](crate::Manifest::parse_filled) does. Do not write such files
    /// back, because they hold the values.
    pub fn placeholders(self, placeholders: &'a Placeholders) -> Self {
        Self { placeholders: Some(placeholders), ..self }
    }

    /// What to call, from any thread, with the number of files that are done and of all.
    pub fn progress(self, progress: &'a (dyn Fn(usize, usize) + Sync)) -> Self {
        Self { progress: Some(progress), ..self }
    }
}

impl fmt::Debug for ReadOptions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ReadOptions").field("exclusions", &self.exclusions).finish_non_exhaustive()
    }
}
