//! Converting files.
//!
//! Objects are converted as plain data by the scheme. All else that is known here about two versions, such as where a
//! field goes or whether it changes shape, comes from their schemas and from watching that conversion.

mod adopt;
mod carry;
mod class;
mod hold;
mod inputs;
mod job;
mod kustomize;
mod legacy;
mod overlay;
mod piece;
mod route;
mod shape;

use std::{
    fmt,
    sync::atomic::{AtomicUsize, Ordering},
};

use capikit_meta::convert::{Resolver, TargetVersion};
use capikit_scheme::Scheme;

use self::{inputs::Inputs, job::Job};
use crate::{Format, Manifest, Note, NoteKind, parallel};

/// Converts files to an API version, and keeps their comments, layout and `${PLACEHOLDERS}`.
///
/// ```
/// use capikit::manifest::{Manifest, Migration};
/// use capikit::scheme::Scheme;
///
/// let file = Manifest::parse(b"\
/// apiVersion: cluster.x-k8s.io/v1beta1
/// kind: MachineSet
/// spec:
///   selector: {matchLabels: {pool: general}}
///   replicas: ${WORKERS}
///   deletePolicy: Oldest # the new ones have the larger disks
/// ")?;
/// let conversions = Migration::new(&Scheme::cluster_api(), "v1beta2").run(&[file]);
///
/// assert_eq!(conversions[0].text.as_deref(), Some("\
/// apiVersion: cluster.x-k8s.io/v1beta2
/// kind: MachineSet
/// spec:
///   selector: {matchLabels: {pool: general}}
///   replicas: ${WORKERS}
///   deletion:
///     order: Oldest # the new ones have the larger disks
/// "));
/// # Ok::<(), capikit::manifest::SyntaxError>(())
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Migration<'a> {
    scheme: &'a Scheme,
    version: &'a str,
    resolver: &'a dyn Resolver,
    format: Option<Format>,
    progress: &'a (dyn Fn(usize, usize) + Sync),
}

/// What a [`Migration`] made of one file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub struct Conversion {
    /// The whole file at the target version; `None` if any note is an error.
    pub text: Option<String>,
    /// All errors, losses, things to do and warnings, in the order of the file.
    pub notes: Vec<Note>,
    /// How many objects changed.
    pub objects: usize,
    /// How many JSON patches of ClusterClasses now fit the new version.
    pub patches_translated: usize,
    /// How many have no safe translation. Each has a [`NoteKind::Todo`].
    pub patches_left: usize,
}

impl<'a> Migration<'a> {
    /// Converts the objects that the scheme knows to a version such as `v1beta2`, and passes all others through.
    pub fn new(scheme: &'a Scheme, version: &'a str) -> Self {
        Self { scheme, version, resolver: &TargetVersion, format: None, progress: &|_, _| () }
    }

    /// Where references get their versions on the way down; [`TargetVersion`] by default.
    pub fn resolver(self, resolver: &'a dyn Resolver) -> Self {
        Self { resolver, ..self }
    }

    /// The format of the results. By default each file keeps its own.
    pub fn format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// What to call, from any thread, with the number of steps that are done and of all.
    pub fn progress(self, progress: &'a (dyn Fn(usize, usize) + Sync)) -> Self {
        Self { progress, ..self }
    }

    /// The result for each file, using all cores.
    ///
    /// Pass files that belong together in one call: a ClusterClass is translated with a look at its templates, and a
    /// kustomization tells which files are patches.
    #[must_use]
    pub fn run(&self, files: &[Manifest]) -> Vec<Conversion> {
        let (inputs, done) = (Inputs::of(files, self.scheme), AtomicUsize::new(0));
        let by_file = Vec::from_iter(files.iter().map(|file| (file, piece::of(file, self.format))));
        let pieces =
            Vec::from_iter(by_file.iter().flat_map(|(file, pieces)| pieces.iter().map(move |piece| (*file, piece))));
        let mut results = parallel::map(&pieces, |&(file, piece)| {
            let result = Job::new(self, &inputs).piece(file, *piece);
            (self.progress)(done.fetch_add(1, Ordering::Relaxed) + 1, pieces.len());
            result
        })
        .into_iter();

        let gather = |(file, pieces): &(&Manifest, Vec<_>)| {
            let mut all = Conversion::default();
            let texts = results.by_ref().take(pieces.len()).map(|(text, one)| {
                all.notes.extend(one.notes);
                all.objects += one.objects;
                all.patches_translated += one.patches_translated;
                all.patches_left += one.patches_left;
                text
            });
            let text = file.join(texts, self.format);
            all.notes.sort_by_key(|note| note.position);
            Conversion { text: all.notes.iter().all(|note| note.kind != NoteKind::Error).then_some(text), ..all }
        };
        by_file.iter().map(gather).collect()
    }
}

impl fmt::Debug for Migration<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Migration")
            .field("version", &self.version)
            .field("format", &self.format)
            .finish_non_exhaustive()
    }
}
