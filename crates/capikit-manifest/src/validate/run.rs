//! One run over some files: sorts their objects by what they are, and gives each its verdict. Rendering starts from the
//! same objects and CRDs.

use std::{collections::BTreeSet, sync::Arc};

use capikit_meta::{FieldPath, Finding};
use capikit_validate::{Admission, CrdValidator, Lookup, Source, Validator};
use serde_json::Value;

use super::{
    Role, Validation, Verdict,
    layer::Layer,
    neighbours, patches,
    placeholders::{self, Request},
    related::{RelatedObjects, View},
    rules::Rule,
    stored::{Pair, StoredObjects},
    update,
};
use crate::{
    crds::{Crds, GroupKind, defined_kind},
    files::Broken,
    fleet::kinds,
    kustomization::{PatchFiles, is_kustomization},
    manifest::{Manifest, Object},
    nearest::Located,
    object_id::CRD,
    parallel::{self, Workload},
    references,
};

/// All that is worked out once for the objects of a run.
pub(crate) struct Run<'a> {
    pub(crate) validator: &'a Validator,
    custom_kinds: CrdValidator,
    /// The same, and the kinds of classes whose CRDs have no schema.
    pub(crate) kinds_for_rendering: CrdValidator,
    /// Whether there is an object of a kind that the class of an input Cluster has a template of.
    pub(super) has_templates: bool,
    /// The files of `--crds` that were needed, and do not parse.
    pub(crate) broken_crds: Vec<Broken>,
    /// Every document of the input files, in their order.
    inputs: Vec<Arc<Located<'a>>>,
    patch_files: PatchFiles,
    pub(crate) related: RelatedObjects<'a>,
    pub(super) stored: StoredObjects<'a>,
    has_unfilled: bool,
    keeps_defaulted: bool,
}

impl<'a> Run<'a> {
    pub(crate) fn new(settings: &'a Validation<'_>, files: &'a [Manifest]) -> Self {
        let all_files = || settings.related.iter().chain(&settings.old).chain(files);
        let patch_files = PatchFiles::of(all_files());
        let located = |files: &'a [Manifest]| Vec::from_iter(files.iter().flat_map(Located::all_in));
        let whole_objects = |objects: &[Arc<Located<'a>>]| {
            let of_files = objects.chunk_by(|first, second| first.location == second.location);
            let whole =
                of_files.filter(|all| !all.first().is_some_and(|one| patch_files.contains(one.object.manifest)));
            Vec::from_iter(whole.flatten().filter(|located| !is_kustomize_file(located.object)).cloned())
        };

        let inputs = located(files);
        let input_layer = Layer::new(whole_objects(&inputs));
        let stored = StoredObjects::pair(&whole_objects(&located(&settings.old)), files, &input_layer.by_name);
        let existing = [whole_objects(&located(&settings.related)), stored.unmatched.clone()].map(Layer::new);
        let source = if settings.related.is_empty() { Source::Manifests } else { Source::Dump };

        let mut run = Self {
            validator: settings.validator,
            custom_kinds: CrdValidator::default(),
            kinds_for_rendering: CrdValidator::default(),
            has_templates: false,
            broken_crds: Vec::new(),
            inputs,
            patch_files,
            related: RelatedObjects::new(input_layer, existing, source),
            stored,
            has_unfilled: all_files().any(Manifest::has_unfilled),
            keeps_defaulted: settings.keeps_defaulted,
        };
        let of_classes = if settings.renders { kinds::of_classes(&run.related) } else { BTreeSet::new() };
        let is_of_class = |(group, kind): (&str, &str)| of_classes.contains(&(group.into(), kind.into()));
        run.has_templates =
            !of_classes.is_empty() && run.related.all().filter_map(|object| object.group_kind()).any(is_of_class);
        run.add_crds(&settings.crds, &Vec::from_iter(settings.related.iter().chain(files)), of_classes);
        run
    }

    /// Parses the CRDs that the inputs need, and those of the kinds `of_classes`.
    fn add_crds(&mut self, crds: &Crds, files: &[&Manifest], mut of_classes: BTreeSet<GroupKind>) {
        let definitions = crds.definitions(&self.foreign_kinds(&of_classes), files).unwrap_or_else(|broken| {
            self.broken_crds = broken;
            Vec::new()
        });
        definitions.iter().filter_map(defined_kind).for_each(|kind| _ = of_classes.remove(&kind));
        // An object whose CRD is too incomplete to add counts as unchecked.
        definitions.into_iter().for_each(|crd| _ = self.custom_kinds.add(crd));
        self.kinds_for_rendering = self.custom_kinds.clone();
        for crd in kinds::crds_without_schema(&self.related, &of_classes) {
            _ = self.kinds_for_rendering.add(crd);
        }
    }

    /// How many documents of the inputs are kustomize patches.
    pub(crate) fn patch_count(&self) -> usize {
        let of_files = self.inputs.chunk_by(|first, second| first.location == second.location);
        let is_patch_file = |all: &&[Arc<Located<'a>>]| self.patch_files.contains(all[0].object.manifest);
        of_files.filter(is_patch_file).map(<[_]>::len).sum()
    }

    /// The kinds that need a CRD, among the inputs and some `others`.
    fn foreign_kinds(&self, others: &BTreeSet<GroupKind>) -> BTreeSet<GroupKind> {
        let mut kinds = BTreeSet::from_iter(self.inputs.iter().filter_map(|located| located.object.group_kind()));
        kinds.extend(others.iter().map(|(group, kind)| (group.as_str(), kind.as_str())));
        let foreign = kinds.into_iter().filter(|(group, kind)| self.validator.scheme().kind(group, kind).is_none());
        foreign.map(|(group, kind)| (group.into(), kind.into())).collect()
    }

    /// The verdict on each object of each of the run's input files.
    pub(super) fn verdicts<'f>(&self, files: &'f [Manifest]) -> Vec<Vec<Verdict<'f>>> {
        let objects = Vec::from_iter(files.iter().flat_map(Manifest::objects).zip(&self.inputs));
        let verdicts = parallel::map(&objects, Workload::of(files), |(object, located)| self.verdict(*object, located));

        // These warnings are for the second definition, or the first use, so they are added in order.
        let (mut verdicts, mut unfilled) = (verdicts.into_iter(), placeholders::Warnings::default());
        let mut complete = |(repetition, mut verdict): (Option<Finding>, Verdict<'f>)| {
            let (object, role) = (verdict.object, verdict.role);
            let findings = verdict.findings_mut();
            if matches!(role, Role::Checked | Role::Patch) {
                findings.extend(unfilled.on(object));
            }
            findings.extend(repetition.filter(|_| !self.patch_files.contains(object.manifest)));
            findings.sort_by_cached_key(|finding| object.position(&finding.path));
            verdict
        };
        let of_file = |file| {
            // A list that grows by itself has room for four, and there may be a file for each object.
            let mut all = Vec::with_capacity(Manifest::objects(file).count());
            all.extend(neighbours::repetitions(file).zip(&mut verdicts).map(&mut complete));
            all
        };
        files.iter().map(of_file).collect()
    }

    fn verdict<'f>(&self, object: Object<'f>, located: &Located<'a>) -> Verdict<'f> {
        let verdict = |role, other_findings| Verdict { object, admission: None, role, other_findings };
        if is_kustomization(object) {
            let role = if is_kustomize_file(object) { Role::Auxiliary } else { Role::Unchecked };
            return verdict(role, patches::check_inline(object, |patch| self.check_patch(patch)));
        }
        if object.group_kind() == Some(CRD) || self.patch_files.is_configuration(object.manifest) {
            return verdict(Role::Auxiliary, Vec::new());
        }
        if self.patch_files.contains(object.manifest) {
            return match self.check_patch(object) {
                Some(findings) => verdict(Role::Patch, findings),
                None if object.node.is_list() => verdict(Role::Auxiliary, Vec::new()),
                None => verdict(Role::Unchecked, Vec::new()),
            };
        }

        let (stored, view) = (self.stored.of(object), self.related.seen_from(located));
        let old = stored.map(|pair| pair.stored.object.to_value());
        let mut admission = self.admit_written(object, old.as_ref(), &view);
        admission.iter_mut().filter(|_| !self.keeps_defaulted).for_each(|admission| admission.defaulted = None);
        let misspelt = if admission.is_none() { self.why_overlooked(object) } else { None };
        let is_judged = admission.is_some() || misspelt.as_ref().is_some_and(Finding::is_error);

        let role = if is_judged { Role::Checked } else { Role::Unchecked };
        let mut verdict = Verdict { admission, ..verdict(role, Vec::from_iter(misspelt)) };
        let is_known =
            object.group_kind().and_then(|(group, kind)| self.validator.scheme().kind(group, kind)).is_some();
        let findings = verdict.findings_mut();
        let spec = object.node.get("spec").map(references::searched_part).unwrap_or_default();
        let dangling = neighbours::dangling_references(located, &spec, is_known, &self.related);
        let dangling = neighbours::not_yet_reported(dangling, findings);
        findings.extend(dangling);
        findings.extend(view.into_warnings().chain(stored.filter(|_| is_judged).and_then(ambiguous_update)));
        findings.shrink_to_fit();
        verdict
    }

    /// Like [`Self::admit`], for an object that may have placeholders, and an `old` one that may lack its defaults.
    pub(crate) fn admit_written(
        &self,
        object: Object<'_>,
        old: Option<&Value>,
        lookup: &View<'_, '_>,
    ) -> Option<Admission> {
        let request = Request { object, old, lookup, run_has_unfilled: self.has_unfilled };
        placeholders::admit(request, |object, old, lookup| match old {
            Some(old) => update::admit(&|object, old| self.admit(object, old, lookup), object, old),
            None => self.admit(object, None, lookup),
        })
    }

    /// What a cluster makes of an object. Our own rules come before a CRD. `None` if there is neither for its kind.
    pub(crate) fn admit(&self, object: &Value, old: Option<&Value>, lookup: &dyn Lookup) -> Option<Admission> {
        self.validator.admit(object, old, lookup).or_else(|_| self.custom_kinds.admit(object, old)).ok()
    }

    /// The findings on the fields of a strategic-merge patch. `None` if there are no rules for its kind.
    fn check_patch(&self, patch: Object<'_>) -> Option<Vec<Finding>> {
        let value = patch.to_value();
        let findings = self.validator.validate_patch(&value).or_else(|_| self.custom_kinds.validate_patch(&value));
        Some(placeholders::without_dependent(patch, findings.ok()?))
    }

    /// What keeps an object that has neither rules nor a CRD from being one that has.
    fn why_overlooked(&self, object: Object<'_>) -> Option<Finding> {
        object.why_overlooked(self.validator.scheme()).or_else(|| self.custom_kinds.misspelt_kind(&object.to_value()))
    }
}

/// Whether an object is for kustomize itself. A Kustomization of Flux is an object in a cluster.
fn is_kustomize_file(object: Object<'_>) -> bool {
    is_kustomization(object) && object.api_version().is_none_or(|version| version.starts_with("kustomize.config."))
}

/// The warning that an input could be the update of either of two stored objects.
fn ambiguous_update(Pair { stored, rival, .. }: &Pair<'_>) -> Option<Finding> {
    let (chosen, rival) = (stored.object.place(), rival.as_ref()?.place());
    let message = format!(
        "was checked as an update of the object at {chosen}, and the one at {rival} matches as well; \
         give this one its namespace, or leave the other out"
    );
    Some(Rule::Ambiguous.warning(FieldPath::default(), message))
}
