//! The MachineDrainRule kind, and the structs inside it.

use capikit_machinery::crd::rules::DISTINCT_ITEMS;
use capikit_meta::{
    api, kind,
    kind::{Column, Definition},
    open_enum,
};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::LabelSelector;

use crate::api_version;

kind! {
    /// An exception to how pods are evicted when a Machine's node is drained.
    pub struct MachineDrainRule { spec: MachineDrainRuleSpec }

    const DEFINITION = Definition::new(api_version::CLUSTER, "MachineDrainRule", "machinedrainrules")
        .required(&["metadata", "spec"])
        .columns(&[
            Column::string("Behavior", ".spec.drain.behavior"),
            Column::string("Order", ".spec.drain.order"),
            Column::AGE,
        ]);
}

/// Which pods a drain rule is about, and what happens to them.
#[api]
pub struct MachineDrainRuleSpec {
    /// What is done with the pods.
    pub drain: MachineDrainRuleDrainConfig,
    /// The rule holds on Machines that match any entry; on all in the namespace if there is none.
    #[garde(length(min = 1, max = 32))]
    #[api(rule(DISTINCT_ITEMS))]
    pub machines: Vec<MachineDrainRuleMachineSelector>,
    /// The rule holds for pods that match any entry; for all if there is none.
    #[garde(length(min = 1, max = 32))]
    #[api(rule(DISTINCT_ITEMS))]
    pub pods: Vec<MachineDrainRulePodSelector>,
}

/// What a drain does with a pod.
#[api]
pub struct MachineDrainRuleDrainConfig {
    /// Whether the pod is evicted, left alone or waited for.
    pub behavior: MachineDrainRuleDrainBehavior,
    /// Pods are evicted in batches from the lowest order up; 0 if unset, and only for `Drain`.
    pub order: Option<i32>,
}

/// Machines that match both selectors. An unset selector matches all.
#[api(non_empty)]
pub struct MachineDrainRuleMachineSelector {
    /// Matches the labels of the Machine.
    pub selector: Option<LabelSelector>,
    /// Matches the labels of its Cluster.
    pub cluster_selector: Option<LabelSelector>,
}

/// Pods that match both selectors. An unset selector matches all.
#[api(non_empty)]
pub struct MachineDrainRulePodSelector {
    /// Matches the labels of the pod.
    pub selector: Option<LabelSelector>,
    /// Matches the labels of its namespace.
    pub namespace_selector: Option<LabelSelector>,
}

open_enum! {
    /// The treatment of a pod in a drain.
    pub enum MachineDrainRuleDrainBehavior {
        /// It is evicted.
        Drain,
        /// It is left running, and the drain does not wait for it.
        Skip,
        /// It is left running, and the drain waits until it ends.
        WaitCompleted,
    }
}
