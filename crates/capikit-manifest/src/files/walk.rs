//! Expands inputs into the files that they stand for. Directories are searched, and a file that several paths lead to
//! is listed once.

use std::{
    collections::HashMap,
    ffi::OsStr,
    fs, io,
    path::{Path, PathBuf},
    sync::mpsc,
};

use ignore::{DirEntry, WalkBuilder};

use super::{
    exclude::Exclusions,
    input::{Input, InputError},
    options::ReadOptions,
    recognize,
    skipped::SkipReason,
    staged,
};

/// The directories in which version control keeps copies of files. All other hidden directories are searched.
const VCS_DIRECTORIES: [&str; 4] = [".git", ".hg", ".jj", ".svn"];

/// A file that may be a manifest.
pub(crate) struct Candidate {
    pub(crate) input: Input,
    pub(crate) discovery: Discovery,
}

/// How a file was discovered. If there are several ways to one file, the greatest counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Discovery {
    /// In a directory, and it is skipped without being read.
    Skipped(SkipReason),
    /// Through a symbolic link in a directory.
    Linked,
    /// In a directory.
    Found,
    /// The user named it.
    Named,
}

/// The candidates so far, without duplicates.
#[derive(Default)]
pub(crate) struct Candidates {
    pub(crate) list: Vec<Candidate>,
    /// The index in `list` for each real path, and under `None` that of standard input.
    indexes: HashMap<Option<PathBuf>, usize>,
    pub(super) excluded: Vec<Input>,
    /// The further names of files that are in `list`.
    pub(super) other_names: Vec<Input>,
}

/// The files that the inputs stand for, in their order, and what was excluded.
pub(crate) fn candidates(inputs: &[Input], options: &ReadOptions<'_>) -> Result<Candidates, InputError> {
    let exclusions = &options.exclusions;
    let mut candidates = Candidates::default();
    for input in inputs {
        match input {
            Input::Path(path) if exclusions.has_input(path, path.is_dir()) => candidates.excluded.push(input.clone()),
            Input::Path(path) if path.is_dir() => candidates.search(path, exclusions)?,
            Input::Path(path) => candidates.add(Some(real_path(path)), input.clone(), Discovery::Named),
            Input::Stdin => candidates.add(None, Input::Stdin, Discovery::Named),
        }
    }
    Ok(candidates)
}

/// A path without symbolic links. A pipe such as a shell's `<(...)` has no such path and can still be read, so it keeps
/// its own.
pub(super) fn real_path(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.into())
}

impl Candidates {
    fn add(&mut self, real: Option<PathBuf>, input: Input, discovery: Discovery) {
        let index = *self.indexes.entry(real).or_insert(self.list.len());
        match self.list.get_mut(index) {
            Some(known) if known.discovery >= discovery => self.other_names.push(input),
            Some(known) => self.other_names.push(std::mem::replace(known, Candidate { input, discovery }).input),
            None => self.list.push(Candidate { input, discovery }),
        }
    }

    /// Adds the files in a directory, each under a path that starts as the user wrote the directory.
    fn search(&mut self, directory: &Path, exclusions: &Exclusions) -> Result<(), InputError> {
        let root = real_path(directory);
        let as_named = |path: &Path| match path.strip_prefix(&root) {
            Ok(below) => Input::Path(printed_path(directory, below)),
            Err(_) => Input::Path(path.into()),
        };
        // The walker's filter may borrow nothing, so it owns copies, and tells through a channel what it excludes.
        let (sender, excluded) = mpsc::channel();
        let is_excluded = {
            let (exclusions, directory, root) = (exclusions.clone(), directory.to_owned(), root.clone());
            move |entry: &DirEntry| {
                let below = entry.path().strip_prefix(&root).unwrap_or(entry.path());
                let printed = printed_path(&directory, below);
                exclusions.has_entry(&printed, below, || entry.path().is_dir())
                    && sender.send(Input::Path(printed)).is_ok()
            }
        };
        let mut is_empty = true;
        for entry in walk(&root, is_excluded) {
            match entry {
                Ok(entry) if entry.file_type().is_some_and(|file_type| file_type.is_dir()) => {}
                Ok(entry) => {
                    let (real, discovery) = examine(&entry);
                    self.add(Some(real), as_named(entry.path()), discovery);
                    is_empty = false;
                }
                Err(error) => {
                    // Like Git, go on after a pattern that makes no sense.
                    let Some(cause) = error.io_error() else { continue };
                    let path = if let ignore::Error::WithPath { path, .. } = &error { path } else { &root };
                    return Err(InputError { input: as_named(path), source: io::Error::from(cause.kind()) });
                }
            }
        }
        let excluded = Vec::from_iter(excluded.try_iter());
        if is_empty && excluded.is_empty() {
            self.add(Some(root), Input::Path(directory.into()), Discovery::Skipped(SkipReason::EmptyDirectory));
        }
        self.excluded.extend(excluded);
        Ok(())
    }
}

/// The path of something below a directory, starting as the user wrote the directory.
fn printed_path(directory: &Path, below: &Path) -> PathBuf {
    if below.as_os_str().is_empty() {
        directory.into()
    } else if directory == Path::new(".") {
        below.into()
    } else {
        directory.join(below)
    }
}

fn walk(root: &Path, is_excluded: impl Fn(&DirEntry) -> bool + Send + Sync + 'static) -> ignore::Walk {
    // An exported tree's own `.gitignore` files still count. Outside a repository, those above it have nothing to do
    // with it.
    let is_in_repository = root.ancestors().any(|directory| directory.join(".git").exists());
    let is_vcs_directory = |name: &OsStr| VCS_DIRECTORIES.iter().any(|directory| name == *directory);
    WalkBuilder::new(root)
        .hidden(false)
        .ignore(false)
        .require_git(is_in_repository)
        .parents(is_in_repository)
        .git_global(is_in_repository)
        .sort_by_file_name(Ord::cmp)
        .filter_entry(move |entry| {
            !is_vcs_directory(entry.file_name()) && staged::label_in(entry.file_name()).is_none() && !is_excluded(entry)
        })
        .build()
}

/// The real path of a directory entry that is not itself a directory, and whether to read it.
fn examine(entry: &DirEntry) -> (PathBuf, Discovery) {
    let path = entry.path();
    let reason = match fs::metadata(path) {
        // Links to directories are not followed. That rules out loops, and keeps a run from spreading over trees that
        // nobody named.
        Ok(metadata) if metadata.is_dir() => SkipReason::LinkToDirectory,
        Ok(metadata) if !metadata.is_file() => SkipReason::NoManifest,
        Err(_) if entry.path_is_symlink() => SkipReason::DeadLink,
        _ => {
            let (real, discovery) = if entry.path_is_symlink() {
                (real_path(path), Discovery::Linked)
            } else {
                (path.into(), Discovery::Found)
            };
            let discovery = recognize::skip_reason_by_path(path, &real).map_or(discovery, Discovery::Skipped);
            return (real, discovery);
        }
    };
    (path.into(), Discovery::Skipped(reason))
}
