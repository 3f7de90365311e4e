//! Runs the `definitions` of a patch: selectors, `enabledIf`, values and operations.

use capikit_class::selector::picks;
use capikit_go::template::{ErrorKind, MissingKey, TemplateError};
use capikit_meta::FieldPath;
use capikit_yaml::yaml_to_json;
use serde_json::Value;

use super::{
    Patcher,
    pointer::{Action, PointerError},
    target::Target,
};
use crate::{
    class::patch::{Definition, GoTemplate, Operation, Source},
    explanation::PatchOutcome,
    json::{type_of, weight},
    origin::Write,
    rule::Rule,
    run::{BUDGET, Stuck},
};

/// What the steps of a patch cost of a run's budget, besides the bytes that they copy.
const SELECTOR_COST: usize = 16;
const OPERATION_COST: usize = 256;
const TEMPLATE_COST: usize = 2048;
/// A Go template that passes its own limits has done all the work that those allow.
const EXHAUSTED_TEMPLATE_COST: usize = BUDGET / 16;

/// A Cluster has this from the moment that it is stored, and a manifest lacks it.
const UID: &str = "builtin.cluster.uid";

/// The part of a patch that is being run, for messages.
#[derive(Clone, Copy)]
enum Step<'a> {
    EnabledIf,
    Operation(&'a Operation),
}

impl Patcher<'_, '_> {
    pub(super) fn run_definitions(&mut self, target: &mut Target<'_>) -> Result<(), Stuck> {
        let (patch, purpose) = (self.patch, target.purpose);
        self.run.spend(SELECTOR_COST * patch.definitions.len())?;
        let [api_version, kind] = type_of(&target.template.input.json);
        let selects = |(_, Definition { selector, .. }): &(usize, &Definition)| {
            selector.kind == kind && selector.api_version == api_version && picks(&selector.match_resources, purpose)
        };
        let mut selected = patch.definitions.iter().enumerate().filter(selects).peekable();
        if selected.peek().is_none() || !self.is_enabled(target)? {
            return Ok(());
        }
        self.note(PatchOutcome::Applied);
        let before = if self.run.renderer.explains { Some(self.snapshot(target)?) } else { None };
        selected.try_for_each(|(index, definition)| self.run_definition(target, index, definition))?;
        before.map_or(Ok(()), |before| self.record_changes(target, &before).map(drop))
    }

    fn is_enabled(&mut self, target: &mut Target<'_>) -> Result<bool, Stuck> {
        let Some(condition) = &self.patch.enabled_if else { return Ok(true) };
        let is_enabled = self.evaluate(target, Step::EnabledIf, condition)? == Some(Value::Bool(true));
        if !is_enabled {
            self.note(PatchOutcome::Disabled);
        }
        Ok(is_enabled)
    }

    fn run_definition(&mut self, target: &mut Target<'_>, index: usize, definition: &Definition) -> Result<(), Stuck> {
        // Only part of what is written outside of `spec` counts, so such a definition is undone and then sifted.
        let stays_in_spec = definition.operations.iter().all(|operation| operation.pointer.is_inside_spec());
        let before = if stays_in_spec { None } else { Some(self.snapshot(target)?) };
        for (position, operation) in definition.operations.iter().enumerate() {
            let Some(value) = self.value(target, operation)? else { continue };
            let added = weight(&value);
            self.run.spend(OPERATION_COST + added)?;
            let applied = match operation.pointer.apply(operation.action, value, target.document(self.run)?) {
                Ok(applied) => applied,
                Err(error) => {
                    self.does_not_apply(target, operation, &error)?;
                    continue;
                }
            };
            self.run.spend(applied.shifted)?;
            target.weight = (target.weight + added).saturating_sub(applied.old.as_ref().map_or(0, weight));
            if target.is_too_large() {
                let message = self.message(target, Step::Operation(operation), "the template grows too large to store");
                return Err(self.run.stuck(Rule::TooLarge.error(self.origin(operation.path.clone()), message)));
            }
            target.object.provenance.writes.push(Write::Operation {
                patch: self.index,
                definition: index,
                operation: position,
                inserted_at: applied.inserted_at,
            });
        }
        let Some(before) = before else { return Ok(()) };
        let patched = std::mem::replace(target.document(self.run)?, before);
        target.accept(self.run, patched)
    }

    /// The value of an operation; `None` if it cannot be told offline.
    fn value(&mut self, target: &mut Target<'_>, operation: &Operation) -> Result<Option<Value>, Stuck> {
        let step = Step::Operation(operation);
        match &operation.source {
            Source::Literal(value) => Ok(Some(value.clone())),
            Source::Template(template) => self.evaluate(target, step, template),
            Source::Variable(variable) => match self.variables.resolve(target.object.provenance.group, variable) {
                Ok(value) => Ok(Some(value.clone())),
                Err(_) if variable == UID => {
                    self.skip(target, step, Rule::PatchVariable, "the Cluster has no uid until it is created");
                    Ok(None)
                }
                Err(why) => Err(self.fail(target, step, Rule::PatchVariable, &format!("the variable {why}"))),
            },
        }
    }

    /// Runs a Go template and reads its output as YAML; `None` if it cannot run offline.
    fn evaluate(
        &mut self,
        target: &mut Target<'_>,
        step: Step<'_>,
        template: &GoTemplate,
    ) -> Result<Option<Value>, Stuck> {
        self.run.spend(TEMPLATE_COST + template.text.len())?;
        let data = self.variables.data(target.object.provenance.group);
        let parsed = template.parsed.as_ref().map_err(TemplateError::clone);
        let error = match parsed.and_then(|parsed| parsed.render(data, MissingKey::Default)) {
            Ok(output) => {
                self.run.spend(output.len())?;
                return yaml_to_json(&output).map(Some).map_err(|error| {
                    let why = format!("the output of the Go template is not YAML (at {error}); try quote or toJson");
                    self.fail(target, step, Rule::PatchTemplate, &why)
                });
            }
            Err(error) => error,
        };
        let why = format!("the Go template {error}");
        if matches!(error.kind(), ErrorKind::Parse | ErrorKind::Run) {
            return Err(self.fail(target, step, Rule::PatchTemplate, &why));
        }
        self.skip(target, step, Rule::PatchTemplate, &why);
        self.run.spend(if error.kind() == ErrorKind::Limit { EXHAUSTED_TEMPLATE_COST } else { 0 })?;
        Ok(None)
    }

    fn does_not_apply(
        &mut self,
        target: &Target<'_>,
        operation: &Operation,
        error: &PointerError,
    ) -> Result<(), Stuck> {
        let mut why = error.to_string();
        if matches!(error, PointerError::NoField(_)) && operation.action == Action::Replace {
            why.push_str("; add sets a field whether or not it exists");
        }
        if error.is_absence() && !target.template.has_defaults {
            why.push_str(" (if it is a default of the template's CRD, give that CRD)");
        }
        let message = self.message(target, Step::Operation(operation), &why);
        self.cannot_patch(target, Rule::PatchPath.error(self.origin(operation.path.join("path")), message))
    }

    fn fail(&mut self, target: &Target<'_>, step: Step<'_>, rule: Rule, why: &str) -> Stuck {
        self.run.stuck(rule.error(self.origin(self.source_of(step)), self.message(target, step, why)))
    }

    /// Leaves out a step whose value cannot be told.
    fn skip(&mut self, target: &mut Target<'_>, step: Step<'_>, rule: Rule, why: &str) {
        target.object.provenance.is_in_doubt = true;
        self.note(PatchOutcome::Unsupported);
        let message = self.message(target, step, &format!("{why}; it is left out"));
        self.run.left_out(rule.unchecked(self.origin(self.source_of(step)), message));
    }

    fn source_of(&self, step: Step<'_>) -> FieldPath {
        match step {
            Step::EnabledIf => self.patch.path.join("enabledIf"),
            Step::Operation(operation) => operation.source_path(),
        }
    }

    fn message(&self, target: &Target<'_>, step: Step<'_>, why: &str) -> String {
        let step = match step {
            Step::EnabledIf => "enabledIf".to_owned(),
            Step::Operation(Operation { action, pointer, .. }) => format!("{action} {pointer}"),
        };
        format!("patch {}: {step}, on {}: {why}", self.patch.name, target.title())
    }
}
