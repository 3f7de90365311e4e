//! `cluster.x-k8s.io/v1beta1`: clusters, their classes and their machines.

mod cluster_class;
mod machine;
mod machine_deployment;
mod machine_drain_rule;
mod machine_health_check;
mod machine_pool;
mod machine_set;
mod patch;
mod topology;
mod v1beta2_status;
mod variable;
mod workload_cluster;

pub use capikit_v1beta2::cluster::{
    ClassNamingSpec, ClusterClassUpgrade, ClusterClassUpgradeExternal, ClusterPhase, ClusterReplicasStatus,
    ConditionGate, ConditionPolarity, ConditionSeverity, FieldValueErrorReason, JSONPatch, JSONPatchOperation,
    JSONPatchValue, JSONSchemaProps, JSONSchemaType, LegacyCondition, MachineAddress, MachineAddressType,
    MachineDeletionStatus, MachineDeploymentPhase, MachineDeploymentRemediationSpec,
    MachineDeploymentRolloutStrategyType, MachineDrainRuleDrainBehavior, MachineDrainRuleDrainConfig,
    MachineDrainRuleMachineSelector, MachineDrainRulePodSelector, MachineDrainRuleSpec, MachineNamingSpec,
    MachinePhase, MachinePoolPhase, MachineSetDeletionOrder, MachineTaint, MachineTaintPropagation, NodeSwapStatus,
    NodeSystemInfo, ObjectMeta, PatchSelectorMatch, PatchSelectorMatchClass, StatusUpgradePlanVersion, StatusVersion,
    TaintEffect, TopologyRolloutSpec, ValidationRule, VariableSchema,
};

pub use self::{
    cluster_class::*, machine::*, machine_deployment::*, machine_drain_rule::*, machine_health_check::*,
    machine_pool::*, machine_set::*, patch::*, topology::*, v1beta2_status::*, variable::*, workload_cluster::*,
};
