//! The files that some kustomizations load, directly or through their bases, and a scratch copy of just those.
//!
//! The copy repeats each path from the root of the file system, links included. A base outside the inputs, or a file
//! that Git ignores, is therefore found there as it is on the disk.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap, HashSet},
    fs, io,
    path::{Component, Path, PathBuf},
};

use tempfile::TempDir;

use super::loads::{self, Load, Loads, Obstacle, Role};
use crate::{files::input::Input, kustomization::FILE_NAMES, location::absolute, manifest::Manifest};

/// The new bytes of the files that change, by their paths without links.
pub(crate) type NewContents = HashMap<PathBuf, Vec<u8>>;

/// Kustomizations and what they load. All paths start at the root, and have no links in their directories.
pub(super) struct Tree<'a> {
    contents: &'a NewContents,
    kustomizations: HashMap<PathBuf, Kustomization>,
    /// Each link on the way to a file, with its target.
    links: BTreeMap<PathBuf, PathBuf>,
}

/// What one kustomization loads itself.
#[derive(Default)]
struct Kustomization {
    /// Its own file among them.
    files: Vec<PathBuf>,
    /// The directories of its bases and components.
    bases: Vec<PathBuf>,
    obstacle: Option<Obstacle>,
}

impl<'a> Tree<'a> {
    /// Follows the kustomizations in some directories. `contents` take the place of what is on the disk.
    pub(super) fn follow<'p>(directories: impl Iterator<Item = &'p Path>, contents: &'a NewContents) -> Self {
        let mut tree = Self { contents, kustomizations: HashMap::new(), links: BTreeMap::new() };
        let mut pending = Vec::from_iter(directories.map(Path::to_owned));
        while let Some(directory) = pending.pop() {
            if !tree.kustomizations.contains_key(&directory) {
                let kustomization = tree.read_kustomization(&directory);
                pending.extend(kustomization.bases.iter().cloned());
                tree.kustomizations.insert(directory, kustomization);
            }
        }
        tree
    }

    fn read_kustomization(&mut self, directory: &Path) -> Kustomization {
        let (mut found, mut loads) = (Kustomization::default(), Loads::default());
        for file in self.kustomization_files(directory, &mut loads) {
            self.parse(&file, &mut loads).inspect(|manifest| loads.add_kustomization(manifest));
            found.files.push(file);
        }
        let mut seen_plugins = HashSet::new();
        while let Some(Load { path, role }) = loads.pending.pop() {
            let Some(path) = self.resolve(directory, &path, &mut loads) else { continue };
            match role {
                Role::Plugin => found.files.extend(self.follow_plugins(path, &mut seen_plugins, &mut loads)),
                Role::Resource if path.is_dir() => found.bases.push(path),
                _ if path.is_file() => found.files.push(path),
                _ => {}
            }
        }
        Kustomization { obstacle: loads.obstacle, ..found }
    }

    /// Returns the files that hold the configurations of plugins at a path. What those name in turn goes to `loads`,
    /// because it is relative to the kustomization that uses them.
    fn follow_plugins(&mut self, path: PathBuf, seen: &mut HashSet<PathBuf>, loads: &mut Loads) -> Vec<PathBuf> {
        let (mut files, mut pending) = (Vec::new(), vec![path]);
        while let Some(path) = pending.pop() {
            if !seen.insert(path.clone()) {
                continue;
            }
            if path.is_file() {
                self.parse(&path, loads).inspect(|manifest| loads.add_plugins(manifest));
                files.push(path);
                continue;
            }
            for file in self.kustomization_files(&path, loads) {
                match self.parse(&file, loads).as_ref().and_then(loads::only_resources) {
                    Some(inner) => {
                        inner.obstacle.inspect(|obstacle| loads.refuse(*obstacle));
                        pending.extend(inner.pending.iter().filter_map(|load| self.resolve(&path, &load.path, loads)));
                    }
                    None => loads.refuse(Obstacle::EditedPlugin),
                }
                files.push(file);
            }
        }
        files
    }

    fn kustomization_files(&mut self, directory: &Path, loads: &mut Loads) -> Vec<PathBuf> {
        FILE_NAMES
            .iter()
            .filter_map(|name| self.resolve(directory, name, loads))
            .filter(|file| file.is_file())
            .collect()
    }

    /// Where a relative path leads; `None` if nothing is there. As in kustomize, `..` is applied before any link.
    fn resolve(&mut self, directory: &Path, relative: &str, loads: &mut Loads) -> Option<PathBuf> {
        let mut resolved = PathBuf::new();
        for component in absolute(&directory.join(relative)).components() {
            // Only a `..` above the root is left, which would lead out of the scratch copy.
            if component == Component::ParentDir {
                loads.refuse(Obstacle::AbsolutePath);
                return None;
            }
            resolved.push(component);
            if !directory.starts_with(&resolved) && resolved.is_symlink() {
                #[cfg(not(unix))]
                loads.refuse(Obstacle::Link);
                let target = fs::canonicalize(&resolved).ok()?;
                self.links.insert(resolved, target.clone());
                resolved = target;
            }
        }
        resolved.exists().then_some(resolved)
    }

    fn read(&self, file: &Path) -> Option<Vec<u8>> {
        self.contents.get(file).cloned().or_else(|| Input::Path(file.into()).read().ok())
    }

    fn parse(&self, file: &Path, loads: &mut Loads) -> Option<Manifest> {
        let manifest = self.read(file).and_then(|bytes| Manifest::parse(&bytes).ok());
        if manifest.is_none() {
            loads.refuse(Obstacle::Unreadable);
        }
        manifest
    }

    /// Some directories, and those of all bases and components that they lead to.
    pub(super) fn directories_from<'p>(&'p self, starts: impl IntoIterator<Item = &'p Path>) -> BTreeSet<&'p Path> {
        let (mut reached, mut pending) = (BTreeSet::new(), Vec::from_iter(starts));
        while let Some(directory) = pending.pop() {
            if let Some(kustomization) = self.kustomizations.get(directory).filter(|_| reached.insert(directory)) {
                pending.extend(kustomization.bases.iter().map(PathBuf::as_path));
            }
        }
        reached
    }

    fn kustomizations_from<'p>(&'p self, directory: &'p Path) -> impl Iterator<Item = &'p Kustomization> {
        self.directories_from([directory]).into_iter().filter_map(|directory| self.kustomizations.get(directory))
    }

    /// What keeps a directory from being built, in its own kustomization or in any that it leads to.
    pub(super) fn obstacle_from(&self, directory: &Path) -> Option<Obstacle> {
        self.kustomizations_from(directory).find_map(|kustomization| kustomization.obstacle)
    }

    /// The files that the build of a directory loads.
    pub(super) fn files_from<'p>(&'p self, directory: &'p Path) -> impl Iterator<Item = &'p PathBuf> {
        self.kustomizations_from(directory).flat_map(|kustomization| &kustomization.files)
    }

    /// The files that any build loads.
    pub(super) fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.kustomizations.values().flat_map(|kustomization| &kustomization.files)
    }

    /// Writes the files and links to a new directory. A file that cannot be read is left out, so its builds fail.
    pub(super) fn copy(&self) -> io::Result<Scratch> {
        let scratch = Scratch::new()?;
        let prepare = |path: &Path| {
            let copy = scratch.path_of(path);
            copy.parent().map_or(Ok(()), fs::create_dir_all).map(|()| copy)
        };
        for file in BTreeSet::from_iter(self.files()) {
            if let Some(bytes) = self.read(file) {
                fs::write(prepare(file)?, bytes)?;
            }
        }
        #[cfg(unix)]
        for (link, target) in &self.links {
            std::os::unix::fs::symlink(scratch.path_of(target), prepare(link)?)?;
        }
        Ok(scratch)
    }
}

/// A temporary directory that stands for the root of the file system. Dropping it removes it.
pub(super) struct Scratch(TempDir);

impl Scratch {
    fn new() -> io::Result<Self> {
        let mut builder = tempfile::Builder::new();
        // The copies may hold secrets.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        builder.prefix("capikit-verify-").tempdir().map(Self)
    }

    /// The place of a path's copy. It starts at the root, so kustomize cannot take it for an option or a URL.
    pub(super) fn path_of(&self, path: &Path) -> PathBuf {
        let names = path.components().filter(|component| matches!(component, Component::Normal(_)));
        self.0.path().join(PathBuf::from_iter(names))
    }
}
