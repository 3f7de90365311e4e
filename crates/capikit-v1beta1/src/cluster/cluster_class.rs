//! The ClusterClass kind, and the structs inside it.

use capikit_codec::patterns::RANGE;
use capikit_meta::{Duration, api, kind, kind::Column};
use capikit_v1beta2 as hub;
use capikit_v1beta2::cluster::{
    ClassNamingSpec, ClusterClassUpgrade, ConditionGate, LegacyCondition, MachineTaint, ObjectMeta,
};
use k8s_openapi::{api::core::v1::ObjectReference, apimachinery::pkg::util::intstr::IntOrString};

use super::{
    machine_deployment::MachineDeploymentStrategy,
    machine_health_check::{UnhealthyCondition, UnhealthyMachineCondition},
    patch::ClusterClassPatch,
    v1beta2_status::V1Beta2ConditionsStatus,
    variable::{ClusterClassStatusVariable, ClusterClassVariable},
};
use crate::api_version;

kind! {
    /// A blueprint for Clusters: templates, and the variables and patches that adapt them.
    pub struct ClusterClass { spec: ClusterClassSpec, status: ClusterClassStatus }

    const DEFINITION = hub::ClusterClass::DEFINITION.at(api_version::CLUSTER).columns(&[Column::AGE]);
}

/// The templates of a ClusterClass, and how each Cluster may vary them.
#[api]
pub struct ClusterClassSpec {
    /// Further conditions that each Cluster needs in order to be available, unless it lists its own.
    #[garde(length(max = 32))]
    #[api(keys(condition_type))]
    pub availability_gates: Vec<ConditionGate>,
    /// What each cluster's shared infrastructure is made from.
    pub infrastructure: Option<LocalObjectTemplate>,
    /// How each cluster's shared infrastructure is named.
    #[api(allow_empty)]
    pub infrastructure_naming_strategy: Option<ClassNamingSpec>,
    /// What each cluster's control plane is made from.
    pub control_plane: Option<ControlPlaneClass>,
    /// The sorts of workers that a cluster can ask for.
    pub workers: Option<WorkersClass>,
    /// The inputs that a Cluster gives to the patches.
    #[garde(length(max = 1000))]
    pub variables: Vec<ClusterClassVariable>,
    /// Changes made to the templates for each cluster, in this order.
    #[garde(length(max = 1000))]
    pub patches: Vec<ClusterClassPatch>,
    /// Who plans an upgrade over several minor versions.
    pub upgrade: Option<ClusterClassUpgrade>,
    /// The versions that clusters may run and upgrade through, oldest first; any if empty.
    #[garde(length(min = 1, max = 100), inner(length(chars, min = 1, max = 256)))]
    pub kubernetes_versions: Vec<String>,
}

/// One template of a class.
#[api]
pub struct LocalObjectTemplate {
    /// The provider's template.
    pub r#ref: ObjectReference,
}

/// The template for a cluster's control plane, with defaults that a Cluster may override.
#[api]
pub struct ControlPlaneClass {
    /// Labels and annotations for the object and its Machines.
    #[api(allow_empty)]
    pub metadata: Option<ObjectMeta>,
    /// The provider's template.
    pub r#ref: ObjectReference,
    /// What the hosts are made from, if the control plane runs on Machines.
    pub machine_infrastructure: Option<LocalObjectTemplate>,
    /// Has a MachineHealthCheck made for the machines.
    pub machine_health_check: Option<MachineHealthCheckClass>,
    /// How the objects made from it are named.
    #[api(allow_empty)]
    pub naming_strategy: Option<ClassNamingSpec>,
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
}

/// The sorts of workers that a class offers.
#[api]
pub struct WorkersClass {
    /// Those that become MachineDeployments.
    #[garde(length(max = 100))]
    #[api(keys(class))]
    pub machine_deployments: Vec<MachineDeploymentClass>,
    /// Those that become MachinePools.
    #[garde(length(max = 100))]
    #[api(keys(class))]
    pub machine_pools: Vec<MachinePoolClass>,
}

/// A sort of MachineDeployment, with defaults that a Cluster may override.
#[api]
pub struct MachineDeploymentClass {
    /// The name by which a Cluster asks for it.
    #[garde(length(chars, min = 1, max = 256))]
    pub class: String,
    /// What the workers are made from.
    pub template: WorkerClassTemplate,
    /// Has a MachineHealthCheck made for the machines.
    pub machine_health_check: Option<MachineHealthCheckClass>,
    /// Which of the Cluster's failure domains the machines go into.
    #[garde(length(chars, min = 1, max = 256))]
    pub failure_domain: Option<String>,
    /// How the objects made from it are named.
    #[api(allow_empty)]
    pub naming_strategy: Option<ClassNamingSpec>,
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
    /// How machines are replaced.
    pub strategy: Option<MachineDeploymentStrategy>,
}

/// A sort of MachinePool, with defaults that a Cluster may override.
#[api]
pub struct MachinePoolClass {
    /// The name by which a Cluster asks for it.
    #[garde(length(chars, min = 1, max = 256))]
    pub class: String,
    /// What the workers are made from.
    pub template: WorkerClassTemplate,
    /// The failure domains that the instances are spread over.
    #[garde(length(max = 100), inner(length(chars, min = 1, max = 256)))]
    pub failure_domains: Vec<String>,
    /// How the objects made from it are named.
    #[api(allow_empty)]
    pub naming_strategy: Option<ClassNamingSpec>,
    /// How long to spend on evicting the node's pods; no limit if unset.
    pub node_drain_timeout: Option<Duration>,
    /// How long to wait for the node's volumes to detach; no limit if unset.
    pub node_volume_detach_timeout: Option<Duration>,
    /// How long to keep trying to delete the Node; ten seconds if unset.
    pub node_deletion_timeout: Option<Duration>,
    /// How long a machine must have been ready to count as available.
    pub min_ready_seconds: Option<i32>,
    /// Taints that Cluster API puts on the node; those of others are left alone.
    #[garde(length(min = 1, max = 64))]
    #[api(keys(key, effect))]
    pub taints: Vec<MachineTaint>,
}

/// The templates of a sort of MachineDeployment or MachinePool.
#[api]
pub struct WorkerClassTemplate {
    /// Labels and annotations for the object and its Machines.
    #[api(allow_empty)]
    pub metadata: Option<ObjectMeta>,
    /// What the bootstrap configuration is made from.
    pub bootstrap: LocalObjectTemplate,
    /// What the hosts are made from.
    pub infrastructure: LocalObjectTemplate,
}

/// The health check that a class gives to its control planes or MachineDeployments.
#[api]
pub struct MachineHealthCheckClass {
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

/// What the controller made of a ClusterClass.
#[api]
pub struct ClusterClassStatus {
    /// All its variables, including those that extensions define.
    #[garde(length(max = 1000))]
    pub variables: Vec<ClusterClassStatusVariable>,
    /// Observations about the object.
    pub conditions: Vec<LegacyCondition>,
    /// The generation of the object that this status is about.
    pub observed_generation: Option<i64>,
    /// The status as v1beta2 defines it.
    pub v1beta2: Option<V1Beta2ConditionsStatus>,
}
