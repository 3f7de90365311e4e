//! Replacing several files, all or none.

use std::{
    collections::BTreeSet,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use capikit_meta::Kind;
use capikit_v1beta2::ClusterClass;
use tempfile::TempPath;

use super::{Input, changes::Change, map_with_progress, staged, walk::real};
use crate::Manifest;

/// Why files were not replaced.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The conversion [is refused](super::Changes::is_refused).
    #[error("the conversion is refused")]
    Refused,
    /// An input is a stream.
    #[error("cannot replace {input}: it is no regular file")]
    #[non_exhaustive]
    NoFile {
        /// Which one.
        input: Input,
    },
    /// A file that changes, or its directory, is read-only.
    #[error("{} is read-only", path.display())]
    #[non_exhaustive]
    ReadOnly {
        /// The file or the directory.
        path: PathBuf,
    },
    /// Someone else has changed a file.
    #[error("{} has changed since it was read", path.display())]
    #[non_exhaustive]
    Modified {
        /// The file.
        path: PathBuf,
    },
    /// The system refused a step.
    #[error("cannot replace {}", path.display())]
    #[non_exhaustive]
    Io {
        /// The file.
        path: PathBuf,
        /// Why.
        source: io::Error,
    },
    /// A file could not be replaced, and those before it could not all be put back. Each is old or new.
    #[error("some files are converted already, and a second run will finish; cannot replace {}", path.display())]
    #[non_exhaustive]
    Unfinished {
        /// The file.
        path: PathBuf,
        /// Why.
        source: io::Error,
    },
}

/// When a file is replaced. Translating a class's patches takes its templates at their old version, so a run that is
/// cut short must not leave them ahead of it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Turn {
    Classes,
    ClassesWithTemplates,
    Rest,
}

impl Turn {
    fn of(manifest: &Manifest) -> Self {
        let kinds = || manifest.objects().filter_map(|object| object.kind());
        if !kinds().any(|kind| kind == ClusterClass::DEFINITION.kind) {
            Self::Rest
        } else if kinds().any(|kind| kind.ends_with("Template")) {
            Self::ClassesWithTemplates
        } else {
            Self::Classes
        }
    }
}

struct Target<'a> {
    change: Change<'a>,
    /// As the user knows it.
    path: &'a Path,
    /// Where links lead, so that they stay links.
    real: PathBuf,
    turn: Turn,
}

/// Carries out the changes. `inputs` are all files of the run, since one that is done may still have a leftover.
pub(super) fn all<'a>(
    changes: impl Iterator<Item = Change<'a>>,
    inputs: &[&Path],
    progress: &(dyn Fn(usize, usize) + Sync),
) -> Result<(), WriteError> {
    let mut targets = changes.map(Target::new).collect::<Result<Vec<_>, _>>()?;
    targets.sort_by_key(|target| target.turn);
    staged::remove_leftovers(inputs.iter().map(|path| real(path)));

    let staged = map_with_progress(&targets, progress, Target::stage).into_iter().collect::<Result<Vec<_>, _>>()?;
    // As late as can be, since staging is the slow part.
    targets.iter().try_for_each(Target::check_unmodified)?;
    rename(&targets, staged)
}

fn rename(targets: &[Target<'_>], staged: Vec<TempPath>) -> Result<(), WriteError> {
    let mut staged = staged.into_iter().enumerate();
    for turn in targets.chunk_by(|a, b| a.turn == b.turn) {
        for (target, (done, file)) in turn.iter().zip(&mut staged) {
            if let Err(failure) = file.persist(&target.real) {
                let (path, source) = (target.path.into(), failure.error);
                return Err(match targets.iter().take(done).rev().try_for_each(Target::restore) {
                    Ok(()) => WriteError::Io { path, source },
                    Err(_) => WriteError::Unfinished { path, source },
                });
            }
        }
        // This keeps the order of turns through a loss of power, on the systems that can sync a directory.
        for directory in BTreeSet::from_iter(turn.iter().map(|target| staged::directory(&target.real))) {
            let _ = File::open(directory).and_then(|directory| directory.sync_all());
        }
    }
    Ok(())
}

impl<'a> Target<'a> {
    fn new(change: Change<'a>) -> Result<Self, WriteError> {
        let Some(path) = change.manifest.path().filter(|path| path.is_file() || !path.exists()) else {
            return Err(WriteError::NoFile { input: Input::of(change.manifest) });
        };
        let target = Self { change, path, real: real(path), turn: Turn::of(change.manifest) };
        // A rename would get around the file's mode, and root around the directory's, but someone has set them.
        let directory = Some(staged::directory(&target.real)).filter(|_| cfg!(unix));
        for path in directory.into_iter().chain([path]) {
            if fs::metadata(path).map_err(|source| target.failed(source))?.permissions().readonly() {
                return Err(WriteError::ReadOnly { path: path.into() });
            }
        }
        File::options().write(true).open(path).map_err(|source| target.failed(source))?;
        Ok(target)
    }

    fn stage(&self) -> Result<TempPath, WriteError> {
        staged::create(&self.real, &self.change.after()).map_err(|source| self.failed(source))
    }

    fn check_unmodified(&self) -> Result<(), WriteError> {
        let now = fs::read(&self.real).map_err(|source| self.failed(source))?;
        if now == *self.change.before() { Ok(()) } else { Err(WriteError::Modified { path: self.path.into() }) }
    }

    fn restore(&self) -> io::Result<()> {
        Ok(staged::create(&self.real, &self.change.before())?.persist(&self.real)?)
    }

    fn failed(&self, source: io::Error) -> WriteError {
        WriteError::Io { path: self.path.into(), source }
    }
}
