//! The result of migrating files, before anything is written: it can be counted, shown as a diff, or written in place.

use std::{fs, io};

use super::{
    changed_file::ChangedFile,
    diff,
    input::Input,
    note_group::NoteGroup,
    read::Files,
    replace::{self, WriteError},
    summary::Summary,
};
use crate::{
    kustomization::PatchFiles,
    manifest::Manifest,
    migrate::{
        Migration,
        conversion::{Conversion, Proofs},
    },
    note::NoteKind,
    verify::{self, Build, NewContents, VerifyError, kustomize::Kustomize},
};

/// Converted [`Files`], of which nothing is written yet.
#[derive(Debug)]
#[must_use]
pub struct Changes<'a> {
    files: &'a Files,
    conversions: Vec<Conversion>,
    /// How many of the broken files [matter](super::Broken::matters_to) to the migration.
    broken: usize,
    denies_loss: bool,
    builds: Builds,
}

/// What is known about the builds of the kustomizations among the files.
#[derive(Clone, Copy, Debug)]
enum Builds {
    /// They load no file that changes, or there are none.
    Untouched,
    Unverified,
    Verified(Proofs),
}

impl Files {
    /// Runs a migration over all manifests together.
    ///
    /// ```
    /// # use capikit::manifest::{Migration, files::{Files, Input}};
    /// # let directory = std::env::temp_dir().join(format!("capikit-example-{}", std::process::id()));
    /// # std::fs::create_dir(&directory)?;
    /// # let path = directory.join("machine.yaml");
    /// std::fs::write(&path, "apiVersion: cluster.x-k8s.io/v1beta1\nkind: Machine\nspec: {nodeDrainTimeout: 1.5s}")?;
    /// let files = Files::read(&[Input::Path(path)])?;
    /// let changes = files.convert(&Migration::new(&capikit::scheme::Scheme::cluster_api(), "v1beta2"));
    ///
    /// let mut diff = Vec::new();
    /// changes.diff(&mut diff)?;
    /// assert!(String::from_utf8(diff)?.contains("\n+apiVersion: cluster.x-k8s.io/v1beta2\n"));
    /// assert_eq!(changes.summary().losses, 1);
    /// assert!(changes.deny_loss(true).is_refused());
    /// # std::fs::remove_dir_all(directory)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn convert(&self, migration: &Migration<'_>) -> Changes<'_> {
        let broken = self.broken.iter().filter(|broken| broken.matters_to(migration.scheme())).count();
        let (conversions, builds) = (migration.run(&self.manifests), Build::all_in(self));
        let is_touched = !builds.is_empty() && verify::load_any(&builds, &new_contents(&self.manifests, &conversions));
        let builds = if is_touched { Builds::Unverified } else { Builds::Untouched };
        Changes { files: self, conversions, broken, denies_loss: false, builds }
    }
}

impl Changes<'_> {
    /// Whether a lost value refuses the conversion; by default it does not.
    pub fn deny_loss(self, denies_loss: bool) -> Self {
        Self { denies_loss, ..self }
    }

    /// Builds each kustomization among the files from the old texts and from the new ones, on all cores, and compares
    /// the new build with what `migration` makes of the old one. Pass the migration that made these changes.
    ///
    /// A build that differs or no longer works adds a to do to its kustomization, and one that cannot be checked adds a
    /// warning. kustomize sees only scratch copies, and no kustomization that leads to a remote base, a URL, a plugin
    /// or a Helm chart. Nothing is built if the conversion [is refused](Self::is_refused), or was verified already.
    ///
    /// ```no_run
    /// use capikit::manifest::{Migration, files::{Files, Input, Kustomize}};
    ///
    /// let scheme = capikit::scheme::Scheme::cluster_api();
    /// let migration = Migration::new(&scheme, "v1beta2");
    /// let files = Files::read(&[Input::Path("clusters".into())])?;
    ///
    /// let changes = files.convert(&migration).verify(&migration, &Kustomize::find()?)?;
    /// if changes.summary().kustomizations.different == 0 {
    ///     changes.write()?;
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the scratch copies cannot be written, or the program cannot be started.
    pub fn verify(self, migration: &Migration<'_>, kustomize: &Kustomize) -> Result<Self, VerifyError> {
        self.verify_with_progress(migration, kustomize, &|_, _| ())
    }

    /// Like [`Self::verify`], and calls `progress`, from any thread, with the number of builds that are done and of
    /// all.
    pub fn verify_with_progress(
        mut self,
        migration: &Migration<'_>,
        kustomize: &Kustomize,
        progress: &(dyn Fn(usize, usize) + Sync),
    ) -> Result<Self, VerifyError> {
        let manifests = &self.files.manifests;
        let builds = Build::all_in(self.files);
        if builds.is_empty() || self.is_refused() || matches!(self.builds, Builds::Verified(_)) {
            return Ok(self);
        }
        // Texts in another format are not what the files would hold.
        let in_place = migration.texts_in_place();
        let own_formats = migration.has_format().then(|| in_place.run(manifests));
        let changed = new_contents(manifests, own_formats.as_ref().unwrap_or(&self.conversions));

        let mut proofs = Proofs::default();
        for (build, outcome) in builds.iter().zip(verify::run(&builds, &changed, &in_place, kustomize, progress)?) {
            outcome.count_in(&mut proofs);
            if let Some((conversion, note)) = self.conversions.get_mut(build.index).zip(build.note(&outcome)) {
                conversion.notes.push(note);
                conversion.notes.sort_by_key(|note| note.position);
            }
        }
        Ok(Self { builds: Builds::Verified(proofs), ..self })
    }

    /// All notes as the lines of a report, in which a message that many places share is said once.
    ///
    /// ```
    /// # use capikit::manifest::{Migration, files::{Files, Input}};
    /// # let directory = tempfile::tempdir()?;
    /// # let path = directory.path().join("machines.yaml");
    /// let machine = "---\napiVersion: cluster.x-k8s.io/v1beta1\nkind: Machine\nspec: {nodeDrainTimeout: 1.5s}\n";
    /// std::fs::write(&path, machine.repeat(3))?;
    /// let files = Files::read(&[Input::Path(path)])?;
    /// let changes = files.convert(&Migration::new(&capikit::scheme::Scheme::cluster_api(), "v1beta2"));
    ///
    /// assert_eq!((changes.summary().losses, changes.grouped_notes().len()), (3, 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn grouped_notes(&self) -> Vec<NoteGroup<'_>> {
        let files = self.files.manifests.iter().zip(&self.conversions);
        NoteGroup::all_of(files.flat_map(|(file, conversion)| conversion.notes.iter().map(move |note| (file, note))))
    }

    /// Each manifest with its result.
    pub fn conversions(&self) -> impl Iterator<Item = (&Manifest, &Conversion)> {
        self.files.manifests.iter().zip(&self.conversions)
    }

    /// The manifests whose text changes.
    pub fn changed(&self) -> impl Iterator<Item = &Manifest> {
        self.changed_files().map(|change| change.manifest)
    }

    /// Whether a broken file [matters](super::Broken::matters_to), an object cannot be converted, or a value is lost
    /// although that is denied.
    pub fn is_refused(&self) -> bool {
        self.count_errors() > 0 || self.denies_loss && self.count_notes(NoteKind::Loss) > 0
    }

    /// Counts the files, objects, notes, patches and proofs.
    pub fn summary(&self) -> Summary {
        let sum = |count: fn(&Conversion) -> usize| self.conversions.iter().map(count).sum();
        let mut classes = Proofs::default();
        self.conversions.iter().for_each(|conversion| classes += conversion.proofs);
        Summary {
            files: self.files.manifests.len() + self.files.broken.iter().filter(|broken| !broken.is_read).count(),
            changed: self.changed_files().count(),
            skipped: self.files.skipped.len(),
            objects: sum(|conversion| conversion.objects),
            errors: self.count_errors(),
            losses: self.count_notes(NoteKind::Loss),
            todos: self.count_notes(NoteKind::Todo),
            warnings: self.count_notes(NoteKind::Warning) + self.files.broken.len() - self.broken,
            patches_translated: sum(|conversion| conversion.patches_translated),
            patches_left: sum(|conversion| conversion.patches_left),
            classes,
            kustomizations: if let Builds::Verified(proofs) = self.builds { proofs } else { Proofs::default() },
            has_unverified_builds: matches!(self.builds, Builds::Unverified),
        }
    }

    /// Writes a unified diff for `git apply` or `patch -p1`, with each file's lines in its own encoding.
    ///
    /// Paths start at the current directory, or at the root for a file outside it.
    pub fn diff(&self, mut output: impl io::Write) -> io::Result<()> {
        self.changed_files().try_for_each(|change| diff::write(change, &mut output))
    }

    /// Replaces each file that changes, atomically. It keeps its encoding, its mode and, where allowed, its owner.
    ///
    /// If the process is killed, each file is old or new, and the same run again finishes the job and tidies up.
    ///
    /// # Errors
    ///
    /// If the conversion [is refused](Self::is_refused), or any file cannot be replaced. All files then have their old
    /// content, except after [`WriteError::Unfinished`].
    pub fn write(&self) -> Result<(), WriteError> {
        self.write_with_progress(&|_, _| ())
    }

    /// Like [`Self::write`], and calls `progress`, from any thread, with the number of files that are done and of all.
    pub fn write_with_progress(&self, progress: &(dyn Fn(usize, usize) + Sync)) -> Result<(), WriteError> {
        if self.is_refused() {
            return Err(WriteError::Refused);
        }
        let paths =
            self.files.manifests.iter().map(|file| file.path().ok_or(WriteError::NoFile { input: Input::Stdin }));
        let patch_files = PatchFiles::of(&self.files.manifests);
        replace::replace_all(self.changed_files(), &paths.collect::<Result<Vec<_>, _>>()?, &patch_files, progress)
    }

    fn changed_files(&self) -> impl Iterator<Item = ChangedFile<'_>> {
        changed_files(&self.files.manifests, &self.conversions)
    }

    fn count_errors(&self) -> usize {
        self.broken + self.count_notes(NoteKind::Error)
    }

    fn count_notes(&self, kind: NoteKind) -> usize {
        self.conversions.iter().flat_map(|conversion| &conversion.notes).filter(|note| note.kind == kind).count()
    }
}

fn changed_files<'a>(manifests: &'a [Manifest], results: &'a [Conversion]) -> impl Iterator<Item = ChangedFile<'a>> {
    let all = manifests.iter().zip(results);
    all.filter_map(|(manifest, conversion)| Some(ChangedFile { manifest, text: conversion.text.as_deref()? }))
        .filter(|change| change.text != change.manifest.text())
}

fn new_contents(manifests: &[Manifest], results: &[Conversion]) -> NewContents {
    let content =
        |change: ChangedFile<'_>| Some((fs::canonicalize(change.manifest.path()?).ok()?, change.after().into()));
    changed_files(manifests, results).filter_map(content).collect()
}
