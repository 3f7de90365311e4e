//! Puts together all that a run has to say: on its files, on their objects, and on what it has left unchecked.

use std::collections::HashSet;

use capikit_meta::{FieldPath, Finding};

use super::{
    Role, Validation, Verdict, class_patches, explain::selects, rendered, rules::Rule, run::Run,
    summary::ValidationSummary,
};
use crate::{
    diagnostic::Diagnostic,
    file_finding::FileFinding,
    files::{Broken, Files, Input, Skipped},
    manifest::{Manifest, Object},
    object_id::is_built_in,
    parallel::Workload,
};

/// The result of validating files.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ValidationReport<'a> {
    /// The verdict on each object of each manifest.
    pub verdicts: Vec<Vec<Verdict<'a>>>,
    /// The files that do not parse, those with CRDs included.
    pub broken: Vec<Broken>,
    /// The errors and warnings on all other files, without the allowed ones.
    pub findings: Vec<Diagnostic>,
    /// The counts.
    pub summary: ValidationSummary,
    /// Whether the run fails: for an error, or for what `strict` or `deny_warnings` do not let through.
    pub is_refused: bool,
}

impl ValidationReport<'_> {
    /// An error for each broken file, and then the findings.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        self.syntax_errors().into_iter().chain(self.findings.iter().cloned()).collect()
    }

    /// The first part of [`Self::diagnostics`], for a caller that need not copy the findings.
    #[doc(hidden)]
    pub fn syntax_errors(&self) -> Vec<Diagnostic> {
        let of_broken = self.broken.iter().map(|Broken { input, error, .. }| {
            let finding = Rule::Syntax.error(FieldPath::default(), &error.message);
            Diagnostic::of_file(&finding, input.clone(), Some(error.position))
        });
        of_broken.collect()
    }
}

impl Validation<'_> {
    /// Like [`Self::run`], and also reports on the files themselves, on what was not checked, and on Clusters that
    /// would stall.
    ///
    /// ```
    /// use capikit::manifest::{Validation, files::{Files, Input}};
    /// use capikit::validate::Validator;
    ///
    /// let directory = tempfile::tempdir()?;
    /// std::fs::write(directory.path().join("secret.yaml"), "apiVersion: v1\nkind: Secret\n")?;
    /// let (files, validator) = (Files::read(&[Input::Path(directory.path().into())])?, Validator::cluster_api());
    ///
    /// assert!(!Validation::new(&validator).report(&files).is_refused);
    /// assert!(Validation::new(&validator).strict(true).report(&files).is_refused);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn report<'a>(self, files: &'a Files) -> ValidationReport<'a> {
        let run = Run::new(&self, &files.manifests);
        let verdicts = run.verdicts(&files.manifests);
        let broken = [&*files.broken, &run.broken_crds].concat();
        let summary =
            ValidationSummary { errors: broken.len(), skipped_files: files.skipped.len(), ..Default::default() };

        let mut tally = Tally { settings: &self, findings: Vec::new(), summary, unchecked_kinds: HashSet::new() };
        for (manifest, verdicts) in files.manifests.iter().zip(&verdicts) {
            tally.add_file(manifest, verdicts);
        }
        let rendered = rendered::warnings(&run, &verdicts, Workload::of(&files.manifests));
        for warning in class_patches::warnings(&run, &verdicts, &rendered).iter().chain(&rendered) {
            let warnings_before = tally.summary.warnings;
            tally.add_on(warning.object, &warning.finding);
            tally.summary.stalls += usize::from(warning.stalls && tally.summary.warnings > warnings_before);
        }
        for old in &run.stored.unmatched {
            let message = "is among the old objects and matches no input, so nothing was checked as its update";
            tally.add_on(old.object, &Rule::OldUnmatched.warning(FieldPath::default(), message));
        }
        if self.is_strict {
            files.skipped.iter().for_each(|skipped| tally.add_skipped(skipped));
            for input in files.empty_inputs() {
                tally.add_on_file(input, &Rule::NoObjects.unchecked(FieldPath::default(), "this input has no objects"));
            }
        }

        let Tally { findings, summary, .. } = tally;
        let is_refused = summary.errors > 0
            || self.is_strict && summary.unchecked + summary.stalls > 0
            || self.denies_warnings && summary.warnings > 0;
        ValidationReport { verdicts, broken, findings, summary, is_refused }
    }
}

/// A report in the making.
struct Tally<'s, 'a> {
    settings: &'s Validation<'s>,
    findings: Vec<Diagnostic>,
    summary: ValidationSummary,
    /// The groups and kinds that have been reported as unchecked.
    unchecked_kinds: HashSet<Option<(&'a str, &'a str)>>,
}

impl<'a> Tally<'_, 'a> {
    fn add_file(&mut self, manifest: &Manifest, verdicts: &[Verdict<'a>]) {
        let start = self.findings.len();
        for FileFinding { position, object, finding } in manifest.findings() {
            self.add(&finding, || match object.and_then(|index| verdicts.get(index)) {
                Some(verdict) => verdict.object.diagnostic(&finding).at(position),
                None => Diagnostic::of_file(&finding, Input::of(manifest), Some(position)),
            });
        }
        for verdict in verdicts {
            verdict.findings().iter().for_each(|finding| self.add_on(verdict.object, finding));
            match verdict.role {
                Role::Checked => self.summary.objects += 1,
                Role::Patch => self.summary.kustomize_patches += 1,
                Role::Auxiliary => {}
                Role::Unchecked => self.add_unchecked(verdict.object),
            }
        }
        self.findings[start..].sort_by_key(|diagnostic| diagnostic.position);
    }

    /// Counts an object of a kind without rules. A strict run also reports the first of each kind.
    fn add_unchecked(&mut self, object: Object<'a>) {
        let needs_crd = object.group_kind().is_some_and(|(group, _)| !is_built_in(group));
        self.summary.skipped_objects += 1;
        self.summary.skipped_kinds.insert(object.kind().unwrap_or("no kind").into());
        self.summary.lacks_crds |= needs_crd;
        if !self.settings.is_strict || !self.unchecked_kinds.insert(object.group_kind()) {
            return;
        }
        let rule = Rule::Unchecked.id_for(object.kind().unwrap_or("document"));
        let why = match object.group_kind() {
            None => "is not checked, because a document needs both an apiVersion and a kind".into(),
            Some(_) if needs_crd => "no object of this kind is checked; pass its CRD with --crds".into(),
            Some(_) => format!("capikit has no schema for this kind; check it in another way, and --allow {rule}"),
        };
        self.add_on(object, &Finding::unchecked(rule, FieldPath::from_iter(["kind"]), why));
    }

    fn add_skipped(&mut self, skipped: &Skipped) {
        let why = match skipped.hides() {
            Ok(None) => return,
            Ok(Some(hidden)) => format!("this was skipped, and {hidden}"),
            Err(error) => format!("this was skipped, and cannot be read: {}", error.source),
        };
        let message = format!("{why}; name it as an input, check what is made from it, or --exclude it");
        self.add_on_file(&skipped.input, &Rule::SkippedFile.unchecked(FieldPath::default(), message));
    }

    fn add_on(&mut self, object: Object<'_>, finding: &Finding) {
        self.add(finding, || object.diagnostic(finding));
    }

    fn add_on_file(&mut self, file: &Input, finding: &Finding) {
        self.add(finding, || Diagnostic::of_file(finding, file.clone(), None));
    }

    fn add(&mut self, finding: &Finding, diagnostic: impl FnOnce() -> Diagnostic) {
        if finding.is_error() {
            self.summary.errors += 1;
        } else if self.settings.allowed.iter().any(|allowed| selects(allowed, &finding.rule)) {
            self.summary.allowed += 1;
            return;
        } else {
            self.summary.warnings += 1;
            self.summary.unchecked += usize::from(finding.is_unchecked);
        }
        self.findings.push(diagnostic());
    }
}
