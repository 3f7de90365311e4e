//! The groups of machines that topologies and classes both describe, and the rules that hold for both.

use std::collections::{HashMap, HashSet};

use capikit_meta::{FieldPath, Kind};
use capikit_v1beta2::{
    Cluster, ClusterClass, annotations,
    cluster::{
        ClassNamingSpec, MachineDeploymentHealthCheckRemediation, MachineDeploymentRolloutStrategy,
        MachineHealthCheckChecks, MachineHealthCheckRemediation, MachineHealthCheckRemediationTriggerIf, MachineTaint,
        ObjectMeta,
    },
};
use k8s_openapi::apimachinery::pkg::util::intstr::IntOrString;

use super::given;
use crate::{
    rule::{Check, path},
    shared::{self, machine},
};

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) enum Role {
    #[default]
    ControlPlane,
    Deployment,
    Pool,
}

impl Role {
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::ControlPlane => "control plane",
            Self::Deployment => "MachineDeployment",
            Self::Pool => "MachinePool",
        }
    }

    /// Its field, or its list, in the topology or class spec that is at `parent`.
    pub(crate) fn at(self, parent: &str) -> FieldPath {
        match self {
            Self::ControlPlane => path(parent).join("controlPlane"),
            Self::Deployment => path(parent).join("workers").join("machineDeployments"),
            Self::Pool => path(parent).join("workers").join("machinePools"),
        }
    }
}

/// The control plane or one worker entry, of a topology or of a class.
#[derive(Default)]
pub(crate) struct Group<'a> {
    pub(crate) role: Role,
    pub(crate) at: FieldPath,
    /// What tells it from the other entries of its list.
    pub(crate) name: &'a str,
    /// The worker class that it has or is. Empty for the control plane.
    pub(crate) class: &'a str,
    pub(crate) health: Health<'a>,
    /// Only in a topology.
    pub(crate) replicas: Option<i32>,
    /// Only in a topology: the worker's own version.
    pub(crate) pin: Option<&'a str>,
    /// Only in a class.
    pub(crate) naming: Option<&'a ClassNamingSpec>,
    metadata: Option<&'a ObjectMeta>,
    taints: &'a [MachineTaint],
    strategy: Option<&'a MachineDeploymentRolloutStrategy>,
}

impl<'a> Group<'a> {
    /// What a group of a topology has in common with the group of the class that it is made from.
    pub(crate) fn key(&self) -> (Role, &'a str) {
        (self.role, self.class)
    }

    pub(crate) fn has_annotation(&self, key: &str) -> bool {
        self.metadata.is_some_and(|metadata| metadata.annotations.contains_key(key))
    }

    /// An annotation that leaves the replicas of a MachineDeployment to the autoscaler.
    pub(crate) fn autoscaler_annotation(&self) -> Option<&'static str> {
        let keys = [annotations::AUTOSCALER_MIN_SIZE, annotations::AUTOSCALER_MAX_SIZE];
        keys.into_iter().find(|key| self.role == Role::Deployment && self.has_annotation(key))
    }
}

/// The `healthCheck` of a group.
#[derive(Default)]
pub(crate) struct Health<'a> {
    /// It has `checks` or a `remediation`.
    pub(crate) is_defined: bool,
    enabled: Option<bool>,
    checks: Option<&'a MachineHealthCheckChecks>,
    trigger_if: Option<&'a MachineHealthCheckRemediationTriggerIf>,
    max_in_flight: Option<&'a IntOrString>,
}

impl<'a> Health<'a> {
    fn of_control_plane(
        enabled: Option<bool>,
        checks: &'a Option<MachineHealthCheckChecks>,
        remediation: &'a Option<MachineHealthCheckRemediation>,
    ) -> Self {
        let (checks, remediation) = (given(checks), given(remediation));
        Self {
            is_defined: checks.is_some() || remediation.is_some(),
            enabled,
            checks,
            trigger_if: remediation.and_then(|remediation| remediation.trigger_if.as_ref()),
            max_in_flight: None,
        }
    }

    fn of_deployment(
        enabled: Option<bool>,
        checks: &'a Option<MachineHealthCheckChecks>,
        remediation: &'a Option<MachineDeploymentHealthCheckRemediation>,
    ) -> Self {
        let base = Self::of_control_plane(enabled, checks, &None);
        let Some(MachineDeploymentHealthCheckRemediation { max_in_flight, trigger_if, .. }) = given(remediation) else {
            return base;
        };
        Self { is_defined: true, trigger_if: trigger_if.as_ref(), max_in_flight: max_in_flight.as_ref(), ..base }
    }

    /// It is switched on, and counts on the class to say what is checked.
    pub(crate) fn needs_class(&self) -> bool {
        self.enabled == Some(true) && !self.is_defined
    }
}

pub(crate) trait Groups: Kind {
    fn groups(&self) -> Vec<Group<'_>>;

    fn groups_by_key(&self) -> HashMap<(Role, &str), Group<'_>> {
        self.groups().into_iter().map(|group| (group.key(), group)).collect()
    }
}

impl Groups for Cluster {
    fn groups(&self) -> Vec<Group<'_>> {
        const AT: &str = "spec.topology";
        let Some(topology) = &self.spec.topology else { return Vec::new() };
        let mut groups = Vec::from_iter(topology.control_plane.iter().map(|plane| Group {
            at: Role::ControlPlane.at(AT),
            health: plane.health_check.as_ref().map_or_else(Health::default, |health| {
                Health::of_control_plane(health.enabled, &health.checks, &health.remediation)
            }),
            replicas: plane.replicas,
            metadata: plane.metadata.as_ref(),
            taints: &plane.taints,
            ..Group::default()
        }));
        let Some(workers) = &topology.workers else { return groups };
        groups.extend(workers.machine_deployments.iter().enumerate().map(|(index, entry)| Group {
            role: Role::Deployment,
            at: Role::Deployment.at(AT).join(index),
            name: &entry.name,
            class: &entry.class,
            health: entry.health_check.as_ref().map_or_else(Health::default, |health| {
                Health::of_deployment(health.enabled, &health.checks, &health.remediation)
            }),
            replicas: entry.replicas,
            pin: given(&entry.version).map(String::as_str),
            naming: None,
            metadata: entry.metadata.as_ref(),
            taints: &entry.taints,
            strategy: entry.rollout.as_ref().and_then(|rollout| rollout.strategy.as_ref()),
        }));
        groups.extend(workers.machine_pools.iter().enumerate().map(|(index, entry)| Group {
            role: Role::Pool,
            at: Role::Pool.at(AT).join(index),
            name: &entry.name,
            class: &entry.class,
            replicas: entry.replicas,
            pin: given(&entry.version).map(String::as_str),
            metadata: entry.metadata.as_ref(),
            taints: &entry.taints,
            ..Group::default()
        }));
        groups
    }
}

impl Groups for ClusterClass {
    fn groups(&self) -> Vec<Group<'_>> {
        const AT: &str = "spec";
        let plane = &self.spec.control_plane;
        let mut groups = vec![Group {
            at: Role::ControlPlane.at(AT),
            health: plane.health_check.as_ref().map_or_else(Health::default, |health| {
                Health::of_control_plane(None, &health.checks, &health.remediation)
            }),
            naming: plane.naming.as_ref(),
            metadata: plane.metadata.as_ref(),
            taints: &plane.taints,
            ..Group::default()
        }];
        let Some(workers) = &self.spec.workers else { return groups };
        groups.extend(workers.machine_deployments.iter().enumerate().map(|(index, entry)| Group {
            role: Role::Deployment,
            at: Role::Deployment.at(AT).join(index),
            name: &entry.class,
            class: &entry.class,
            health: entry.health_check.as_ref().map_or_else(Health::default, |health| {
                Health::of_deployment(None, &health.checks, &health.remediation)
            }),
            replicas: None,
            pin: None,
            naming: entry.naming.as_ref(),
            metadata: entry.metadata.as_ref(),
            taints: &entry.taints,
            strategy: entry.rollout.as_ref().and_then(|rollout| rollout.strategy.as_ref()),
        }));
        groups.extend(workers.machine_pools.iter().enumerate().map(|(index, entry)| Group {
            role: Role::Pool,
            at: Role::Pool.at(AT).join(index),
            name: &entry.class,
            class: &entry.class,
            naming: entry.naming.as_ref(),
            metadata: entry.metadata.as_ref(),
            taints: &entry.taints,
            ..Group::default()
        }));
        groups
    }
}

pub(crate) fn metadata<K: Groups>(object: &K, check: &mut Check<'_, K>) {
    for group in object.groups() {
        shared::metadata::check(group.metadata, &group.at.join("metadata"), check);
    }
}

pub(crate) fn taints<K: Groups>(object: &K, check: &mut Check<'_, K>) {
    for group in object.groups() {
        machine::taints(group.taints, &group.at.join("taints"), check);
    }
}

pub(crate) fn rollout<K: Groups>(object: &K, check: &mut Check<'_, K>) {
    for group in object.groups() {
        machine::rolling_update(group.strategy, &group.at.join("rollout").join("strategy"), check);
    }
}

pub(crate) fn health_check_startup_timeout<K: Groups>(object: &K, check: &mut Check<'_, K>) {
    for Group { at, health, .. } in object.groups() {
        machine::startup_timeout(health.checks, &at.join("healthCheck").join("checks"), check);
    }
}

pub(crate) fn health_check_int_or_percent<K: Groups>(object: &K, check: &mut Check<'_, K>) {
    for Group { at, health, .. } in object.groups() {
        let at = at.join("healthCheck").join("remediation");
        let threshold = health.trigger_if.and_then(|trigger| trigger.unhealthy_less_than_or_equal_to.as_ref());
        machine::int_or_percent(threshold, at.join("triggerIf").join("unhealthyLessThanOrEqualTo"), check);
        machine::int_or_percent(health.max_in_flight, at.join("maxInFlight"), check);
    }
}

/// Checks that a health check of the control plane has Machines to watch, which is for `class` to say.
pub(crate) fn health_check_has_machines<K: Groups>(object: &K, class: &ClusterClass, check: &mut Check<'_, K>) {
    if given(&class.spec.control_plane.machine_infrastructure).is_none()
        && let Some(plane) = object.groups().first()
        && plane.role == Role::ControlPlane
        && plane.health.is_defined
    {
        let message = "has no Machines to watch; remove it, or set controlPlane.machineInfrastructure in the class";
        check.error(plane.at.join("healthCheck"), message);
    }
}

pub(crate) fn unique<K: Groups>(object: &K, check: &mut Check<'_, K>) {
    let mut seen = HashSet::new();
    for Group { role, at, name, .. } in object.groups() {
        if !seen.insert((role, name)) {
            check.error(at, format!("is a second {} entry called {name:?}; rename one", role.noun()));
        }
    }
}
