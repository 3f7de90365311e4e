//! The ClusterClass kind, and the structs inside it.

use capikit_machinery::crd::columns;
use capikit_meta::{
    Condition, api, kind,
    kind::{Column, Definition},
};

use super::{
    common::{ConditionGate, ObjectMeta},
    deprecated::{DeprecatedStatus, V1Beta1ConditionsStatus},
    machine::{MachineDeletionSpec, MachineTaint},
    machine_deployment::MachineDeploymentRolloutStrategy,
    machine_health_check::{MachineHealthCheckChecks, MachineHealthCheckRemediation},
    patch::ClusterClassPatch,
    reference::TemplateReference,
    topology::{MachineDeploymentHealthCheckRemediation, MachineDeploymentMachineDeletionSpec},
    variable::{ClusterClassStatusVariable, ClusterClassVariable},
};
use crate::api_version;

kind! {
    /// A blueprint for Clusters: templates, and the variables and patches that adapt them.
    pub struct ClusterClass { spec: ClusterClassSpec, status: ClusterClassStatus }

    const DEFINITION = Definition::new(api_version::CLUSTER, "ClusterClass", "clusterclasses")
        .short_names(&["cc"])
        .columns(&[
            columns::PAUSED,
            Column::condition("Variables Ready", "VariablesReady"),
            Column::AGE,
        ]);
}

/// The templates of a ClusterClass, and how each Cluster may vary them.
#[api]
pub struct ClusterClassSpec {
    /// Further conditions that each Cluster needs in order to be available, unless it lists its own.
    #[garde(length(min = 1, max = 32))]
    #[api(keys(condition_type))]
    pub availability_gates: Vec<ConditionGate>,
    /// What each cluster's shared infrastructure is made from.
    pub infrastructure: InfrastructureClass,
    /// What each cluster's control plane is made from.
    pub control_plane: ControlPlaneClass,
    /// The sorts of workers that a cluster can ask for.
    pub workers: Option<WorkersClass>,
    /// The inputs that a Cluster gives to the patches.
    #[garde(length(min = 1, max = 1000))]
    pub variables: Vec<ClusterClassVariable>,
    /// Changes made to the templates for each cluster, in this order.
    #[garde(length(min = 1, max = 1000))]
    pub patches: Vec<ClusterClassPatch>,
    /// Who plans an upgrade over several minor versions.
    pub upgrade: Option<ClusterClassUpgrade>,
    /// The versions that clusters may run and upgrade through, oldest first; any if empty.
    #[garde(length(min = 1, max = 100), inner(length(chars, min = 1, max = 256)))]
    pub kubernetes_versions: Vec<String>,
}

/// The template for a cluster's shared infrastructure.
#[api]
pub struct InfrastructureClass {
    /// The provider's template.
    pub template_ref: TemplateReference,
    /// How the objects made from it are named.
    pub naming: Option<ClassNamingSpec>,
}

/// The pattern for the names of objects made from a class.
#[api(non_empty)]
pub struct ClassNamingSpec {
    /// A Go template over `.cluster.name` and `.random`, and for workers also the name of their entry.
    #[garde(length(chars, min = 1, max = 1024))]
    pub template: Option<String>,
}

/// One template of a class.
#[api]
pub struct ClassTemplate {
    /// The provider's template.
    pub template_ref: TemplateReference,
}

/// The template for a cluster's control plane, with defaults that a Cluster may override.
#[api]
pub struct ControlPlaneClass {
    /// Labels and annotations for the object and its Machines.
    pub metadata: Option<ObjectMeta>,
    /// The provider's template.
    pub template_ref: TemplateReference,
    /// What the hosts are made from, if the control plane runs on Machines.
    pub machine_infrastructure: Option<ClassTemplate>,
    /// Has a MachineHealthCheck made for the machines.
    pub health_check: Option<ControlPlaneClassHealthCheck>,
    /// How the objects made from it are named.
    pub naming: Option<ClassNamingSpec>,
    /// How long each stage of removing a machine may take.
    pub deletion: Option<MachineDeletionSpec>,
    /// Taints that Cluster API puts on the node; those of others are left alone.
    #[garde(length(min = 1, max = 64))]
    #[api(keys(key, effect))]
    pub taints: Vec<MachineTaint>,
    /// Further conditions that a Machine needs in order to be ready.
    #[garde(length(min = 1, max = 32))]
    #[api(keys(condition_type))]
    pub readiness_gates: Vec<ConditionGate>,
}

/// The health check that a class gives to its control planes.
#[api(non_empty)]
pub struct ControlPlaneClassHealthCheck {
    /// What makes a machine unhealthy.
    pub checks: Option<MachineHealthCheckChecks>,
    /// When and how unhealthy machines are dealt with.
    pub remediation: Option<MachineHealthCheckRemediation>,
}

/// The sorts of workers that a class offers.
#[api(non_empty)]
pub struct WorkersClass {
    /// Those that become MachineDeployments.
    #[garde(length(min = 1, max = 100))]
    #[api(keys(class))]
    pub machine_deployments: Vec<MachineDeploymentClass>,
    /// Those that become MachinePools.
    #[garde(length(min = 1, max = 100))]
    #[api(keys(class))]
    pub machine_pools: Vec<MachinePoolClass>,
}

/// A sort of MachineDeployment, with defaults that a Cluster may override.
#[api]
pub struct MachineDeploymentClass {
    /// Labels and annotations for the object and its Machines.
    pub metadata: Option<ObjectMeta>,
    /// The name by which a Cluster asks for it.
    #[garde(length(chars, min = 1, max = 256))]
    pub class: String,
    /// What the bootstrap configuration is made from.
    pub bootstrap: ClassTemplate,
    /// What the hosts are made from.
    pub infrastructure: ClassTemplate,
    /// Has a MachineHealthCheck made for the machines.
    pub health_check: Option<MachineDeploymentClassHealthCheck>,
    /// Which of the Cluster's failure domains the machines go into.
    #[garde(length(chars, min = 1, max = 256))]
    pub failure_domain: Option<String>,
    /// How the objects made from it are named.
    pub naming: Option<ClassNamingSpec>,
    /// Which machines go first, and how long each stage of removing one may take.
    pub deletion: Option<MachineDeploymentMachineDeletionSpec>,
    /// Taints that Cluster API puts on the node; those of others are left alone.
    #[garde(length(min = 1, max = 64))]
    #[api(keys(key, effect))]
    pub taints: Vec<MachineTaint>,
    /// How long a machine must have been ready to count as available.
    #[garde(range(min = 0))]
    pub min_ready_seconds: Option<i32>,
    /// Further conditions that a Machine needs in order to be ready.
    #[garde(length(min = 1, max = 32))]
    #[api(keys(condition_type))]
    pub readiness_gates: Vec<ConditionGate>,
    /// How machines are replaced.
    pub rollout: Option<MachineDeploymentClassRolloutSpec>,
}

/// The health check that a class gives to its MachineDeployments.
#[api(non_empty)]
pub struct MachineDeploymentClassHealthCheck {
    /// What makes a machine unhealthy.
    pub checks: Option<MachineHealthCheckChecks>,
    /// When and how unhealthy machines are dealt with.
    pub remediation: Option<MachineDeploymentHealthCheckRemediation>,
}

/// How the MachineDeployments of a class replace their Machines.
#[api(non_empty)]
pub struct MachineDeploymentClassRolloutSpec {
    /// How old machines make way for new ones.
    pub strategy: Option<MachineDeploymentRolloutStrategy>,
}

/// A sort of MachinePool, with defaults that a Cluster may override.
#[api]
pub struct MachinePoolClass {
    /// Labels and annotations for the object and its Machines.
    pub metadata: Option<ObjectMeta>,
    /// The name by which a Cluster asks for it.
    #[garde(length(chars, min = 1, max = 256))]
    pub class: String,
    /// What the bootstrap configuration is made from.
    pub bootstrap: ClassTemplate,
    /// What the hosts are made from.
    pub infrastructure: ClassTemplate,
    /// The failure domains that the instances are spread over.
    #[garde(length(max = 100), inner(length(chars, min = 1, max = 256)))]
    pub failure_domains: Vec<String>,
    /// How the objects made from it are named.
    pub naming: Option<ClassNamingSpec>,
    /// How long each stage of removing a machine may take.
    pub deletion: Option<MachineDeletionSpec>,
    /// Taints that Cluster API puts on the node; those of others are left alone.
    #[garde(length(min = 1, max = 64))]
    #[api(keys(key, effect))]
    pub taints: Vec<MachineTaint>,
    /// How long a machine must have been ready to count as available.
    #[garde(range(min = 0))]
    pub min_ready_seconds: Option<i32>,
}

/// The source of a class's upgrade plans.
#[api(non_empty)]
pub struct ClusterClassUpgrade {
    /// Leaves the planning to a runtime extension.
    pub external: Option<ClusterClassUpgradeExternal>,
}

/// The runtime extension that plans upgrades.
#[api(non_empty)]
pub struct ClusterClassUpgradeExternal {
    /// The name of its handler.
    #[garde(length(chars, min = 1, max = 512))]
    pub generate_upgrade_plan_extension: Option<String>,
}

/// What the controller made of a ClusterClass.
#[api(non_empty)]
pub struct ClusterClassStatus {
    /// Observations about the object, at most one of each type.
    #[garde(length(max = 32))]
    #[api(keys(r#type))]
    pub conditions: Vec<Condition>,
    /// All its variables, including those that extensions define.
    #[garde(length(max = 1000))]
    pub variables: Vec<ClusterClassStatusVariable>,
    /// The generation of the object that this status is about.
    #[garde(range(min = 1))]
    pub observed_generation: Option<i64>,
    /// What is kept for clients of v1beta1.
    pub deprecated: Option<DeprecatedStatus<V1Beta1ConditionsStatus>>,
}
