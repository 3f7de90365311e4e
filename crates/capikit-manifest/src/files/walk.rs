//! From inputs to the files that they stand for.

use std::{
    collections::HashMap,
    ffi::OsStr,
    fs, io,
    path::{Path, PathBuf},
};

use ignore::{DirEntry, WalkBuilder};

use super::{Input, InputError, SkipReason, recognize, staged};

/// Where version control keeps copies of files. Other hidden directories are as good as any.
const STORES: [&str; 4] = [".git", ".hg", ".jj", ".svn"];

pub(super) struct Candidate {
    pub(super) input: Input,
    pub(super) origin: Origin,
}

/// How a file was come by. Of several ways to one file, the greatest counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Origin {
    Unread(SkipReason),
    Linked,
    Found,
    Named,
}

#[derive(Default)]
struct Candidates {
    list: Vec<Candidate>,
    /// The index of each by its real path, or by `None` for standard input.
    places: HashMap<Option<PathBuf>, usize>,
}

pub(super) fn candidates(inputs: &[Input]) -> Result<Vec<Candidate>, InputError> {
    let mut candidates = Candidates::default();
    for input in inputs {
        match input {
            Input::Path(path) if path.is_dir() => candidates.search(path)?,
            Input::Path(path) => candidates.add(Some(real(path)), input.clone(), Origin::Named),
            Input::Stdin => candidates.add(None, Input::Stdin, Origin::Named),
        }
    }
    Ok(candidates.list)
}

/// A path without links. A pipe such as a shell's `<(...)` has none, and can be read all the same.
pub(super) fn real(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.into())
}

impl Candidates {
    fn add(&mut self, real: Option<PathBuf>, input: Input, origin: Origin) {
        let place = *self.places.entry(real).or_insert(self.list.len());
        match self.list.get_mut(place) {
            Some(known) if known.origin >= origin => {}
            Some(known) => *known = Candidate { input, origin },
            None => self.list.push(Candidate { input, origin }),
        }
    }

    fn search(&mut self, directory: &Path) -> Result<(), InputError> {
        let root = real(directory);
        let as_named = |path: &Path| match path.strip_prefix(&root) {
            Ok(below) if below.as_os_str().is_empty() => Input::Path(directory.into()),
            Ok(below) if directory == Path::new(".") => Input::Path(below.into()),
            Ok(below) => Input::Path(directory.join(below)),
            Err(_) => Input::Path(path.into()),
        };
        let mut is_empty = true;
        for entry in walk(&root) {
            match entry {
                Ok(entry) if entry.file_type().is_some_and(|file_type| file_type.is_dir()) => {}
                Ok(entry) => {
                    let (real, origin) = examine(&entry);
                    self.add(Some(real), as_named(entry.path()), origin);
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
        if is_empty {
            self.add(Some(root), Input::Path(directory.into()), Origin::Unread(SkipReason::EmptyDirectory));
        }
        Ok(())
    }
}

fn walk(root: &Path) -> ignore::Walk {
    // An exported tree still means its own `.gitignore` files, but without a repository those above it are strangers'.
    let is_in_repository = root.ancestors().any(|directory| directory.join(".git").exists());
    let is_store = |name: &OsStr| STORES.iter().any(|store| name == *store);
    WalkBuilder::new(root)
        .hidden(false)
        .ignore(false)
        .require_git(is_in_repository)
        .parents(is_in_repository)
        .git_global(is_in_repository)
        .sort_by_file_name(Ord::cmp)
        .filter_entry(move |entry| !is_store(entry.file_name()) && staged::label_in(entry.file_name()).is_none())
        .build()
}

/// The real path of an entry that is no directory, and whether to read it.
fn examine(entry: &DirEntry) -> (PathBuf, Origin) {
    let path = entry.path();
    let reason = match fs::metadata(path) {
        // Not following these rules out loops, and keeps a run from spreading over trees that nobody named.
        Ok(metadata) if metadata.is_dir() => SkipReason::LinkToDirectory,
        Ok(metadata) if !metadata.is_file() => SkipReason::NoManifest,
        Err(_) if entry.path_is_symlink() => SkipReason::DeadLink,
        _ => {
            let (real, origin) =
                if entry.path_is_symlink() { (real(path), Origin::Linked) } else { (path.into(), Origin::Found) };
            let origin = recognize::by_path(path, &real).map_or(origin, Origin::Unread);
            return (real, origin);
        }
    };
    (path.into(), Origin::Unread(reason))
}
