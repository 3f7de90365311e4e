//! Calls the extensions of an external patch, and applies what they answer.

use std::collections::HashMap;

use capikit_class::field::non_empty;
use capikit_machinery::limits::MAX_OBJECT_BYTES;
use capikit_v1beta2::Cluster;
use k8s_openapi::Resource;
use serde_json::Value;

use super::{
    Patcher,
    pointer::{Action, Pointer},
    target::Target,
};
use crate::{
    class::Visible,
    explanation::PatchOutcome,
    extension::{Holder, Patch, TemplateItem, TopologyRequest},
    json::{text, weight},
    origin::Write,
    rendering::Problem,
    role::{Role, WorkerPart},
    rule::Rule,
    run::Stuck,
    settings,
};

const GENERATE: &str = "generatePatchesExtension";
const VALIDATE: &str = "validateTopologyExtension";

impl Patcher<'_, '_> {
    pub(super) fn run_extension(&mut self, handler: &str, targets: &mut [Target<'_>]) -> Result<(), Stuck> {
        let Some(extension) = self.run.renderer.extensions.get(handler) else {
            targets.iter_mut().for_each(|target| target.object.provenance.is_in_doubt = true);
            self.note(PatchOutcome::ExtensionMissing);
            let problem = self.not_called(GENERATE, handler, "the objects lack what it would change");
            self.run.left_out(problem);
            return Ok(());
        };
        let request = self.request(targets)?;
        let answer = extension.generate_patches(&request);
        let patches =
            answer.map_err(|error| self.run.stuck(self.failure(GENERATE, handler, &format!("fails: {error}"))))?;

        let by_uid: HashMap<_, _> = request.items.iter().enumerate().map(|(index, item)| (&item.uid, index)).collect();
        for patch in patches {
            let Some(target) = by_uid.get(&patch.uid).and_then(|index| targets.get_mut(*index)) else {
                let problem = self.failure(GENERATE, handler, "answers with a uid that is not in the request");
                return Err(self.run.stuck(problem));
            };
            self.note(PatchOutcome::Applied);
            self.apply_answer(handler, target, &patch.patch)?;
        }
        Ok(())
    }

    fn apply_answer(&mut self, handler: &str, target: &mut Target<'_>, patch: &Patch) -> Result<(), Stuck> {
        let before = self.snapshot(target)?;
        let mut patched = before.clone();
        let result = match patch {
            Patch::Json(operations) => apply_json_patch(operations, &mut patched),
            Patch::Merge(changes) => {
                json_patch::merge(&mut patched, changes);
                Ok(())
            }
        };
        let has_kind = || if text(&patched["kind"]).is_empty() { Err("the result has no kind".into()) } else { Ok(()) };
        if let Err(why) = result.and_then(|()| has_kind()) {
            let why = format!("answers with a patch that does not apply to {}: {why}", target.title());
            return self.cannot_patch(target, self.failure(GENERATE, handler, &why));
        }
        target.accept(self.run, patched)?;
        if target.is_too_large() {
            let message = format!("patch {} makes {} too large to store", self.patch.name, target.title());
            return Err(self.run.stuck(Rule::TooLarge.error(self.origin(self.patch.path.join("external")), message)));
        }
        let changed = self.record_changes(target, &before)?;
        let writes = changed.into_iter().map(|field| Write::Extension { patch: self.index, field });
        target.object.provenance.writes.extend(writes);
        Ok(())
    }

    /// Calls the patch's `validateTopologyExtension`, if it has one.
    pub(super) fn validate_topology(&mut self, targets: &mut [Target<'_>]) -> Result<(), Stuck> {
        let external = self.patch.external.as_ref();
        let Some(handler) = external.and_then(|external| non_empty(&external.validate_topology_extension)) else {
            return Ok(());
        };
        let Some(extension) = self.run.renderer.extensions.get(handler) else {
            self.run.report(self.not_called(VALIDATE, handler, "it may yet refuse the topology"));
            return Ok(());
        };
        let Err(error) = extension.validate_topology(&self.request(targets)?) else { return Ok(()) };
        let problem = self.failure(VALIDATE, handler, &format!("refuses the topology: {error}"));
        if !self.run.rendering.is_incomplete {
            return Err(self.run.stuck(problem));
        }
        self.run.report(problem.in_doubt());
        Ok(())
    }

    fn request(&mut self, targets: &mut [Target<'_>]) -> Result<TopologyRequest, Stuck> {
        let visible = self.blueprint.class.variables.external.get(&self.patch.name).unwrap_or(&Visible::All);
        let mut items = Vec::new();
        for (index, target) in targets.iter_mut().enumerate() {
            let level = self.variables.level(target.object.provenance.group);
            items.push(TemplateItem {
                uid: index.to_string(),
                holder: self.holder(target),
                variables: level.map(|level| level.to_json(visible)).unwrap_or_default(),
                object: self.snapshot(target)?,
            });
        }
        Ok(TopologyRequest {
            settings: self.patch.external.as_ref().map(|external| external.settings.clone()).unwrap_or_default(),
            variables: self.variables.cluster.to_json(visible),
            items,
        })
    }

    fn holder(&self, target: &Target<'_>) -> Holder {
        let blueprint = self.blueprint;
        let own_name = || self.variables.level(target.object.provenance.group).map_or("", |level| level.object_name());
        let in_cluster = |field| (Cluster::API_VERSION, Cluster::KIND, blueprint.name(), field);
        let (api_version, kind, name, field_path) = match &target.object.role {
            Role::ControlPlane => in_cluster("spec.controlPlaneRef"),
            Role::ControlPlaneInfrastructure => {
                let plane = &blueprint.class.references[blueprint.class.control_plane.template].target;
                let kind = plane.kind.strip_suffix("Template").unwrap_or(&plane.kind);
                (&*plane.api_version, kind, own_name(), settings::machines_reference(blueprint.contract))
            }
            Role::Worker { kind, part: WorkerPart::Bootstrap, .. } => {
                (Cluster::API_VERSION, kind.as_str(), own_name(), "spec.template.spec.bootstrap.configRef")
            }
            Role::Worker { kind, .. } => {
                (Cluster::API_VERSION, kind.as_str(), own_name(), "spec.template.spec.infrastructureRef")
            }
            _ => in_cluster("spec.infrastructureRef"),
        };
        let [api_version, kind, namespace, name, field_path] =
            [api_version, kind, blueprint.namespace(), name, field_path].map(str::to_owned);
        Holder { api_version, kind, namespace, name, field_path }
    }

    fn failure(&self, field: &str, handler: &str, why: &str) -> Problem {
        let message = format!("patch {}: the extension {handler} {why}", self.patch.name);
        Rule::Extension.error(self.origin(self.patch.path.join_all(["external", field])), message)
    }

    fn not_called(&self, field: &str, handler: &str, consequence: &str) -> Problem {
        let message =
            format!("patch {}: the extension {handler} cannot run offline, so {consequence}", self.patch.name);
        Rule::Extension.unchecked(self.origin(self.patch.path.join_all(["external", field])), message)
    }
}

/// Applies a list of operations, which unlike those of a class can also be `move`, `copy` and `test`.
fn apply_json_patch(operations: &Value, document: &mut Value) -> Result<(), String> {
    if operations.is_null() {
        return Ok(());
    }
    // Each `copy` can double the document.
    let mut copied = 0;
    for (index, operation) in operations.as_array().ok_or("it is no list of operations")?.iter().enumerate() {
        copied += apply_operation(operation, document).map_err(|why| format!("operation {index}: {why}"))?;
        if copied > MAX_OBJECT_BYTES {
            return Err("it copies more than a template can hold".into());
        }
    }
    Ok(())
}

/// Returns the weight of what it has copied.
fn apply_operation(operation: &Value, document: &mut Value) -> Result<usize, Box<dyn std::error::Error>> {
    let pointer = |key: &str| match operation[key].as_str() {
        Some(text) if text.is_empty() || text.contains('/') => Ok(Pointer::new(text)),
        _ => Err(format!("its {key} is no JSON pointer")),
    };
    let value = || operation.get("value").cloned().ok_or("it has no value");
    let (path, mut copied) = (pointer("path")?, 0);
    let (action, value) = match text(&operation["op"]) {
        "add" => (Action::Add, value()?),
        "replace" => (Action::Replace, value()?),
        "remove" => (Action::Remove, Value::Null),
        "move" => (Action::Add, pointer("from")?.apply(Action::Remove, Value::Null, document)?.old.unwrap_or_default()),
        "copy" => {
            let original = pointer("from")?.find(document)?;
            copied = weight(original);
            (Action::Add, original.clone())
        }
        // A field that does not exist passes the test for null.
        "test" if *path.find(document).map_or(&Value::Null, |found| &*found) == operation["value"] => return Ok(0),
        "test" => return Err(format!("{path} has another value than it tests for").into()),
        _ => return Err("its op is unknown".into()),
    };
    path.apply(action, value, document)?;
    Ok(copied)
}
