//! Runs the patches of a class.
//!
//! Patches do not work on the objects. Each object that comes from a template has a [`Target`], a copy of that template
//! which the patches change in their order. At the end, parts of each target are copied to its object.

mod changes;
mod external;
mod inline;
pub(crate) mod pointer;
pub(crate) mod target;

use capikit_class::field::non_empty;
use capikit_meta::FieldPath;

use self::target::Target;
use crate::{
    blueprint::Blueprint,
    class::patch::ClassPatch,
    explanation::{PatchOutcome, PatchReport, TemplateChange},
    origin::Origin,
    rendering::{Problem, RenderedObject},
    rule::Rule,
    run::{Run, Stuck},
    variables::Variables,
};

/// Changes the unpatched objects to what the patches make of them.
pub(crate) fn apply(run: &mut Run<'_>, blueprint: &Blueprint, objects: &mut [RenderedObject]) -> Result<(), Stuck> {
    let patches = &blueprint.class.patches;
    if patches.is_empty() {
        return Ok(());
    }
    let variables = Variables::new(blueprint, objects);
    let mut targets = Vec::from_iter(objects.iter_mut().filter_map(|object| Target::new(blueprint, object)));

    for (index, patch) in patches.iter().enumerate() {
        let mut patcher = Patcher::new(run, blueprint, &variables, index, patch);
        let result = patcher.patch(&mut targets);
        patcher.explain(result.is_err());
        result?;
    }
    for (index, patch) in patches.iter().enumerate() {
        Patcher::new(run, blueprint, &variables, index, patch).validate_topology(&mut targets)?;
    }
    targets.into_iter().try_for_each(|target| target.copy_to_object(run))
}

/// One patch at work on the templates of one Cluster.
struct Patcher<'a, 'r> {
    run: &'a mut Run<'r>,
    blueprint: &'a Blueprint,
    variables: &'a Variables<'a>,
    /// The patch's index in its class.
    index: usize,
    patch: &'a ClassPatch,
    outcome: PatchOutcome,
    changes: Vec<TemplateChange>,
}

impl<'a, 'r> Patcher<'a, 'r> {
    fn new(
        run: &'a mut Run<'r>,
        blueprint: &'a Blueprint,
        variables: &'a Variables<'a>,
        index: usize,
        patch: &'a ClassPatch,
    ) -> Self {
        Self { run, blueprint, variables, index, patch, outcome: PatchOutcome::NothingSelected, changes: Vec::new() }
    }

    fn patch(&mut self, targets: &mut [Target<'_>]) -> Result<(), Stuck> {
        let patch = self.patch;
        if !patch.definitions.is_empty() {
            return targets.iter_mut().try_for_each(|target| self.run_definitions(target));
        }
        if let Some(handler) = patch.external.as_ref().and_then(|one| non_empty(&one.generate_patches_extension)) {
            return self.run_extension(handler, targets);
        }
        let message = format!(
            "patch {} has neither definitions nor a generatePatchesExtension, and the controller needs one of them",
            patch.name
        );
        Err(self.run.stuck(Rule::PatchEmpty.error(self.origin(patch.path.clone()), message)))
    }

    /// The written place of a field of the class that is part of this patch.
    fn origin(&self, path: FieldPath) -> Origin {
        self.patch.origin(&self.blueprint.class, path)
    }

    /// Reports that a change does not apply to a template. That ends the run, unless the real template may differ.
    fn cannot_patch(&mut self, target: &Target<'_>, problem: Problem) -> Result<(), Stuck> {
        if !target.object.provenance.is_in_doubt {
            return Err(self.run.stuck(problem));
        }
        self.note(PatchOutcome::Failed);
        self.run.left_out(problem.in_doubt());
        Ok(())
    }

    /// Takes note of what became of the patch on one template. Of several outcomes, the report has the gravest.
    fn note(&mut self, outcome: PatchOutcome) {
        let gravity = |outcome| match outcome {
            PatchOutcome::NothingSelected => 0,
            PatchOutcome::Disabled => 1,
            PatchOutcome::Applied => 2,
            PatchOutcome::Unsupported | PatchOutcome::ExtensionMissing => 3,
            PatchOutcome::Failed => 4,
        };
        self.outcome = std::cmp::max_by_key(self.outcome, outcome, |outcome| gravity(*outcome));
    }

    fn explain(self, is_stuck: bool) {
        if self.run.renderer.explains {
            let origin = self.origin(self.patch.path.clone());
            self.run.rendering.patches.push(PatchReport {
                name: self.patch.name.clone(),
                origin,
                outcome: if is_stuck { PatchOutcome::Failed } else { self.outcome },
                templates: self.changes,
            });
        }
    }
}
