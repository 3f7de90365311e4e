//! `cluster.x-k8s.io/v1alpha3`: clusters, their classes and their machines.

mod machine;
mod machine_deployment;
mod machine_health_check;
mod machine_pool;
mod machine_set;
mod workload_cluster;

pub use capikit_v1alpha4::cluster::{APIEndpoint, LegacyCondition, MachineHealthCheckStatus, MachinePoolStatus};
pub use capikit_v1beta1::cluster::{ClusterNetwork, FailureDomainSpec, NetworkRanges, UnhealthyCondition};
pub use capikit_v1beta2::cluster::{
    ClusterPhase, ConditionSeverity, MachineAddress, MachineAddressType, MachineDeploymentPhase,
    MachineDeploymentRolloutStrategyType, MachinePhase, MachinePoolPhase, MachineSetDeletionOrder, TaintEffect,
};

pub use self::{
    machine::*, machine_deployment::*, machine_health_check::*, machine_pool::*, machine_set::*, workload_cluster::*,
};
