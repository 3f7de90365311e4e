//! The rules of MachineHealthCheck: its selector, its node startup timeout, and its remediation threshold.

use capikit_v1beta2::{MachineHealthCheck, labels};

use super::common;
use crate::{
    check::{Check, path},
    rule::{CheckRule, DefaultRule, Rules, rules},
    shared::{machine, selector},
};

const STARTUP_TIMEOUT: i32 = 600;

impl Rules for MachineHealthCheck {
    fn defaults() -> Vec<DefaultRule<Self>> {
        let own: Vec<DefaultRule<Self>> = rules![
            /// `spec.checks.nodeStartupTimeoutSeconds` is 600 unless set.
            default_startup_timeout,
        ];
        [common::cluster_defaults(), own].into_iter().flatten().collect()
    }

    fn checks() -> Vec<CheckRule<Self>> {
        let own: Vec<CheckRule<Self>> = rules![
            /// `spec.selector` is well-formed.
            selector_valid,
            /// `spec.selector` has a label or an expression.
            selector_empty,
            /// `spec.selector.matchLabels` asks for no other Cluster than `spec.clusterName`.
            selector_other_cluster,
            /// `spec.checks.nodeStartupTimeoutSeconds` is at least 30, or 0 for no timeout.
            startup_timeout,
            /// `spec.remediation.triggerIf.unhealthyLessThanOrEqualTo` is an integer or a percentage.
            int_or_percent,
        ];
        [common::cluster_checks(), own].into_iter().flatten().collect()
    }
}

fn default_startup_timeout(health: &mut MachineHealthCheck, _: &mut Check<'_, MachineHealthCheck>) {
    health.spec.checks.get_or_insert_default().node_startup_timeout_seconds.get_or_insert(STARTUP_TIMEOUT);
}

fn selector_valid(health: &MachineHealthCheck, check: &mut Check<'_, MachineHealthCheck>) {
    selector::check(&health.spec.selector, &path("spec.selector"), check);
}

fn selector_empty(health: &MachineHealthCheck, check: &mut Check<'_, MachineHealthCheck>) {
    if selector::is_empty(&health.spec.selector) {
        check.error(path("spec.selector"), "cannot be empty; name a label that the Machines have");
    }
}

fn selector_other_cluster(health: &MachineHealthCheck, check: &mut Check<'_, MachineHealthCheck>) {
    let own = &health.spec.cluster_name;
    let selected = health.spec.selector.match_labels.as_ref().and_then(|wanted| wanted.get(labels::CLUSTER_NAME));
    if selected.is_some_and(|selected| selected != own) {
        let message = format!("must be {own:?}, as in spec.clusterName, or be left out");
        check.error(path("spec.selector.matchLabels").join(labels::CLUSTER_NAME), message);
    }
}

fn startup_timeout(health: &MachineHealthCheck, check: &mut Check<'_, MachineHealthCheck>) {
    machine::startup_timeout(health.spec.checks.as_ref(), &path("spec.checks"), check);
}

fn int_or_percent(health: &MachineHealthCheck, check: &mut Check<'_, MachineHealthCheck>) {
    let remediation = health.spec.remediation.as_ref();
    let limit = remediation.and_then(|it| it.trigger_if.as_ref()?.unhealthy_less_than_or_equal_to.as_ref());
    machine::int_or_percent(limit, path("spec.remediation.triggerIf.unhealthyLessThanOrEqualTo"), check);
}
