//! The MachineHealthCheck of the control plane or of a MachineDeployment.

use capikit_v1beta2::labels;
use serde_json::{Value, json};

use super::{Builder, metadata::Metadata, own_object};
use crate::{json::is_set, role::Role, run::Stuck, settings};

const DEFAULT_STARTUP_TIMEOUT_SECONDS: i32 = 600;

/// Whether the block of a group says what is checked or how it is remedied.
pub(crate) fn is_defined_in(block: &Value) -> bool {
    ["checks", "remediation"].iter().any(|key| is_set(&block["healthCheck"][key]))
}

impl Builder<'_, '_> {
    /// Adds the health check of a group, if it has one. `selected` is the label that tells the group's machines.
    pub(super) fn health_check(
        &mut self,
        role: Role,
        group: usize,
        name: &str,
        (label, selected): (&str, &str),
    ) -> Result<(), Stuck> {
        let blueprint = self.blueprint;
        let blocks @ [topology, _] = blueprint.blocks(&blueprint.groups[group]);
        let is_enabled = topology["healthCheck"]["enabled"] != false;
        let Some(block) = blocks.into_iter().find(|block| is_enabled && is_defined_in(block)) else { return Ok(()) };

        let metadata = Metadata::owned(blueprint).into_json(blueprint, name, Some(self.owner()));
        let selector = json!({"matchLabels": {labels::TOPOLOGY_OWNED: "", label: selected}});
        let spec = json!({"clusterName": blueprint.name(), "selector": selector});
        let mut object = own_object("MachineHealthCheck", metadata, spec);
        for setting in settings::HEALTH_CHECK {
            // No template has had a say in this object, so nothing is in the way.
            _ = setting.inherit(&[block], &mut object);
        }
        let timeout = &mut object["spec"]["checks"]["nodeStartupTimeoutSeconds"];
        if timeout.is_null() {
            *timeout = DEFAULT_STARTUP_TIMEOUT_SECONDS.into();
        }
        self.add(role, Some(group), None, object)
    }
}
