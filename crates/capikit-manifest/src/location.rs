//! Where a file is among the directories, and the ever wider scopes around it.

use std::{
    cmp::Ordering,
    iter,
    path::{self, Component, Path, PathBuf},
    ptr,
};

use crate::manifest::Manifest;

/// The place of a file. In the order of locations, the files of any [`Scope`] are next to each other.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Location {
    /// Empty for a manifest without a path.
    directory: PathBuf,
    /// The manifest's address, which tells the files of one directory apart and keeps the order of a list of them.
    file: usize,
}

/// A part of the file system.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Scope<'a> {
    /// One file.
    File(&'a Location),
    /// The files of a directory itself.
    Directory(&'a Path),
    /// The files in a directory and below it.
    Tree(&'a Path),
    Everywhere,
}

impl Location {
    pub(crate) fn of(manifest: &Manifest) -> Self {
        let mut directory = manifest.path().map(absolute).unwrap_or_default();
        directory.pop();
        Self { directory, file: ptr::from_ref(manifest).addr() }
    }

    /// The places to search from this file, nearest first: the file, its directory, all below that directory, the
    /// parent directory, all below the parent, and so on.
    pub(crate) fn scopes(&self) -> impl Iterator<Item = Scope<'_>> {
        let directories = self.directory.ancestors().flat_map(|path| [Scope::Directory(path), Scope::Tree(path)]);
        iter::once(Scope::File(self)).chain(directories).chain([Scope::Everywhere])
    }

    /// This location, and then that of an empty file in each directory around it. The last is the same for all.
    pub(crate) fn outwards(&self) -> impl Iterator<Item = Self> {
        let directories = self.directory.ancestors().chain([Path::new("")]);
        iter::once(self.clone()).chain(directories.map(|directory| Self { directory: directory.into(), file: 0 }))
    }
}

impl Scope<'_> {
    /// Whether a location comes before this scope, is in it, or comes after it.
    pub(crate) fn order_of(self, location: &Location) -> Ordering {
        match self {
            Self::File(file) => location.cmp(file),
            Self::Everywhere => Ordering::Equal,
            Self::Tree(root) if location.directory.starts_with(root) => Ordering::Equal,
            Self::Tree(directory) | Self::Directory(directory) => location.directory.as_path().cmp(directory),
        }
    }
}

/// A path from the root, without `.` and `..`, so that two spellings of it compare equal. The disk is not consulted.
pub(crate) fn absolute(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path::absolute(path).as_deref().unwrap_or(path).components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if normal.file_name().is_some() => _ = normal.pop(),
            other => normal.push(other),
        }
    }
    normal
}
