//! The result of migrating files, before anything is written: it can be counted, shown as a diff, or written in place.

use std::io;

use super::{
    changed_file::ChangedFile,
    diff,
    input::Input,
    read::Files,
    replace::{self, WriteError},
    summary::Summary,
};
use crate::{
    kustomization::PatchFiles,
    manifest::Manifest,
    migrate::{Migration, conversion::Conversion},
    note::NoteKind,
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
        Changes { files: self, conversions: migration.run(&self.manifests), broken, denies_loss: false }
    }
}

impl Changes<'_> {
    /// Whether a lost value refuses the conversion; by default it does not.
    pub fn deny_loss(self, denies_loss: bool) -> Self {
        Self { denies_loss, ..self }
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

    /// Counts the files, objects, notes and patches.
    pub fn summary(&self) -> Summary {
        let sum = |count: fn(&Conversion) -> usize| self.conversions.iter().map(count).sum();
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
        self.conversions()
            .filter_map(|(manifest, conversion)| Some(ChangedFile { manifest, text: conversion.text.as_deref()? }))
            .filter(|change| change.text != change.manifest.text())
    }

    fn count_errors(&self) -> usize {
        self.broken + self.count_notes(NoteKind::Error)
    }

    fn count_notes(&self, kind: NoteKind) -> usize {
        self.conversions.iter().flat_map(|conversion| &conversion.notes).filter(|note| note.kind == kind).count()
    }
}
