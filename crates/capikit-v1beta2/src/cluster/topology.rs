//! The managed topology of a Cluster. Whatever is set here wins over its class.

use capikit_codec::patterns::{DNS_LABEL, DNS_SUBDOMAIN};
use capikit_meta::{Json, Time, api};
use k8s_openapi::apimachinery::pkg::util::intstr::IntOrString;

use super::{
    common::{ConditionGate, ObjectMeta},
    machine::{MachineDeletionSpec, MachineTaint},
    machine_deployment::MachineDeploymentRolloutSpec,
    machine_health_check::{
        MachineHealthCheckChecks, MachineHealthCheckRemediation, MachineHealthCheckRemediationTriggerIf,
    },
    machine_set::MachineSetDeletionOrder,
    reference::TemplateReference,
};

/// A cluster described as a ClusterClass and the choices that the class leaves open.
#[api]
pub struct Topology {
    /// The class that the cluster is made from.
    pub class_ref: ClusterClassRef,
    /// The Kubernetes version of the cluster; raising it starts an upgrade.
    #[garde(length(chars, min = 1, max = 256))]
    pub version: String,
    /// The choices for the control plane.
    pub control_plane: Option<ControlPlaneTopology>,
    /// The groups of worker nodes.
    pub workers: Option<WorkersTopology>,
    /// Values for the variables of the class.
    #[garde(length(min = 1, max = 1000))]
    #[api(keys(name))]
    pub variables: Vec<ClusterVariable>,
}

/// A ClusterClass, in any namespace.
#[api]
pub struct ClusterClassRef {
    /// The name of the class.
    #[garde(length(chars, min = 1, max = 253), pattern(DNS_SUBDOMAIN))]
    pub name: String,
    /// The namespace of the class; the Cluster's own if unset.
    #[garde(length(chars, min = 1, max = 63), pattern(DNS_LABEL))]
    pub namespace: Option<String>,
}

/// A Cluster's choices for its control plane.
#[api(non_empty)]
pub struct ControlPlaneTopology {
    /// Labels and annotations for the object and its Machines, added to those of the class.
    pub metadata: Option<ObjectMeta>,
    /// How many machines there should be; leave it unset for a control plane that has none.
    pub replicas: Option<i32>,
    /// When machines are replaced.
    pub rollout: Option<TopologyRolloutSpec>,
    /// Turns the class's health check off, or replaces it.
    pub health_check: Option<ControlPlaneTopologyHealthCheck>,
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
    /// Values that differ from the rest of the cluster's.
    pub variables: Option<VariableOverrides>,
}

/// When a part of a managed topology replaces its Machines.
#[api(non_empty)]
pub struct TopologyRolloutSpec {
    /// Once this time has come, machines created before it are replaced although nothing changed.
    pub after: Option<Time>,
}

/// A Cluster's say on the health check of its control plane.
#[api(non_empty)]
pub struct ControlPlaneTopologyHealthCheck {
    /// Whether there is a health check; if unset, there is one where the class or the Cluster defines it.
    pub enabled: Option<bool>,
    /// What makes a machine unhealthy.
    pub checks: Option<MachineHealthCheckChecks>,
    /// When and how unhealthy machines are dealt with.
    pub remediation: Option<MachineHealthCheckRemediation>,
}

/// The worker nodes of a managed topology.
#[api(non_empty)]
pub struct WorkersTopology {
    /// One entry for each MachineDeployment.
    #[garde(length(min = 1, max = 2000))]
    #[api(keys(name))]
    pub machine_deployments: Vec<MachineDeploymentTopology>,
    /// One entry for each MachinePool.
    #[garde(length(min = 1, max = 2000))]
    #[api(keys(name))]
    pub machine_pools: Vec<MachinePoolTopology>,
}

/// One MachineDeployment of a managed topology.
#[api]
pub struct MachineDeploymentTopology {
    /// Labels and annotations for the object and its Machines, added to those of the class.
    pub metadata: Option<ObjectMeta>,
    /// Which worker class of the ClusterClass it is made from.
    #[garde(length(chars, min = 1, max = 256))]
    pub class: String,
    /// Tells it from the other entries, and becomes part of the object's name.
    #[garde(length(chars, min = 1, max = 63), pattern(DNS_SUBDOMAIN))]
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
    pub health_check: Option<MachineDeploymentTopologyHealthCheck>,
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
    /// When and how machines are replaced.
    pub rollout: Option<MachineDeploymentRolloutSpec>,
    /// Values that differ from the rest of the cluster's.
    pub variables: Option<VariableOverrides>,
}

/// A Cluster's say on the health check of a MachineDeployment.
#[api(non_empty)]
pub struct MachineDeploymentTopologyHealthCheck {
    /// Whether there is a health check; if unset, there is one where the class or the Cluster defines it.
    pub enabled: Option<bool>,
    /// What makes a machine unhealthy.
    pub checks: Option<MachineHealthCheckChecks>,
    /// When and how unhealthy machines are dealt with.
    pub remediation: Option<MachineDeploymentHealthCheckRemediation>,
}

/// When, how and how many at once the unhealthy Machines of a managed MachineDeployment are dealt with.
#[api(non_empty)]
pub struct MachineDeploymentHealthCheckRemediation {
    /// How many machines may be in remediation at once, as a number or a percentage; all if unset.
    pub max_in_flight: Option<IntOrString>,
    /// Holds remediation back in an outage, which replacing machines would not mend.
    pub trigger_if: Option<MachineHealthCheckRemediationTriggerIf>,
    /// A template for requests to an outside remediator; if unset, the owner replaces the machine.
    pub template_ref: Option<TemplateReference>,
}

/// The order of and time limits for removing the Machines of a managed MachineDeployment.
#[api(non_empty)]
pub struct MachineDeploymentMachineDeletionSpec {
    /// Which healthy machines go first; `Random` if unset.
    pub order: Option<MachineSetDeletionOrder>,
    /// How long to spend on evicting the node's pods; no limit if unset.
    #[garde(range(min = 0))]
    pub node_drain_timeout_seconds: Option<i32>,
    /// How long to wait for the node's volumes to detach; no limit if unset.
    #[garde(range(min = 0))]
    pub node_volume_detach_timeout_seconds: Option<i32>,
    /// How long to keep trying to delete the Node; ten seconds if unset.
    #[garde(range(min = 0))]
    pub node_deletion_timeout_seconds: Option<i32>,
}

/// One MachinePool of a managed topology.
#[api]
pub struct MachinePoolTopology {
    /// Labels and annotations for the object and its Machines, added to those of the class.
    pub metadata: Option<ObjectMeta>,
    /// Which worker class of the ClusterClass it is made from.
    #[garde(length(chars, min = 1, max = 256))]
    pub class: String,
    /// Tells it from the other entries, and becomes part of the object's name.
    #[garde(length(chars, min = 1, max = 63), pattern(DNS_SUBDOMAIN))]
    pub name: String,
    /// Pins these workers to a Kubernetes version of their own; they follow the topology's if unset.
    #[garde(length(chars, min = 1, max = 256))]
    pub version: Option<String>,
    /// The failure domains that the instances are spread over.
    #[garde(length(min = 1, max = 100), inner(length(chars, min = 1, max = 256)))]
    pub failure_domains: Vec<String>,
    /// How long each stage of removing a machine may take.
    pub deletion: Option<MachineDeletionSpec>,
    /// Taints that Cluster API puts on the node; those of others are left alone.
    #[garde(length(min = 1, max = 64))]
    #[api(keys(key, effect))]
    pub taints: Vec<MachineTaint>,
    /// How long a machine must have been ready to count as available.
    #[garde(range(min = 0))]
    pub min_ready_seconds: Option<i32>,
    /// How many machines there should be; leave it unset for an autoscaler to manage.
    pub replicas: Option<i32>,
    /// Values that differ from the rest of the cluster's.
    pub variables: Option<VariableOverrides>,
}

/// Values of variables for one part of a cluster.
#[api(non_empty)]
pub struct VariableOverrides {
    /// They replace the cluster-wide values of the same names.
    #[garde(length(min = 1, max = 1000))]
    #[api(keys(name))]
    pub overrides: Vec<ClusterVariable>,
}

/// The value that a Cluster gives to a variable of its class.
#[api]
pub struct ClusterVariable {
    /// The name of the variable.
    #[garde(length(chars, min = 1, max = 256))]
    pub name: String,
    /// Any JSON that fits the variable's schema.
    pub value: Json,
}

impl Topology {
    /// The Kubernetes version that a worker of this topology should run, given its `version`: its pin, or else the
    /// topology's own.
    ///
    /// ```
    /// # use capikit::v1beta2::cluster::{MachinePoolTopology, Topology};
    /// let topology = Topology { version: "v1.34.1".into(), ..Default::default() };
    /// let mut pool = MachinePoolTopology::default();
    /// assert_eq!(topology.effective_version(pool.version.as_deref()), "v1.34.1");
    ///
    /// pool.version = Some("v1.32.5".into());
    /// assert_eq!(topology.effective_version(pool.version.as_deref()), "v1.32.5");
    /// ```
    pub fn effective_version<'a>(&'a self, pin: Option<&'a str>) -> &'a str {
        pin.filter(|pin| !pin.is_empty()).unwrap_or(&self.version)
    }
}
