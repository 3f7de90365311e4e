//! Defaults and validates the objects of several files together. Manifests come in, and out comes a verdict on each
//! object, or a report on the whole run.

mod class_patches;
mod defaults;
mod explain;
mod layer;
mod neighbours;
mod patches;
pub(crate) mod placeholders;
pub(crate) mod related;
mod rendered;
mod report;
pub(crate) mod rules;
pub(crate) mod run;
pub(crate) mod stored;
mod summary;
mod update;

use capikit_meta::Finding;
use capikit_validate::{Admission, Validator};

use self::run::Run;
pub use self::{explain::UnknownRuleError, report::ValidationReport, summary::ValidationSummary};
use crate::{
    crds::Crds,
    manifest::{Manifest, Object},
};

/// Defaults and validates the objects of files. The rules for one object can look up all the others.
///
/// ```
/// use capikit::manifest::{Manifest, Validation};
/// use capikit::validate::Validator;
///
/// let set = "apiVersion: addons.cluster.x-k8s.io/v1beta1\nkind: ClusterResourceSet\nmetadata: {name: cni}\nspec:
///   clusterSelector: {matchLabels: {cni: calico}}";
/// let [old, new] = [set, &set.replace("calico", "cilium")].map(|text| Manifest::parse(text.as_bytes()).unwrap());
///
/// let files = [new];
/// let verdicts = Validation::new(&Validator::cluster_api()).old(&old).run(&files);
/// let finding = &verdicts[0][0].findings()[0];
/// assert_eq!(finding.rule, "clusterresourceset/selector-immutable");
/// assert_eq!(verdicts[0][0].object.position(&finding.path).line, 5);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Validation<'v> {
    validator: &'v Validator,
    old: Vec<Manifest>,
    related: Vec<Manifest>,
    crds: Crds,
    is_strict: bool,
    denies_warnings: bool,
    renders: bool,
    keeps_defaulted: bool,
    /// Ids of rules, or the parts of them after the slash.
    allowed: Vec<String>,
}

/// The result of validating one object.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verdict<'a> {
    /// The object in its file.
    pub object: Object<'a>,
    /// What a cluster would make of it; `None` if it is a kustomize patch, or of a kind that there are no rules for.
    pub admission: Option<Admission>,
    role: Role,
    /// The findings on an object without an admission.
    other_findings: Vec<Finding>,
}

/// What a document turned out to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Role {
    /// A whole object, which was checked.
    Checked,
    /// A kustomize patch, whose fields were checked.
    Patch,
    /// A CRD, a kustomization or a list of JSON patches: it tells how to treat other objects.
    Auxiliary,
    /// An object or a patch of a kind that there are no rules for.
    Unchecked,
}

impl Verdict<'_> {
    /// The findings, in the order of the file.
    pub fn findings(&self) -> &[Finding] {
        self.admission.as_ref().map_or(&self.other_findings, |admission| &admission.findings)
    }

    fn findings_mut(&mut self) -> &mut Vec<Finding> {
        self.admission.as_mut().map_or(&mut self.other_findings, |admission| &mut admission.findings)
    }
}

impl<'v> Validation<'v> {
    /// Checks each object as its creation in an empty cluster.
    pub fn new(validator: &'v Validator) -> Self {
        let (old, related, crds, allowed) = Default::default();
        Self {
            validator,
            old,
            related,
            crds,
            is_strict: false,
            denies_warnings: false,
            renders: true,
            keeps_defaulted: true,
            allowed,
        }
    }

    /// Adds stored objects, from a cluster or from an earlier commit. An object with the group, kind and name of one is
    /// checked as its update, unless both have a namespace and those differ.
    pub fn old(mut self, manifest: &Manifest) -> Self {
        self.old.push(manifest.clone());
        self
    }

    /// Adds objects for rules to look up. They are not checked themselves.
    pub fn related(mut self, manifest: &Manifest) -> Self {
        self.related.push(manifest.clone());
        self
    }

    /// Like [`Self::old`] and [`Self::related`], without a copy of each manifest.
    #[doc(hidden)]
    pub fn with_existing(mut self, old: Vec<Manifest>, related: Vec<Manifest>) -> Self {
        self.old.extend(old);
        self.related.extend(related);
        self
    }

    /// Leaves [`Admission::defaulted`] out of the verdicts. Those objects take more memory than all the rest of a run.
    #[doc(hidden)]
    pub fn without_defaulted(self) -> Self {
        Self { keeps_defaulted: false, ..self }
    }

    /// Checks objects of other kinds against these CRDs. CRDs among the inputs and the related objects are always used,
    /// and win over these.
    pub fn crds(self, crds: Crds) -> Self {
        Self { crds, ..self }
    }

    /// Whether a [report](Self::report) renders each Cluster whose class and templates are at hand, and warns of what
    /// would stall it. By default it does.
    pub fn render(self, renders: bool) -> Self {
        Self { renders, ..self }
    }

    /// Makes a [report](Self::report) refuse the input if anything was not checked, or if a Cluster would stall.
    pub fn strict(self, is_strict: bool) -> Self {
        Self { is_strict, ..self }
    }

    /// Makes a [report](Self::report) refuse the input for any warning.
    pub fn deny_warnings(self, denies_warnings: bool) -> Self {
        Self { denies_warnings, ..self }
    }

    /// Leaves the warnings of a rule out of a [report](Self::report). The part of an id after its slash stands for
    /// that rule in every kind.
    ///
    /// # Errors
    ///
    /// There is no such rule.
    pub fn allow(mut self, rule: &str) -> Result<Self, UnknownRuleError> {
        self.explain(rule)?;
        self.allowed.push(rule.into());
        Ok(self)
    }

    /// The verdict on each object of each file, using all cores.
    #[must_use]
    pub fn run<'a>(self, files: &'a [Manifest]) -> Vec<Vec<Verdict<'a>>> {
        Run::new(&self, files).verdicts(files)
    }
}
