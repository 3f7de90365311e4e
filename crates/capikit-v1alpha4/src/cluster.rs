//! `cluster.x-k8s.io/v1alpha4`: clusters, their classes and their machines.

mod cluster_class;
mod condition;
mod machine;
mod machine_deployment;
mod machine_health_check;
mod machine_pool;
mod machine_set;
mod workload_cluster;

pub use capikit_v1beta1::cluster::{
    ClusterNetwork, FailureDomainSpec, LocalObjectTemplate, MachineRollingUpdateDeployment, NetworkRanges,
    UnhealthyCondition, WorkerClassTemplate,
};
pub use capikit_v1beta2::cluster::{
    ClusterPhase, ConditionSeverity, MachineAddress, MachineAddressType, MachineDeploymentPhase,
    MachineDeploymentRolloutStrategyType, MachinePhase, MachinePoolPhase, MachineSetDeletionOrder, NodeSwapStatus,
    NodeSystemInfo, ObjectMeta, TaintEffect,
};

pub use self::{
    cluster_class::*, condition::*, machine::*, machine_deployment::*, machine_health_check::*, machine_pool::*,
    machine_set::*, workload_cluster::*,
};
