//! Where the controller copies a field from, if no patch wrote it.

use capikit_meta::{FieldPath, Segment};

use super::{Origin, Provenance, agree};
use crate::{
    blueprint::Group,
    json::{is_set, keys, path},
    objects::health_check,
    role::{Role, WorkerPart},
    settings::{self, Setting},
};

impl Provenance {
    /// `in_template` is where the object's template has the field, if it has a template.
    pub(super) fn copied_from(&self, role: &Role, field: &FieldPath, in_template: FieldPath) -> Vec<Origin> {
        let blueprint = &self.blueprint;
        let mut origins = match (role, self.group()) {
            (Role::Cluster, _) => return vec![blueprint.cluster.origin(field.clone())],
            (Role::ControlPlane | Role::Worker { part: WorkerPart::Itself, .. }, Some(group)) => {
                self.of_group_object(group, field)
            }
            (Role::ControlPlaneHealthCheck | Role::Worker { part: WorkerPart::HealthCheck, .. }, Some(group)) => {
                let [topology, _] = blueprint.blocks(group);
                let inside = settings::HEALTH_CHECK.iter().find_map(|setting| source_of(setting, field));
                let inside = inside.unwrap_or_else(|| path("healthCheck"));
                vec![self.in_block(group, health_check::is_defined_in(topology), &inside)]
            }
            _ => Vec::new(),
        };
        if let Some(template) = self.template.map(|index| &blueprint.templates[index].input) {
            if origins.is_empty() || in_template.find(&template.json).is_some() {
                origins.push(template.origin(in_template));
            }
        } else if origins.is_empty() {
            origins.extend(self.group().map(|group| blueprint.cluster.origin(group.path.clone())));
        }
        origins
    }

    /// The origins of a field of the control plane, a MachineDeployment or a MachinePool.
    fn of_group_object(&self, group: &Group, field: &FieldPath) -> Vec<Origin> {
        let blocks @ [topology, _] = self.blueprint.blocks(group);
        let (version, machine_metadata) = match group.worker {
            None => ("spec.version", "spec.machineTemplate.metadata"),
            Some(_) => ("spec.template.spec.version", "spec.template.metadata"),
        };
        if rest_after(version, field).is_some() {
            return vec![self.version_origin(Some(group))];
        }
        if *field == path("metadata.name") && group.part.naming.is_some() {
            return vec![self.in_block(group, false, &path("naming.template"))];
        }
        if let Some(rest) = rest_after("metadata", field).or(rest_after(machine_metadata, field)) {
            return self.in_both_blocks(group, &path("metadata").join_all(rest));
        }
        let mut origins = Vec::new();
        for setting in settings::of_group(group.worker, self.blueprint.contract) {
            if let Some(inside) = source_of(setting, field)
                && blocks.iter().any(|block| setting.value_in(block).is_some())
            {
                origins.push(self.in_block(group, setting.value_in(topology).is_some(), &inside));
            }
        }
        origins
    }

    /// A group's pin, or else the version of the topology.
    pub(super) fn version_origin(&self, group: Option<&Group>) -> Origin {
        match group.filter(|group| is_set(&self.blueprint.blocks(group)[0]["version"])) {
            Some(pinned) => self.in_block(pinned, true, &path("version")),
            None => self.blueprint.cluster.origin(path("spec.topology.version")),
        }
    }

    /// A field of a group in the topology and in the class, for each that has it.
    pub(super) fn in_both_blocks(&self, group: &Group, inside: &FieldPath) -> Vec<Origin> {
        let blocks = [true, false].into_iter().zip(self.blueprint.blocks(group));
        let having = blocks.filter(|(_, block)| inside.find(block).is_some());
        having.map(|(in_topology, _)| self.in_block(group, in_topology, inside)).collect()
    }

    fn in_block(&self, group: &Group, in_topology: bool, inside: &FieldPath) -> Origin {
        if in_topology {
            self.blueprint.cluster.origin(group.path.join_all(inside.segments()))
        } else {
            self.blueprint.class.input.origin(group.part.path.join_all(inside.segments()))
        }
    }
}

/// The field of a group's block from which a setting fills `field`, or a part of it.
fn source_of(setting: &Setting, field: &FieldPath) -> Option<FieldPath> {
    let to = Vec::from_iter(keys(setting.to));
    agree(&to, field.segments()).then(|| path(setting.from).join_all(field.segments().iter().skip(to.len())))
}

/// The rest of a path that starts with the given keys.
fn rest_after<'a>(start: &str, field: &'a FieldPath) -> Option<&'a [Segment]> {
    field.segments().strip_prefix(path(start).segments())
}
