//! MachineDeployments and MachinePools, with their bootstrap, their infrastructure and their health check.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::{Builder, Form, UPGRADE_CONTROLS, metadata::Metadata, own_object, reference_to};
use crate::{
    blueprint::{Group, RANDOM},
    role::{Role, WorkerKind, WorkerPart},
    rule::Rule,
    run::Stuck,
    settings,
};

/// One worker, and its index among the groups of the blueprint.
#[derive(Clone, Copy)]
struct Worker<'a> {
    index: usize,
    kind: WorkerKind,
    group: &'a Group,
}

impl Worker<'_> {
    fn role(self, part: WorkerPart) -> Role {
        Role::Worker { kind: self.kind, name: self.group.name.clone(), part }
    }
}

impl Builder<'_, '_> {
    pub(super) fn workers(&mut self) -> Result<(), Stuck> {
        let blueprint = self.blueprint;
        let mut named = HashMap::new();
        for (index, group) in blueprint.groups.iter().enumerate() {
            let Some(kind) = group.worker else { continue };
            let name = self.templated_name(&group.part, Some(group))?;
            self.worker(Worker { index, kind, group }, &name)?;
            if !name.contains(RANDOM)
                && let Some(earlier) = named.insert((kind, name), &group.name)
            {
                let origin = blueprint.class.input.origin(group.part.path.join_all(["naming", "template"]));
                let message = format!(
                    "the workers {earlier} and {} get the same name, so one overwrites the other; use .random or \
                     .{}.topologyName",
                    group.name,
                    kind.variable()
                );
                self.run.report(Rule::Naming.warning(origin, message));
            }
        }
        Ok(())
    }

    fn worker(&mut self, worker: Worker<'_>, name: &str) -> Result<(), Stuck> {
        let (blueprint, Worker { index, kind, group }) = (self.blueprint, worker);
        let identity = Metadata::owned(blueprint).with_label(kind.name_label(), &group.name);
        let bootstrap = self.worker_part(worker, WorkerPart::Bootstrap, group.part.template, &identity)?;
        let machines = group.part.machines.unwrap_or_default();
        let infrastructure = self.worker_part(worker, WorkerPart::Infrastructure, machines, &identity)?;

        let mut metadata = Metadata::of_group(blueprint, group).with(identity.clone());
        metadata.annotations.retain(|key, _| !UPGRADE_CONTROLS.contains(&key.as_str()));
        let mut spec = json!({
            "clusterName": blueprint.name(),
            "template": {"spec": {"clusterName": blueprint.name(), "version": blueprint.version(group)}},
        });
        spec["template"]["metadata"] = metadata.clone().into_block();
        spec["template"]["spec"]["bootstrap"]["configRef"] = bootstrap;
        spec["template"]["spec"]["infrastructureRef"] = infrastructure;
        if kind == WorkerKind::MachineDeployment {
            spec["selector"]["matchLabels"] = identity.labels.into();
        }
        let mut object = own_object(kind.as_str(), metadata.into_json(blueprint, name, None), spec);
        let blocks = blueprint.blocks(group);
        for setting in settings::of_group(Some(kind), blueprint.contract) {
            // No template has had a say in this object, so nothing is in the way.
            _ = setting.inherit(&blocks, &mut object);
        }
        self.add(worker.role(WorkerPart::Itself), Some(index), None, object)?;

        if kind == WorkerKind::MachineDeployment {
            self.health_check(worker.role(WorkerPart::HealthCheck), index, name, (kind.name_label(), &group.name))?;
        }
        Ok(())
    }

    /// Adds a worker's bootstrap or infrastructure, and returns the reference to it.
    fn worker_part(
        &mut self,
        worker: Worker<'_>,
        part: WorkerPart,
        template: usize,
        identity: &Metadata,
    ) -> Result<Value, Stuck> {
        let (role, name) = (worker.role(part), self.default_name(Some(worker.group)));
        let object = self.clone_template(template, Form::of(&role), &name, identity.clone(), Some(self.owner()))?;
        let reference = reference_to(&object);
        self.add(role, Some(worker.index), Some(template), object)?;
        Ok(reference)
    }
}
