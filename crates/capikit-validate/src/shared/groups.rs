//! The rules that Cluster and ClusterClass share. Each checks one setting (metadata, taints, rollout, health check or
//! name) of every machine group: the control plane, and each MachineDeployment or MachinePool entry.

use std::collections::HashSet;

use capikit_class::{
    field::non_empty,
    groups::{GroupKind, MachineGroup, MachineGroups},
};
use capikit_v1beta2::ClusterClass;

use super::machine;
use crate::check::Check;

pub(crate) fn metadata<K: MachineGroups>(object: &K, check: &mut Check<'_, K>) {
    for group in object.groups() {
        super::metadata::check(group.metadata, &group.path.join("metadata"), check);
    }
}

pub(crate) fn taints<K: MachineGroups>(object: &K, check: &mut Check<'_, K>) {
    for group in object.groups() {
        machine::taints(group.taints, &group.path.join("taints"), check);
    }
}

pub(crate) fn rollout<K: MachineGroups>(object: &K, check: &mut Check<'_, K>) {
    for group in object.groups() {
        machine::rolling_update(group.strategy, &group.path.join("rollout").join("strategy"), check);
    }
}

pub(crate) fn health_check_startup_timeout<K: MachineGroups>(object: &K, check: &mut Check<'_, K>) {
    for MachineGroup { path: at, health_check: health, .. } in object.groups() {
        machine::startup_timeout(health.checks, &at.join("healthCheck").join("checks"), check);
    }
}

pub(crate) fn health_check_int_or_percent<K: MachineGroups>(object: &K, check: &mut Check<'_, K>) {
    for MachineGroup { path: at, health_check: health, .. } in object.groups() {
        let at = at.join("healthCheck").join("remediation");
        let threshold = health.trigger_if.and_then(|trigger| trigger.unhealthy_less_than_or_equal_to.as_ref());
        machine::int_or_percent(threshold, at.join("triggerIf").join("unhealthyLessThanOrEqualTo"), check);
        machine::int_or_percent(health.max_in_flight, at.join("maxInFlight"), check);
    }
}

/// Checks that the control plane has a health check only if it has Machines, which is when `class` gives it a
/// `machineInfrastructure`.
pub(crate) fn health_check_has_machines<K: MachineGroups>(object: &K, class: &ClusterClass, check: &mut Check<'_, K>) {
    if non_empty(&class.spec.control_plane.machine_infrastructure).is_none()
        && let Some(plane) = object.groups().first()
        && plane.kind == GroupKind::ControlPlane
        && plane.health_check.is_defined
    {
        let message = "has no Machines to watch; remove it, or set controlPlane.machineInfrastructure in the class";
        check.error(plane.path.join("healthCheck"), message);
    }
}

/// Checks that no two groups of the same kind have the same name.
pub(crate) fn unique_names<K: MachineGroups>(object: &K, check: &mut Check<'_, K>) {
    let mut seen = HashSet::new();
    for MachineGroup { kind, path: at, name, .. } in object.groups() {
        if !seen.insert((kind, name)) {
            check.error(at, format!("is a second {} entry called {name:?}; rename one", kind.noun()));
        }
    }
}
