//! Replaces several files, all or none.
//!
//! All new contents are first written to temporary files beside their targets. Only then are those renamed over the
//! targets, and if a rename fails, the files before it get their old content back.

use std::{
    collections::BTreeSet,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use capikit_meta::Kind;
use capikit_v1beta2::ClusterClass;
use tempfile::TempPath;

use super::{changed_file::ChangedFile, input::Input, staged, walk::real_path};
use crate::{
    kustomization::{PatchFiles, is_kustomization},
    manifest::Manifest,
    parallel::{self, Workload},
};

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
        /// The input.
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
        /// The system's error.
        source: io::Error,
    },
    /// A file could not be replaced, and those before it could not all be put back. Each is old or new.
    #[error("some files are converted already, and a second run will finish; cannot replace {}", path.display())]
    #[non_exhaustive]
    Unfinished {
        /// The file.
        path: PathBuf,
        /// The system's error.
        source: io::Error,
    },
}

/// The phases in which files are replaced. Translating the patches of a ClusterClass needs its templates at their old
/// version, so a run that is cut short must not have converted a template before its class. Likewise a
/// kustomize patch needs its base, and what is taken out of a patch must be in its kustomization by then.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Phase {
    Kustomizations,
    KustomizePatches,
    Classes,
    ClassesWithTemplates,
    Rest,
}

impl Phase {
    fn of(manifest: &Manifest, patch_files: &PatchFiles) -> Self {
        let kinds = || manifest.objects().filter_map(|object| object.kind());
        if manifest.objects().all(|object| is_kustomization(object) || object.api_version() == Some("builtin")) {
            Self::Kustomizations
        } else if manifest.path().is_some_and(|path| patch_files.names(path)) {
            Self::KustomizePatches
        } else if !kinds().any(|kind| kind == ClusterClass::DEFINITION.kind) {
            Self::Rest
        } else if kinds().any(|kind| kind.ends_with("Template")) {
            Self::ClassesWithTemplates
        } else {
            Self::Classes
        }
    }
}

/// A file that is about to be replaced.
struct Target<'a> {
    change: ChangedFile<'a>,
    /// The path as the user gave it, for messages.
    path: &'a Path,
    /// The path without symbolic links. This is the file to replace, so that links stay links.
    real: PathBuf,
    phase: Phase,
}

/// Replaces the changed files. `inputs` are all files of the run, because a killed run may have left a temporary file
/// beside one that needs no change now.
pub(super) fn replace_all<'a>(
    changes: impl Iterator<Item = ChangedFile<'a>>,
    inputs: &[&Path],
    patch_files: &PatchFiles,
    progress: &(dyn Fn(usize, usize) + Sync),
) -> Result<(), WriteError> {
    let mut targets = changes.map(|change| Target::new(change, patch_files)).collect::<Result<Vec<_>, _>>()?;
    targets.sort_by_key(|target| target.phase);
    staged::remove_leftovers(inputs.iter().map(|path| real_path(path)));

    let staged = parallel::map_with_progress(&targets, Workload::Files, progress, Target::stage)
        .into_iter()
        .collect::<Result<Vec<_>, _>>()?;
    // This check comes as late as it can, after staging, which is the slow part.
    targets.iter().try_for_each(Target::check_unmodified)?;
    rename(&targets, staged)
}

/// Renames each staged file over its target, phase by phase.
fn rename(targets: &[Target<'_>], staged: Vec<TempPath>) -> Result<(), WriteError> {
    let mut staged = staged.into_iter().enumerate();
    for phase in targets.chunk_by(|a, b| a.phase == b.phase) {
        for (target, (done, file)) in phase.iter().zip(&mut staged) {
            if let Err(failure) = file.persist(&target.real) {
                let (path, source) = (target.path.into(), failure.error);
                return Err(match targets.iter().take(done).rev().try_for_each(Target::restore) {
                    Ok(()) => WriteError::Io { path, source },
                    Err(_) => WriteError::Unfinished { path, source },
                });
            }
        }
        // Syncing keeps the order of the phases through a loss of power, on the systems that can sync a directory.
        for directory in BTreeSet::from_iter(phase.iter().map(|target| staged::directory(&target.real))) {
            let _ = File::open(directory).and_then(|directory| directory.sync_all());
        }
    }
    Ok(())
}

impl<'a> Target<'a> {
    /// Checks that a file is a regular one and may be written.
    fn new(change: ChangedFile<'a>, patch_files: &PatchFiles) -> Result<Self, WriteError> {
        let Some(path) = change.manifest.path().filter(|path| path.is_file() || !path.exists()) else {
            return Err(WriteError::NoFile { input: Input::of(change.manifest) });
        };
        let target = Self { change, path, real: real_path(path), phase: Phase::of(change.manifest, patch_files) };
        // A rename ignores the file's mode, and root ignores the directory's. Someone has set them on purpose, so they
        // are checked here.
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

    /// Puts the old content back.
    fn restore(&self) -> io::Result<()> {
        Ok(staged::create(&self.real, &self.change.before())?.persist(&self.real)?)
    }

    fn failed(&self, source: io::Error) -> WriteError {
        WriteError::Io { path: self.path.into(), source }
    }
}
