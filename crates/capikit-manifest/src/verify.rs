//! Checks a migration of kustomizations with the real kustomize: what each builds afterwards must equal the conversion
//! of what it built before.
//!
//! | Module | Job |
//! | --- | --- |
//! | `loads` | Reads from one kustomization what kustomize would load for it |
//! | `tree` | Follows those loads on the disk, and copies the files to a scratch directory |
//! | `kustomize` | Finds and runs the program |
//! | `differences` | Compares the objects of two builds |

mod differences;
pub(crate) mod kustomize;
mod loads;
mod tree;

use std::{
    collections::{HashMap, HashSet},
    fmt, fs, io,
    path::{Path, PathBuf},
    slice,
};

use capikit_meta::FieldPath;

pub(crate) use self::tree::NewContents;
use self::{
    differences::Differences,
    kustomize::{Failure, Kustomize},
    loads::Obstacle,
    tree::{Scratch, Tree},
};
use crate::{
    files::{Files, Input},
    kustomization::is_kustomization_file,
    manifest::Manifest,
    migrate::{Migration, conversion::Proofs},
    note::{Note, NoteKind},
    parallel::{self, Workload},
};

/// Why no kustomization could be built. A build that fails is no such error, and gets a note.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum VerifyError {
    /// No directory of the `PATH` has either program.
    #[error("neither kustomize nor kubectl is on the PATH")]
    NoKustomize,
    /// The program cannot be started, or its output cannot be kept.
    #[error("cannot run {}", program.display())]
    #[non_exhaustive]
    Run {
        /// The program.
        program: PathBuf,
        /// The system's error.
        source: io::Error,
    },
    /// The temporary directory cannot be written.
    #[error("cannot make a scratch copy of the kustomizations")]
    Scratch(#[source] io::Error),
}

/// A kustomization among the inputs.
pub(crate) struct Build<'a> {
    /// The index of its file among the manifests.
    pub(crate) index: usize,
    manifest: &'a Manifest,
    /// The name of that file, or of a link to it.
    path: &'a Path,
    /// Its directory, without links.
    directory: PathBuf,
}

/// What the builds of one kustomization have shown.
pub(crate) enum Outcome {
    Equal,
    Different(Differences),
    /// It was built before the migration, and fails after it.
    Broken(Failure),
    Unchecked(Unchecked),
    /// It is a component, for which the builds that use it answer.
    PartOfOthers,
}

/// Why a kustomization could not be checked.
pub(crate) enum Unchecked {
    Skipped(Obstacle),
    FailedBefore(Failure),
    Unconvertible,
    UnusedComponent,
}

impl<'a> Build<'a> {
    /// One for each directory that has a kustomization. A file that links lead to is read once, and built in each
    /// place.
    pub(crate) fn all_in(files: &'a Files) -> Vec<Self> {
        let named = || (0..).zip(&files.manifests).filter_map(|(index, file)| Some((index, file, file.path()?)));
        let mut links = HashMap::<_, Vec<_>>::new();
        for name in &files.other_names {
            if let Input::Path(path) = name
                && is_kustomization_file(path)
            {
                links.entry(fs::canonicalize(path).ok()).or_default().push(path.as_path());
            }
        }
        let mut all = Vec::from_iter(named().filter(|(.., path)| is_kustomization_file(path)));
        if !links.is_empty() {
            for (index, manifest, path) in named() {
                let names = links.remove(&fs::canonicalize(path).ok()).unwrap_or_default();
                all.extend(names.into_iter().map(|path| (index, manifest, path)));
            }
        }
        let builds = all.into_iter().filter_map(|(index, manifest, path)| {
            let directory = fs::canonicalize(std::path::absolute(path).ok()?.parent()?).ok()?;
            Some(Self { index, manifest, path, directory })
        });
        let mut seen = HashSet::new();
        builds.filter(|build| seen.insert(build.directory.clone())).collect()
    }

    fn is_component(&self) -> bool {
        self.manifest.objects().any(|object| object.kind() == Some("Component"))
    }

    /// The note for an outcome, at the start of the kustomization.
    pub(crate) fn note(&self, outcome: &Outcome) -> Option<Note> {
        let (kind, message) = match outcome {
            Outcome::Equal | Outcome::PartOfOthers => return None,
            Outcome::Different(differences) => (NoteKind::Todo, format!("its build differs: {differences}")),
            Outcome::Broken(failure) => (NoteKind::Todo, format!("it no longer builds: {failure}")),
            Outcome::Unchecked(why) => (NoteKind::Warning, format!("its build could not be checked: {why}")),
        };
        let first = self.manifest.objects().next();
        let position = first.map_or_else(|| self.manifest.position(0), |object| object.position_of(None));
        let mut object = if self.is_component() { "Component" } else { "Kustomization" }.to_owned();
        if self.manifest.path() != Some(self.path) {
            object = format!("{object} {}", self.path.display());
        }
        Some(Note { kind, position, object, path: FieldPath::default(), message })
    }
}

impl Outcome {
    pub(crate) fn count_in(&self, proofs: &mut Proofs) {
        match self {
            Self::Equal => proofs.equal += 1,
            Self::Different(_) | Self::Broken(_) => proofs.different += 1,
            Self::Unchecked(_) => proofs.unchecked += 1,
            Self::PartOfOthers => {}
        }
    }
}

impl fmt::Display for Unchecked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Skipped(obstacle) => write!(f, "it is skipped, because it leads to {obstacle}"),
            Self::FailedBefore(failure) => write!(f, "it fails before the conversion too: {failure}"),
            Self::Unconvertible => f.write_str("what it built before cannot be converted; pipe that into `convert -`"),
            Self::UnusedComponent => f.write_str("it is a component, and no kustomization among the inputs uses it"),
        }
    }
}

/// Whether any of the builds loads a file that changes.
pub(crate) fn load_any(builds: &[Build<'_>], changed: &NewContents) -> bool {
    let unchanged = NewContents::new();
    let tree = Tree::follow(builds.iter().map(|build| &*build.directory), &unchanged);
    tree.files().any(|file| changed.contains_key(file))
}

/// The outcome for each build, using all cores. `migration` converts what is built from the old files.
pub(crate) fn run(
    builds: &[Build<'_>],
    changed: &NewContents,
    migration: &Migration<'_>,
    kustomize: &Kustomize,
    progress: &(dyn Fn(usize, usize) + Sync),
) -> Result<Vec<Outcome>, VerifyError> {
    let unchanged = NewContents::new();
    let side = |contents| {
        let tree = Tree::follow(builds.iter().map(|build| &*build.directory), contents);
        Ok(Side { copy: tree.copy().map_err(VerifyError::Scratch)?, tree })
    };
    let (before, after) = (side(&unchanged)?, side(changed)?);
    let whole = builds.iter().filter(|build| !build.is_component());
    let used: HashSet<_> = before.tree.directories_from(whole.map(|build| &*build.directory)).into_iter().collect();

    let check = Check { before: &before, after: &after, changed, migration, kustomize };
    let outcome = |build: &Build<'_>| {
        Ok(match check.outcome(&build.directory)? {
            // Alone, a component yields at most its own resources. That can show a fault, but proves nothing.
            Outcome::Equal | Outcome::Unchecked(_) if build.is_component() => match used.contains(&*build.directory) {
                true => Outcome::PartOfOthers,
                false => Outcome::Unchecked(Unchecked::UnusedComponent),
            },
            outcome => outcome,
        })
    };
    parallel::map_with_progress(builds, Workload::Files, progress, outcome).into_iter().collect()
}

/// The files as they are before the migration, or after it.
struct Side<'a> {
    tree: Tree<'a>,
    copy: Scratch,
}

/// What all builds share.
struct Check<'a> {
    before: &'a Side<'a>,
    after: &'a Side<'a>,
    changed: &'a NewContents,
    migration: &'a Migration<'a>,
    kustomize: &'a Kustomize,
}

impl Check<'_> {
    fn outcome(&self, directory: &Path) -> Result<Outcome, VerifyError> {
        if let Some(obstacle) = [self.before, self.after].iter().find_map(|side| side.tree.obstacle_from(directory)) {
            return Ok(Outcome::Unchecked(Unchecked::Skipped(obstacle)));
        }
        let build = |side: &Side<'_>| self.kustomize.build(&side.copy.path_of(directory));
        let old = match build(self.before)? {
            Ok(old) => old,
            Err(failure) => return Ok(Outcome::Unchecked(Unchecked::FailedBefore(failure))),
        };
        // A build whose files all stay is compared all the same, since it may load old objects from outside the inputs.
        let is_touched = self.before.tree.files_from(directory).any(|file| self.changed.contains_key(file));
        let new = match is_touched.then(|| build(self.after)).transpose()?.transpose() {
            Ok(new) => new,
            Err(failure) => return Ok(Outcome::Broken(failure)),
        };
        let converted = self.migration.run(slice::from_ref(&old)).pop().and_then(|conversion| conversion.text);
        let Some(expected) = converted.and_then(|text| Manifest::parse(text.as_bytes()).ok()) else {
            return Ok(Outcome::Unchecked(Unchecked::Unconvertible));
        };
        Ok(Differences::between(&expected, new.as_ref().unwrap_or(&old)).map_or(Outcome::Equal, Outcome::Different))
    }
}
