//! The groups of machines in a Cluster's topology or in a ClusterClass: the control plane, and each entry of workers.
//!
//! The API has a struct for each of these six, and they differ little. [`MachineGroups::groups`] gives all of them in
//! one form, so that what holds for a group is written once.

use std::collections::HashMap;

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

use crate::field::non_empty;

/// What manages the machines of a group.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum GroupKind {
    /// The control plane provider.
    #[default]
    ControlPlane,
    /// A MachineDeployment.
    MachineDeployment,
    /// A MachinePool.
    MachinePool,
}

impl GroupKind {
    /// What a message calls it.
    pub fn noun(self) -> &'static str {
        match self {
            Self::ControlPlane => "control plane",
            Self::MachineDeployment => "MachineDeployment",
            Self::MachinePool => "MachinePool",
        }
    }

    /// The path of the control plane's block, or of the list of such workers, in a topology or in a class's spec.
    pub fn path_in(self, parent: &[&str]) -> FieldPath {
        let own: &[_] = match self {
            Self::ControlPlane => &["controlPlane"],
            Self::MachineDeployment => &["workers", "machineDeployments"],
            Self::MachinePool => &["workers", "machinePools"],
        };
        parent.iter().chain(own).copied().collect()
    }
}

/// The control plane or one entry of workers, in a topology or in a class.
#[derive(Debug, Default)]
pub struct MachineGroup<'a> {
    /// What manages its machines.
    pub kind: GroupKind,
    /// Where it stands in its Cluster or ClusterClass.
    pub path: FieldPath,
    /// What tells it from the other entries of its list: `name` in a topology, `class` in a class.
    pub name: &'a str,
    /// The worker class that it uses or defines. Empty for the control plane.
    pub class: &'a str,
    /// Its `healthCheck`.
    pub health_check: HealthCheck<'a>,
    /// Its `replicas`, which only a topology has.
    pub replicas: Option<i32>,
    /// The Kubernetes version that a topology's worker is pinned to.
    pub pinned_version: Option<&'a str>,
    /// Its `naming`, which only a class has.
    pub naming: Option<&'a ClassNamingSpec>,
    /// The labels and annotations for its objects.
    pub metadata: Option<&'a ObjectMeta>,
    /// The taints for its nodes.
    pub taints: &'a [MachineTaint],
    /// The rollout strategy, which only a MachineDeployment has.
    pub strategy: Option<&'a MachineDeploymentRolloutStrategy>,
}

impl<'a> MachineGroup<'a> {
    /// What matches a group of a topology with the group of the class that it is made from.
    pub fn key(&self) -> (GroupKind, &'a str) {
        (self.kind, self.class)
    }

    /// Whether its `metadata` has an annotation.
    pub fn has_annotation(&self, key: &str) -> bool {
        self.metadata.is_some_and(|metadata| metadata.annotations.contains_key(key))
    }

    /// One of its annotations that leaves the replicas of a MachineDeployment to the autoscaler.
    pub fn autoscaler_annotation(&self) -> Option<&'static str> {
        let keys = [annotations::AUTOSCALER_MIN_SIZE, annotations::AUTOSCALER_MAX_SIZE];
        keys.into_iter().find(|key| self.kind == GroupKind::MachineDeployment && self.has_annotation(key))
    }
}

/// The `healthCheck` of a group.
#[derive(Debug, Default)]
pub struct HealthCheck<'a> {
    /// Whether it has `checks` or a `remediation`.
    pub is_defined: bool,
    enabled: Option<bool>,
    /// What makes a machine unhealthy.
    pub checks: Option<&'a MachineHealthCheckChecks>,
    /// Its `remediation.triggerIf`.
    pub trigger_if: Option<&'a MachineHealthCheckRemediationTriggerIf>,
    /// Its `remediation.maxInFlight`, which only a MachineDeployment has.
    pub max_in_flight: Option<&'a IntOrString>,
}

impl<'a> HealthCheck<'a> {
    fn of_control_plane(
        enabled: Option<bool>,
        checks: &'a Option<MachineHealthCheckChecks>,
        remediation: &'a Option<MachineHealthCheckRemediation>,
    ) -> Self {
        let (checks, remediation) = (non_empty(checks), non_empty(remediation));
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
        let Some(MachineDeploymentHealthCheckRemediation { max_in_flight, trigger_if, .. }) = non_empty(remediation)
        else {
            return base;
        };
        Self { is_defined: true, trigger_if: trigger_if.as_ref(), max_in_flight: max_in_flight.as_ref(), ..base }
    }

    /// Whether it is switched on, and counts on the class to say what is checked.
    pub fn needs_class(&self) -> bool {
        self.enabled == Some(true) && !self.is_defined
    }
}

/// A kind that describes groups of machines: a Cluster with a topology, or a ClusterClass.
pub trait MachineGroups: Kind {
    /// The control plane first, then the MachineDeployments, then the MachinePools.
    fn groups(&self) -> Vec<MachineGroup<'_>>;

    /// The same by their [`MachineGroup::key`].
    fn groups_by_key(&self) -> HashMap<(GroupKind, &str), MachineGroup<'_>> {
        self.groups().into_iter().map(|group| (group.key(), group)).collect()
    }
}

impl MachineGroups for Cluster {
    fn groups(&self) -> Vec<MachineGroup<'_>> {
        const PARENT: &[&str] = &["spec", "topology"];
        let Some(topology) = &self.spec.topology else { return Vec::new() };
        let mut groups = Vec::from_iter(topology.control_plane.iter().map(|plane| MachineGroup {
            path: GroupKind::ControlPlane.path_in(PARENT),
            health_check: plane.health_check.as_ref().map_or_else(HealthCheck::default, |check| {
                HealthCheck::of_control_plane(check.enabled, &check.checks, &check.remediation)
            }),
            replicas: plane.replicas,
            metadata: plane.metadata.as_ref(),
            taints: &plane.taints,
            ..MachineGroup::default()
        }));
        let Some(workers) = &topology.workers else { return groups };
        groups.extend(workers.machine_deployments.iter().enumerate().map(|(index, entry)| MachineGroup {
            kind: GroupKind::MachineDeployment,
            path: GroupKind::MachineDeployment.path_in(PARENT).join(index),
            name: &entry.name,
            class: &entry.class,
            health_check: entry.health_check.as_ref().map_or_else(HealthCheck::default, |check| {
                HealthCheck::of_deployment(check.enabled, &check.checks, &check.remediation)
            }),
            replicas: entry.replicas,
            pinned_version: non_empty(&entry.version).map(String::as_str),
            naming: None,
            metadata: entry.metadata.as_ref(),
            taints: &entry.taints,
            strategy: entry.rollout.as_ref().and_then(|rollout| rollout.strategy.as_ref()),
        }));
        groups.extend(workers.machine_pools.iter().enumerate().map(|(index, entry)| MachineGroup {
            kind: GroupKind::MachinePool,
            path: GroupKind::MachinePool.path_in(PARENT).join(index),
            name: &entry.name,
            class: &entry.class,
            replicas: entry.replicas,
            pinned_version: non_empty(&entry.version).map(String::as_str),
            metadata: entry.metadata.as_ref(),
            taints: &entry.taints,
            ..MachineGroup::default()
        }));
        groups
    }
}

impl MachineGroups for ClusterClass {
    fn groups(&self) -> Vec<MachineGroup<'_>> {
        const PARENT: &[&str] = &["spec"];
        let plane = &self.spec.control_plane;
        let mut groups = vec![MachineGroup {
            path: GroupKind::ControlPlane.path_in(PARENT),
            health_check: plane.health_check.as_ref().map_or_else(HealthCheck::default, |check| {
                HealthCheck::of_control_plane(None, &check.checks, &check.remediation)
            }),
            naming: plane.naming.as_ref(),
            metadata: plane.metadata.as_ref(),
            taints: &plane.taints,
            ..MachineGroup::default()
        }];
        let Some(workers) = &self.spec.workers else { return groups };
        groups.extend(workers.machine_deployments.iter().enumerate().map(|(index, entry)| MachineGroup {
            kind: GroupKind::MachineDeployment,
            path: GroupKind::MachineDeployment.path_in(PARENT).join(index),
            name: &entry.class,
            class: &entry.class,
            health_check: entry.health_check.as_ref().map_or_else(HealthCheck::default, |check| {
                HealthCheck::of_deployment(None, &check.checks, &check.remediation)
            }),
            replicas: None,
            pinned_version: None,
            naming: entry.naming.as_ref(),
            metadata: entry.metadata.as_ref(),
            taints: &entry.taints,
            strategy: entry.rollout.as_ref().and_then(|rollout| rollout.strategy.as_ref()),
        }));
        groups.extend(workers.machine_pools.iter().enumerate().map(|(index, entry)| MachineGroup {
            kind: GroupKind::MachinePool,
            path: GroupKind::MachinePool.path_in(PARENT).join(index),
            name: &entry.class,
            class: &entry.class,
            naming: entry.naming.as_ref(),
            metadata: entry.metadata.as_ref(),
            taints: &entry.taints,
            ..MachineGroup::default()
        }));
        groups
    }
}
