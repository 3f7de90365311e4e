//! The managed topology of a Cluster. Whatever is set here wins over its class.

use capikit_codec::patterns::{DNS_LABEL, RANGE};
use capikit_meta::{Duration, Json, Time, api};
use capikit_v1beta2::cluster::{ConditionGate, MachineTaint, ObjectMeta, TopologyRolloutSpec};
use k8s_openapi::{api::core::v1::ObjectReference, apimachinery::pkg::util::intstr::IntOrString};

use super::{
    machine_deployment::MachineDeploymentStrategy,
    machine_health_check::{UnhealthyCondition, UnhealthyMachineCondition},
};

/// A cluster described as a ClusterClass and the choices that the class leaves open.
#[api]
pub struct Topology {
    /// The name of the ClusterClass that the cluster is made from.
    #[garde(length(chars, min = 1, max = 253))]
    pub class: String,
    /// The namespace of the class; the Cluster's own if unset.
    #[garde(length(chars, min = 1, max = 63), pattern(DNS_LABEL))]
    pub class_namespace: Option<String>,
    /// The Kubernetes version of the cluster; raising it starts an upgrade.
    #[garde(length(chars, min = 1, max = 256))]
    pub version: String,
    /// Meant to replace all machines at this time; it has never had an effect.
    pub rollout_after: Option<Time>,
    /// The choices for the control plane.
    pub control_plane: Option<ControlPlaneTopology>,
    /// The groups of worker nodes.
    pub workers: Option<WorkersTopology>,
    /// Values for the variables of the class.
    #[garde(length(max = 1000))]
    #[api(keys(name))]
    pub variables: Vec<ClusterVariable>,
}

/// A Cluster's choices for its control plane.
#[api]
pub struct ControlPlaneTopology {
    /// Labels and annotations for the object and its Machines, added to those of the class.
    #[api(allow_empty)]
    pub metadata: Option<ObjectMeta>,
    /// How many machines there should be; leave it unset for a control plane that has none.
    pub replicas: Option<i32>,
    /// When machines are replaced.
    pub rollout: Option<TopologyRolloutSpec>,
    /// Turns the class's health check off, or replaces it.
    pub machine_health_check: Option<MachineHealthCheckTopology>,
    /// How long to spend on evicting the node's pods; no limit if unset.
    pub node_drain_timeout: Option<Duration>,
    /// How long to wait for the node's volumes to detach; no limit if unset.
    pub node_volume_detach_timeout: Option<Duration>,
    /// How long to keep trying to delete the Node; ten seconds if unset.
    pub node_deletion_timeout: Option<Duration>,
    /// Further conditions that a Machine needs in order to be ready.
    #[garde(length(max = 32))]
    #[api(keys(condition_type))]
    pub readiness_gates: Vec<ConditionGate>,
    /// Taints that Cluster API puts on the node; those of others are left alone.
    #[garde(length(min = 1, max = 64))]
    #[api(keys(key, effect))]
    pub taints: Vec<MachineTaint>,
    /// Values that differ from the rest of the cluster's.
    pub variables: Option<VariableOverrides>,
}

/// The worker nodes of a managed topology.
#[api]
pub struct WorkersTopology {
    /// One entry for each MachineDeployment.
    #[garde(length(max = 2000))]
    #[api(keys(name))]
    pub machine_deployments: Vec<MachineDeploymentTopology>,
    /// One entry for each MachinePool.
    #[garde(length(max = 2000))]
    #[api(keys(name))]
    pub machine_pools: Vec<MachinePoolTopology>,
}

/// One MachineDeployment of a managed topology.
#[api]
pub struct MachineDeploymentTopology {
    /// Labels and annotations for the object and its Machines, added to those of the class.
    #[api(allow_empty)]
    pub metadata: Option<ObjectMeta>,
    /// Which worker class of the ClusterClass it is made from.
    #[garde(length(chars, min = 1, max = 256))]
    pub class: String,
    /// Tells it from the other entries, and becomes part of the object's name.
    #[garde(length(chars, min = 1, max = 63))]
    pub name: String,
    /// Pins these workers to a Kubernetes version of their own; they follow the topology's if unset.
    #[garde(length(chars, min = 1, max = 256))]
    pub version: Option<String>,
    /// Which of the Cluster's failure domains the machines go into.
    #[garde(length(chars, min = 1, max = 256))]
    pub failure_domain: Option<String>,
    /// How many machines there should be; leave it unset for an autoscaler to manage.
    pub replicas: Option<i32>,
    /// Turns the class's health check off, or replaces it.
    pub machine_health_check: Option<MachineHealthCheckTopology>,
    /// How long to spend on evicting the node's pods; no limit if unset.
    pub node_drain_timeout: Option<Duration>,
    /// How long to wait for the node's volumes to detach; no limit if unset.
    pub node_volume_detach_timeout: Option<Duration>,
    /// How long to keep trying to delete the Node; ten seconds if unset.
    pub node_deletion_timeout: Option<Duration>,
    /// How long a machine must have been ready to count as available.
    pub min_ready_seconds: Option<i32>,
    /// Further conditions that a Machine needs in order to be ready.
    #[garde(length(max = 32))]
    #[api(keys(condition_type))]
    pub readiness_gates: Vec<ConditionGate>,
    /// Taints that Cluster API puts on the node; those of others are left alone.
    #[garde(length(min = 1, max = 64))]
    #[api(keys(key, effect))]
    pub taints: Vec<MachineTaint>,
    /// When machines are replaced.
    pub rollout: Option<TopologyRolloutSpec>,
    /// How machines are replaced.
    pub strategy: Option<MachineDeploymentStrategy>,
    /// Values that differ from the rest of the cluster's.
    pub variables: Option<VariableOverrides>,
}

/// One MachinePool of a managed topology.
#[api]
pub struct MachinePoolTopology {
    /// Labels and annotations for the object and its Machines, added to those of the class.
    #[api(allow_empty)]
    pub metadata: Option<ObjectMeta>,
    /// Which worker class of the ClusterClass it is made from.
    #[garde(length(chars, min = 1, max = 256))]
    pub class: String,
    /// Tells it from the other entries, and becomes part of the object's name.
    #[garde(length(chars, min = 1, max = 63))]
    pub name: String,
    /// Pins these workers to a Kubernetes version of their own; they follow the topology's if unset.
    #[garde(length(chars, min = 1, max = 256))]
    pub version: Option<String>,
    /// The failure domains that the instances are spread over.
    #[garde(length(max = 100), inner(length(chars, min = 1, max = 256)))]
    pub failure_domains: Vec<String>,
    /// How long to spend on evicting the node's pods; no limit if unset.
    pub node_drain_timeout: Option<Duration>,
    /// How long to wait for the node's volumes to detach; no limit if unset.
    pub node_volume_detach_timeout: Option<Duration>,
    /// How long to keep trying to delete the Node; ten seconds if unset.
    pub node_deletion_timeout: Option<Duration>,
    /// How long a machine must have been ready to count as available.
    pub min_ready_seconds: Option<i32>,
    /// How many machines there should be; leave it unset for an autoscaler to manage.
    pub replicas: Option<i32>,
    /// Taints that Cluster API puts on the node; those of others are left alone.
    #[garde(length(min = 1, max = 64))]
    #[api(keys(key, effect))]
    pub taints: Vec<MachineTaint>,
    /// Values that differ from the rest of the cluster's.
    pub variables: Option<VariableOverrides>,
}

/// A Cluster's say on the health check of its control plane or of a MachineDeployment.
#[api]
pub struct MachineHealthCheckTopology {
    /// Whether there is a health check; if unset, there is one where the class or the Cluster defines it.
    pub enable: Option<bool>,
    /// States of the Node that must not last.
    #[garde(length(max = 100))]
    pub unhealthy_conditions: Vec<UnhealthyCondition>,
    /// States of the Machine that must not last.
    #[garde(length(min = 1, max = 100))]
    pub unhealthy_machine_conditions: Vec<UnhealthyMachineCondition>,
    /// The most unhealthy machines at which remediation still runs, as a number or a percentage.
    pub max_unhealthy: Option<IntOrString>,
    /// The least and the most, like `[3-5]`; it wins over the plain limit.
    #[garde(length(chars, min = 1, max = 32), pattern(RANGE))]
    pub unhealthy_range: Option<String>,
    /// How long a machine may be without a Node; ten minutes if unset, and forever if zero.
    pub node_startup_timeout: Option<Duration>,
    /// A template for requests to an outside remediator; if unset, the owner replaces the machine.
    pub remediation_template: Option<ObjectReference>,
}

/// Values of variables for one part of a cluster.
#[api]
pub struct VariableOverrides {
    /// They replace the cluster-wide values of the same names.
    #[garde(length(max = 1000))]
    #[api(keys(name))]
    pub overrides: Vec<ClusterVariable>,
}

/// The value that a Cluster gives to a variable of its class.
#[api]
pub struct ClusterVariable {
    /// The name of the variable.
    #[garde(length(chars, min = 1, max = 256))]
    pub name: String,
    /// Once picked among several definitions of the variable; it must now be empty.
    #[garde(length(chars, max = 256))]
    pub definition_from: Option<String>,
    /// Any JSON that fits the variable's schema.
    pub value: Json,
}
