//! Converts manifests to another API version, keeping their comments, layout and placeholders.
//!
//! The scheme converts objects as plain data. Everything else that is known here about two versions, such as where a
//! field moves or whether it changes shape, comes from their schemas and from watching that conversion. A new field or
//! version therefore needs no code here.
//!
//! A run goes through these modules, from the whole to the part:
//!
//! | Module | Job |
//! | --- | --- |
//! | `inputs` | Indexes all files, because some objects are converted with a look at others |
//! | `chunk` | Splits each file into units of work |
//! | `document` | Decides what to do with each object of a document, and writes the new text |
//! | `legacy` | Reshapes v1alpha1 and v1alpha2 objects into v1alpha3 |
//! | `class` | Translates the JSON patches of a ClusterClass |
//! | `kustomize` | Translates kustomizations and their patches, for all files at once |
//! | `object` | Converts one object, so that each value keeps its comments |
//! | `proof` | Renders a ClusterClass before and after, and reports the differences |

mod chunk;
mod class;
pub(crate) mod conversion;
mod converter;
mod document;
mod dropped_placeholders;
mod field_moves;
mod inputs;
mod key_order;
mod kustomize;
mod legacy;
mod legacy_version;
mod merge_patch;
mod object;
pub(crate) mod pointer;
mod probe;
mod proof;
mod reinsertion;
mod removal;
mod settings;
pub(crate) mod shape;
mod slots;

use std::fmt;

use capikit_meta::convert::{Resolver, TargetVersion};
use capikit_scheme::Scheme;

use self::{conversion::Conversion, document::ChunkMigration, inputs::InputIndex, settings::Settings};
use crate::{
    format::Format,
    manifest::Manifest,
    note::NoteKind,
    parallel::{self, Workload},
};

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
    settings: Settings<'a>,
    progress: &'a (dyn Fn(usize, usize) + Sync),
    proves_classes: bool,
}

impl<'a> Migration<'a> {
    /// Converts the objects that the scheme knows to a version such as `v1beta2`, and passes all others through.
    pub fn new(scheme: &'a Scheme, version: &'a str) -> Self {
        let settings = Settings { scheme, version, resolver: &TargetVersion, format: None };
        Self { settings, progress: &|_, _| (), proves_classes: true }
    }

    /// Where references get their versions when converting from v1beta2; [`TargetVersion`] by default.
    pub fn resolver(self, resolver: &'a dyn Resolver) -> Self {
        Self { settings: Settings { resolver, ..self.settings }, ..self }
    }

    /// The format of the results. By default each file keeps its own.
    pub fn format(self, format: Format) -> Self {
        Self { settings: Settings { format: Some(format), ..self.settings }, ..self }
    }

    /// What to call, from any thread, with the number of steps that are done and of all.
    pub fn progress(self, progress: &'a (dyn Fn(usize, usize) + Sync)) -> Self {
        Self { progress, ..self }
    }

    /// The same migration as it would change files in place: each keeps its format. It is for the texts alone, so it
    /// reports no progress and leaves out the proof of classes, which gives only notes.
    pub(crate) fn texts_in_place(self) -> Self {
        Self { settings: Settings { format: None, ..self.settings }, progress: &|_, _| (), proves_classes: false }
    }

    pub(crate) fn has_format(&self) -> bool {
        self.settings.format.is_some()
    }

    pub(crate) fn scheme(&self) -> &'a Scheme {
        self.settings.scheme
    }

    /// The result for each file, using all cores.
    ///
    /// Pass files that belong together in one call: a ClusterClass is translated with a look at its templates, and a
    /// kustomization tells which files are patches.
    #[must_use]
    pub fn run(&self, files: &[Manifest]) -> Vec<Conversion> {
        let inputs = InputIndex::of(files, self.settings.scheme);
        let prover = self.proves_classes.then(|| proof::Prover::new(files, &self.settings, &inputs));
        let kustomize = kustomize::plan(files, &self.settings, &inputs);
        let by_file = Vec::from_iter(files.iter().map(|file| (file, chunk::split(file, self.settings.format))));
        let chunks =
            Vec::from_iter(by_file.iter().flat_map(|(file, chunks)| chunks.iter().map(move |chunk| (*file, chunk))));
        let mut results = parallel::map_with_progress(&chunks, Workload::of(files), self.progress, |&(file, chunk)| {
            ChunkMigration::new(&self.settings, &inputs, prover.as_ref(), &kustomize).run(file, *chunk)
        })
        .into_iter();

        let gather = |(file, chunks): &(&Manifest, Vec<_>)| {
            let mut all = Conversion { notes: file.findings_as_warnings(), ..Conversion::default() };
            let texts = results.by_ref().take(chunks.len()).map(|(text, one)| {
                all.notes.extend(one.notes);
                all.objects += one.objects;
                all.patches_translated += one.patches_translated;
                all.patches_left += one.patches_left;
                all.proofs += one.proofs;
                text
            });
            let text = file.join(texts, self.settings.format);
            dropped_placeholders::excuse_those_still_used(&mut all.notes, &text);
            all.notes.sort_by_key(|note| note.position);
            Conversion { text: all.notes.iter().all(|note| note.kind != NoteKind::Error).then_some(text), ..all }
        };
        by_file.iter().map(gather).collect()
    }
}

impl fmt::Debug for Migration<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Migration")
            .field("version", &self.settings.version)
            .field("format", &self.settings.format)
            .finish_non_exhaustive()
    }
}
