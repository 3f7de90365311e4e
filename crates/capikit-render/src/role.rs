//! What an object is to its Cluster.

use std::fmt;

use capikit_class::groups::GroupKind;
use capikit_v1beta2::labels;

/// What a rendered object is to its Cluster.
///
/// Names end in a random suffix, so it is the role that tells which objects of two renderings are the same one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Role {
    /// The Cluster itself, with its references.
    Cluster,
    /// The provider's cluster, such as a DockerCluster.
    InfrastructureCluster,
    /// The control plane, such as a KubeadmControlPlane.
    ControlPlane,
    /// The copy of the infrastructure template for the machines of the control plane.
    ControlPlaneInfrastructure,
    /// The MachineHealthCheck of the control plane.
    ControlPlaneHealthCheck,
    /// One of the objects of an entry of `spec.topology.workers`.
    Worker {
        /// The list that the entry is in.
        kind: WorkerKind,
        /// The name of the entry.
        name: String,
        /// Which of the entry's objects this is.
        part: WorkerPart,
    },
}

/// The two kinds of workers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum WorkerKind {
    /// An entry of `machineDeployments`.
    MachineDeployment,
    /// An entry of `machinePools`.
    MachinePool,
}

/// The objects that one worker consists of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum WorkerPart {
    /// The MachineDeployment or the MachinePool.
    Itself,
    /// A deployment's copy of the bootstrap template, or a pool's bootstrap config.
    Bootstrap,
    /// A deployment's copy of the infrastructure template, or a pool's infrastructure pool.
    Infrastructure,
    /// A deployment's MachineHealthCheck.
    HealthCheck,
}

impl WorkerKind {
    /// The `kind` of the worker's own object.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::MachineDeployment => "MachineDeployment",
            Self::MachinePool => "MachinePool",
        }
    }

    /// The key under which Go templates find what is known of such a worker.
    pub(crate) fn variable(self) -> &'static str {
        match self {
            Self::MachineDeployment => "machineDeployment",
            Self::MachinePool => "machinePool",
        }
    }

    /// The label that has the worker's name in the topology.
    pub(crate) fn name_label(self) -> &'static str {
        match self {
            Self::MachineDeployment => labels::TOPOLOGY_DEPLOYMENT_NAME,
            Self::MachinePool => labels::TOPOLOGY_POOL_NAME,
        }
    }

    pub(crate) fn group_kind(self) -> GroupKind {
        match self {
            Self::MachineDeployment => GroupKind::MachineDeployment,
            Self::MachinePool => GroupKind::MachinePool,
        }
    }
}

/// The role as words of a sentence, such as `the bootstrap of MachineDeployment md-0`.
impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cluster => f.write_str("the Cluster"),
            Self::InfrastructureCluster => f.write_str("the infrastructure cluster"),
            Self::ControlPlane => f.write_str("the control plane"),
            Self::ControlPlaneInfrastructure => f.write_str("the infrastructure of the control plane"),
            Self::ControlPlaneHealthCheck => f.write_str("the health check of the control plane"),
            Self::Worker { kind, name, part } => {
                let part = match part {
                    WorkerPart::Itself => "",
                    WorkerPart::Bootstrap => "the bootstrap of ",
                    WorkerPart::Infrastructure => "the infrastructure of ",
                    WorkerPart::HealthCheck => "the health check of ",
                };
                write!(f, "{part}{} {name}", kind.as_str())
            }
        }
    }
}
