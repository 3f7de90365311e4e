//! The fields that the controller copies from a group's block into its objects.
//!
//! The control plane, MachineDeployments and MachinePools share one rule: a value in the topology wins over one in the
//! class. The tables here serve to build the objects, to protect fields from patches, and to trace a field back.

use capikit_meta::Duration;
use capikit_v1beta2::contract::Contract;
use serde_json::Value;

use crate::{
    json::{NotAnObject, get, is_set, keys, set},
    role::WorkerKind,
};

/// One field that is copied.
pub(crate) struct Setting {
    /// The field in a group's block.
    pub(crate) from: &'static str,
    /// The field in the object.
    pub(crate) to: &'static str,
    /// Whether a number of seconds becomes a text such as `1m30s`.
    is_duration: bool,
}

const fn copy(from: &'static str, to: &'static str) -> Setting {
    Setting { from, to, is_duration: false }
}

const fn duration(from: &'static str, to: &'static str) -> Setting {
    Setting { from, to, is_duration: true }
}

const DRAIN: &str = "deletion.nodeDrainTimeoutSeconds";
const DETACH: &str = "deletion.nodeVolumeDetachTimeoutSeconds";
const DELETE: &str = "deletion.nodeDeletionTimeoutSeconds";

const CONTROL_PLANE: &[Setting] = &[copy("replicas", "spec.replicas"), copy("rollout.after", "spec.rollout.after")];

const CONTROL_PLANE_V1BETA1: &[Setting] = &[
    copy("readinessGates", "spec.machineTemplate.readinessGates"),
    copy("taints", "spec.machineTemplate.taints"),
    duration(DRAIN, "spec.machineTemplate.nodeDrainTimeout"),
    duration(DETACH, "spec.machineTemplate.nodeVolumeDetachTimeout"),
    duration(DELETE, "spec.machineTemplate.nodeDeletionTimeout"),
];

const CONTROL_PLANE_V1BETA2: &[Setting] = &[
    copy("readinessGates", "spec.machineTemplate.spec.readinessGates"),
    copy("taints", "spec.machineTemplate.spec.taints"),
    copy(DRAIN, "spec.machineTemplate.spec.deletion.nodeDrainTimeoutSeconds"),
    copy(DETACH, "spec.machineTemplate.spec.deletion.nodeVolumeDetachTimeoutSeconds"),
    copy(DELETE, "spec.machineTemplate.spec.deletion.nodeDeletionTimeoutSeconds"),
];

const WORKER: &[Setting] = &[
    copy("replicas", "spec.replicas"),
    copy("minReadySeconds", "spec.template.spec.minReadySeconds"),
    copy("taints", "spec.template.spec.taints"),
    copy(DRAIN, "spec.template.spec.deletion.nodeDrainTimeoutSeconds"),
    copy(DETACH, "spec.template.spec.deletion.nodeVolumeDetachTimeoutSeconds"),
    copy(DELETE, "spec.template.spec.deletion.nodeDeletionTimeoutSeconds"),
];

const DEPLOYMENT: &[Setting] = &[
    copy("rollout", "spec.rollout"),
    copy("deletion.order", "spec.deletion.order"),
    copy("healthCheck.remediation.maxInFlight", "spec.remediation.maxInFlight"),
    copy("failureDomain", "spec.template.spec.failureDomain"),
    copy("readinessGates", "spec.template.spec.readinessGates"),
];

const POOL: &[Setting] = &[copy("failureDomains", "spec.failureDomains")];

/// A health check takes all of these from one block: the topology's if that defines a health check.
pub(crate) const HEALTH_CHECK: &[Setting] = &[
    copy("healthCheck.checks", "spec.checks"),
    copy("healthCheck.remediation.triggerIf", "spec.remediation.triggerIf"),
    copy("healthCheck.remediation.templateRef", "spec.remediation.templateRef"),
];

/// The settings of a worker's own object, or for `None` of the control plane.
pub(crate) fn of_group(worker: Option<WorkerKind>, contract: Contract) -> impl Iterator<Item = &'static Setting> {
    let (shared, own) = match (worker, contract) {
        (None, Contract::V1Beta1) => (CONTROL_PLANE, CONTROL_PLANE_V1BETA1),
        (None, _) => (CONTROL_PLANE, CONTROL_PLANE_V1BETA2),
        (Some(WorkerKind::MachineDeployment), _) => (WORKER, DEPLOYMENT),
        (Some(WorkerKind::MachinePool), _) => (WORKER, POOL),
    };
    shared.iter().chain(own)
}

/// Where a control plane refers to the infrastructure template of its machines.
pub(crate) fn machines_reference(contract: Contract) -> &'static str {
    match contract {
        Contract::V1Beta1 => "spec.machineTemplate.infrastructureRef",
        _ => "spec.machineTemplate.spec.infrastructureRef",
    }
}

/// The fields of a control plane that patches cannot change once they are there, whichever contract it keeps.
pub(crate) fn protected_in_control_plane() -> impl Iterator<Item = &'static str> {
    let settings = [CONTROL_PLANE, CONTROL_PLANE_V1BETA1, CONTROL_PLANE_V1BETA2].into_iter().flatten();
    let references = [Contract::V1Beta1, Contract::V1Beta2].map(machines_reference);
    ["spec.machineTemplate.metadata", "spec.version"].into_iter().chain(references).chain(settings.map(|one| one.to))
}

impl Setting {
    /// Its value in a block, if it is set there.
    pub(crate) fn value_in<'a>(&self, block: &'a Value) -> Option<&'a Value> {
        get(block, keys(self.from)).filter(|value| is_set(value))
    }

    /// Sets the object's field from the first of the blocks that has a value.
    pub(crate) fn inherit(&self, blocks: &[&Value], object: &mut Value) -> Result<(), NotAnObject> {
        let value = match blocks.iter().find_map(|block| self.value_in(block)) {
            None => return Ok(()),
            // An empty list overrides that of the class, and Go then leaves it out.
            Some(Value::Array(items)) if items.is_empty() => return Ok(()),
            Some(value) => value,
        };
        let seconds = value.as_i64().and_then(|seconds| i32::try_from(seconds).ok()).filter(|_| self.is_duration);
        let value = seconds.map_or_else(|| value.clone(), |seconds| Duration::from_secs(seconds).to_string().into());
        set(object, keys(self.to), value)
    }
}
