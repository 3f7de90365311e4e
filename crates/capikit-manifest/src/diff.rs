//! Compares two sets of files. Old and new manifests come in, and out comes each change with its effect and its line.

mod cluster_names;
mod comparison;
mod markdown;
mod outline;
mod report;
mod text;
mod uncompared;

use capikit_render::Renderer;
use capikit_validate::Validator;

use self::comparison::Comparison;
pub use self::report::{DiffFormat, DiffReport, FileChange};
use crate::{
    crds::Crds,
    files::Files,
    fleet::Fleet,
    manifest::Manifest,
    validate::{Validation, run::Run},
};

/// Tells what applying new files in place of old ones does, above all which machines it replaces.
///
/// Objects are paired as [`Validation::old`] pairs them, and each Cluster with a topology is rendered on both sides.
///
/// ```
/// use capikit::manifest::{Diff, files::{Files, Input}};
/// use capikit::{render::diff::Effect, validate::Validator};
///
/// let directory = tempfile::tempdir()?;
/// let files = |name: &str, password: &str| -> Result<Files, Box<dyn std::error::Error>> {
///     let path = directory.path().join(name);
///     let secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: login}\nstringData:\n  password: ";
///     std::fs::write(&path, [secret, password].concat())?;
///     Ok(Files::read(&[Input::Path(path)])?)
/// };
/// let report = Diff::new(&Validator::cluster_api()).run(&files("old.yaml", "one")?, &files("new.yaml", "two")?);
///
/// assert!(!report.has(Effect::Rollout));
/// assert_eq!(report.changes[0].position.unwrap().line, 5);
/// assert_eq!(report.changes[0].change.after, None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Diff<'v> {
    /// Holds the related objects and the CRDs.
    validation: Validation<'v>,
}

impl<'v> Diff<'v> {
    /// Compares the objects of the two sets and no others.
    pub fn new(validator: &'v Validator) -> Self {
        Self { validation: Validation::new(validator) }
    }

    /// Adds objects that exist on both sides: classes, templates, CRDs, and Clusters whose class changes.
    pub fn related(self, manifest: &Manifest) -> Self {
        Self { validation: self.validation.related(manifest) }
    }

    /// Takes the defaults, schemas and contracts of providers' kinds from these CRDs. CRDs among the files and the
    /// related objects are always used, and win over these.
    pub fn crds(self, crds: Crds) -> Self {
        Self { validation: self.validation.crds(crds) }
    }

    /// Compares the two sets, using all cores. Nothing is compared if a file is broken, because its objects would seem
    /// to be created or deleted.
    pub fn run(self, old: &Files, new: &Files) -> DiffReport {
        let [old_run, new_run] = [old, new].map(|files| Run::new(&self.validation, &files.manifests));
        let broken_crds = if new_run.broken_crds.is_empty() { &old_run.broken_crds } else { &new_run.broken_crds };
        let mut report = DiffReport {
            broken: [&old.broken, &new.broken, broken_crds].map(Vec::as_slice).concat(),
            ..Default::default()
        };
        if !report.broken.is_empty() {
            return report;
        }

        let renderer = || Renderer::new(new_run.validator);
        let old_fleet = Fleet::new(&old_run, renderer().validate_results(false));
        let new_fleet = Fleet::new(&new_run, renderer());
        Comparison::new([&old_run, &new_run], [&old_fleet, &new_fleet], &new.manifests).add_to(&mut report);
        uncompared::add_to(&mut report, [&old_run, &new_run], [old, new]);
        report.changes.sort_by_key(|one| one.change.effect);
        report
    }
}
