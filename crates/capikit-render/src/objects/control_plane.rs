//! The control plane, the template of its machines, and its health check.

use capikit_v1beta2::{contract::Contract, labels};
use serde_json::Value;

use super::{Builder, Form, metadata::Metadata, reference_to};
use crate::{
    blueprint::Blueprint,
    json::{NotAnObject, get, keys, name_of, path, remove, set, without_empty},
    role::Role,
    rule::Rule,
    run::Stuck,
    settings,
};

/// The control plane's index among the groups of a blueprint.
const GROUP: usize = 0;
const MACHINE_METADATA: &str = "spec.machineTemplate.metadata";

impl Builder<'_, '_> {
    /// Returns the reference to it.
    pub(super) fn control_plane(&mut self) -> Result<Value, Stuck> {
        let blueprint = self.blueprint;
        let part = &blueprint.class.control_plane;
        let machines = part.machines.map(|template| self.control_plane_machines(template)).transpose()?;
        let has_machines = machines.is_some();

        let name = self.name_of_referenced("controlPlaneRef", part)?;
        let metadata = Metadata::of_group(blueprint, &blueprint.groups[GROUP]).with(Metadata::owned(blueprint));
        let mut object = self.clone_template(part.template, Form::Instance, &name, metadata.clone(), None)?;
        if has_machines {
            self.check_machine_metadata(&object, part.template)?;
        }
        fill_in(blueprint, &mut object, machines, metadata).map_err(|at| self.misshapen(part.template, at))?;
        let reference = reference_to(&object);
        self.add(Role::ControlPlane, Some(GROUP), Some(part.template), object)?;

        if has_machines {
            self.health_check(Role::ControlPlaneHealthCheck, GROUP, &name, (labels::CONTROL_PLANE, ""))?;
        }
        Ok(reference)
    }

    /// Returns the reference to the template, in the form of the control plane's contract.
    fn control_plane_machines(&mut self, template: usize) -> Result<Value, Stuck> {
        let (name, metadata) = (self.default_name(None), Metadata::owned(self.blueprint));
        let copy = self.clone_template(template, Form::Copy, &name, metadata, Some(self.owner()))?;
        let reference = match self.blueprint.contract {
            Contract::V1Beta1 => without_empty([
                ("apiVersion", copy["apiVersion"].clone()),
                ("kind", copy["kind"].clone()),
                ("namespace", self.blueprint.namespace().into()),
                ("name", name_of(&copy).into()),
            ]),
            _ => reference_to(&copy),
        };
        self.add(Role::ControlPlaneInfrastructure, Some(GROUP), Some(template), copy)?;
        Ok(reference)
    }

    /// The controller reads the labels and annotations of the machines strictly, unlike those of an object itself.
    fn check_machine_metadata(&mut self, control_plane: &Value, template: usize) -> Result<(), Stuck> {
        for key in ["labels", "annotations"] {
            let map = get(control_plane, keys(MACHINE_METADATA).chain([key]));
            if map.is_some_and(|map| !map.as_object().is_some_and(|map| map.values().all(Value::is_string))) {
                let template = &self.blueprint.templates[template].input;
                let at = Form::Instance.in_template(&path(MACHINE_METADATA).join(key));
                let message = format!("{at} of {} must be a map of strings; quote its values", template.title());
                return Err(self.run.stuck(Rule::Shape.error(template.origin(at), message)));
            }
        }
        Ok(())
    }
}

/// Sets the fields that the controller owns. `machines` is the reference to the template of the machines.
fn fill_in(
    blueprint: &Blueprint,
    object: &mut Value,
    machines: Option<Value>,
    metadata: Metadata,
) -> Result<(), NotAnObject> {
    let group = &blueprint.groups[GROUP];
    if let Some(reference) = machines {
        set(object, keys(settings::machines_reference(blueprint.contract)), reference)?;
        let of_template = get(object, keys(MACHINE_METADATA)).map(Metadata::of).unwrap_or_default();
        let Metadata { labels, annotations } = of_template.with(metadata);
        set(object, keys(MACHINE_METADATA).chain(["labels"]), labels.into())?;
        if annotations.is_empty() {
            remove(object, MACHINE_METADATA, "annotations");
        } else {
            set(object, keys(MACHINE_METADATA).chain(["annotations"]), annotations.into())?;
        }
    }
    let blocks = blueprint.blocks(group);
    settings::of_group(None, blueprint.contract).try_for_each(|setting| setting.inherit(&blocks, object))?;
    set(object, keys("spec.version"), blueprint.version(group).clone())
}
