//! The rules of Machine, MachinePool, MachineSet and MachineDeployment. The submodules have the rules that these kinds
//! share, and those of MachineHealthCheck and MachineDrainRule.

mod common;
mod drain_rule;
mod health_check;
pub(super) mod naming;
mod replicated;
mod selectors;

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use capikit_codec::Field;
use capikit_machinery::names;
use capikit_v1beta2::{
    Machine, MachineDeployment, MachinePool, MachineSet, cluster::MachineDeploymentRolloutStrategyType, labels,
};
use k8s_openapi::apimachinery::pkg::util::intstr::IntOrString;

use self::common::default_version_prefix;
use super::{gates, skew};
use crate::{
    check::{Check, path},
    rule::{CheckRule, DefaultRule, Rules, rules},
    shared::{machine, machine_kinds::DescribesMachine, selector},
};

const NODE_DELETION_TIMEOUT: i32 = 10;

impl Rules for Machine {
    fn defaults() -> Vec<DefaultRule<Self>> {
        [common::cluster_defaults(), deletion_defaults()].into_iter().flatten().collect()
    }

    fn checks() -> Vec<CheckRule<Self>> {
        [common::cluster_checks(), common::machine_checks(), common::taint_checks(), skew::machine_checks()]
            .into_iter()
            .flatten()
            .collect()
    }
}

impl Rules for MachinePool {
    fn defaults() -> Vec<DefaultRule<Self>> {
        [replicated::defaults(), deletion_defaults()].into_iter().flatten().collect()
    }

    fn checks() -> Vec<CheckRule<Self>> {
        let own: Vec<CheckRule<Self>> = rules![
            /// The template has no taints, which pools cannot apply yet.
            taints_unsupported,
        ];
        [gates::pool_checks(), replicated::checks(), own, skew::machine_checks()].into_iter().flatten().collect()
    }
}

/// The defaults of Machine and MachinePool: the `v` of the version, and the timeout for deleting a Node.
fn deletion_defaults<K: DescribesMachine>() -> Vec<DefaultRule<K>> {
    fn default_fields<K: DescribesMachine>(object: &mut K, check: &mut Check<'_, K>) {
        default_version_prefix(object, check);
        let deletion = object.machine_mut().deletion.get_or_insert_default();
        deletion.node_deletion_timeout_seconds.get_or_insert(NODE_DELETION_TIMEOUT);
    }
    rules![
        /// The machine's `version` gains a missing `v`, and its `deletion.nodeDeletionTimeoutSeconds` is 10 unless set.
        default_fields,
    ]
}

fn taints_unsupported(pool: &MachinePool, check: &mut Check<'_, MachinePool>) {
    if !pool.machine().taints.is_empty() {
        let message = "a MachinePool cannot apply taints yet; set them in the nodeRegistration of its bootstrap config";
        check.error(path("spec.template.spec.taints"), message);
    }
}

impl Rules for MachineSet {
    fn defaults() -> Vec<DefaultRule<Self>> {
        fn default_selector(set: &mut MachineSet, _: &mut Check<'_, MachineSet>) {
            if selector::is_empty(&set.spec.selector) {
                let name = as_label_value(set.metadata.name.as_deref().unwrap_or_default());
                selectors::add_selector_label(set, labels::SET_NAME, name);
            }
        }
        let own: Vec<DefaultRule<Self>> = rules![
            /// If the selector is empty, it and the template get the label `cluster.x-k8s.io/set-name`, which holds the
            /// name, or a hash of a name that no label can hold.
            default_selector,
            /// The template's `version` gains a missing `v`.
            default_version_prefix,
        ];
        [replicated::defaults(), own].into_iter().flatten().collect()
    }

    fn checks() -> Vec<CheckRule<Self>> {
        let own: Vec<CheckRule<Self>> = rules![
            /// The template has a label or an annotation. Otherwise the cluster's defaulting writes `metadata: {}`,
            /// which its own schema refuses.
            template_metadata_empty,
        ];
        [selectors::checks(), own, skew::machine_checks()].into_iter().flatten().collect()
    }
}

/// The name itself if it is a valid label value; otherwise a value made from its 32-bit FNV-1a hash.
fn as_label_value(name: &str) -> String {
    if names::label_value(name).is_ok() {
        return name.to_owned();
    }
    let hash = name.bytes().fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    format!("hash_{}_z", URL_SAFE_NO_PAD.encode(hash.to_be_bytes()))
}

fn template_metadata_empty(set: &MachineSet, check: &mut Check<'_, MachineSet>) {
    // If a valid selector needs a label, the rule `selector-matches-template` already reports the empty metadata.
    let needs_label = || {
        !selector::matches(&set.spec.selector, &Default::default())
            && selector::problems(&set.spec.selector, &path("spec.selector")).is_empty()
    };
    if check.is_hub() && set.spec.template.metadata.is_blank() && !needs_label() {
        let message = "needs a label or an annotation, or the cluster fills in `{}` and then refuses that";
        check.error(path("spec.template.metadata"), message);
    }
}

impl Rules for MachineDeployment {
    fn defaults() -> Vec<DefaultRule<Self>> {
        let own: Vec<DefaultRule<Self>> = rules![
            /// The selector and the template get the label `cluster.x-k8s.io/cluster-name`, and
            /// `cluster.x-k8s.io/deployment-name` too if the selector is empty.
            default_selector,
            /// The template's `version` gains a missing `v`. The strategy is `RollingUpdate` unless set, and under that
            /// one `maxSurge` is 1 and `maxUnavailable` is 0 unless set.
            default_fields,
        ];
        [replicated::defaults(), own].into_iter().flatten().collect()
    }

    fn checks() -> Vec<CheckRule<Self>> {
        let own: Vec<CheckRule<Self>> = rules![
            /// The name fits in a label, so it has at most 63 characters.
            name_label_value,
            /// `maxSurge` and `maxUnavailable` are integers or percentages, and not both 0.
            rollout,
            /// `spec.remediation.maxInFlight` is an integer or a percentage.
            max_in_flight,
        ];
        [selectors::checks(), own, skew::machine_checks()].into_iter().flatten().collect()
    }
}

fn default_selector(deployment: &mut MachineDeployment, _: &mut Check<'_, MachineDeployment>) {
    if selector::is_empty(&deployment.spec.selector) {
        selectors::add_selector_label(
            deployment,
            labels::DEPLOYMENT_NAME,
            deployment.metadata.name.clone().unwrap_or_default(),
        );
    }
    selectors::add_selector_label(deployment, labels::CLUSTER_NAME, deployment.spec.cluster_name.clone());
}

fn default_fields(deployment: &mut MachineDeployment, check: &mut Check<'_, MachineDeployment>) {
    default_version_prefix(deployment, check);
    let strategy = deployment.spec.rollout.get_or_insert_default().strategy.get_or_insert_default();
    if strategy.r#type.is_blank() {
        strategy.r#type = MachineDeploymentRolloutStrategyType::RollingUpdate;
    }
    if strategy.r#type == MachineDeploymentRolloutStrategyType::RollingUpdate {
        let update = strategy.rolling_update.get_or_insert_default();
        update.max_surge.get_or_insert(IntOrString::Int(1));
        update.max_unavailable.get_or_insert(IntOrString::Int(0));
    }
}

fn name_label_value(deployment: &MachineDeployment, check: &mut Check<'_, MachineDeployment>) {
    if let Some(Err(why)) = deployment.metadata.name.as_deref().map(names::label_value) {
        check.error(path("metadata.name"), format!("goes into a label, so it {why}"));
    }
}

fn rollout(deployment: &MachineDeployment, check: &mut Check<'_, MachineDeployment>) {
    let strategy = deployment.spec.rollout.as_ref().and_then(|rollout| rollout.strategy.as_ref());
    machine::rolling_update(strategy, &path("spec.rollout.strategy"), check);
}

fn max_in_flight(deployment: &MachineDeployment, check: &mut Check<'_, MachineDeployment>) {
    let limit = deployment.spec.remediation.as_ref().and_then(|remediation| remediation.max_in_flight.as_ref());
    machine::int_or_percent(limit, path("spec.remediation.maxInFlight"), check);
}
