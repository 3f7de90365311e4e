//! ClusterClass.

mod in_use;
mod patches;
mod selectors;
pub(super) mod templates;
pub(super) mod versions;

use std::collections::BTreeSet;

use capikit_v1beta2::ClusterClass;
use serde_json::json;

use super::cluster::{
    given,
    groups::{
        self, Groups, Role, health_check_int_or_percent, health_check_startup_timeout, metadata, rollout, taints,
        unique as worker_class_unique,
    },
};
use crate::{
    rule::{Check, CheckRule, Rules, path, rules},
    template, variables,
};

const MAX_LISTED: usize = 10;

impl Rules for ClusterClass {
    fn deletion_checks() -> Vec<CheckRule<Self>> {
        in_use::deletion_checks()
    }

    fn checks() -> Vec<CheckRule<Self>> {
        let own: Vec<CheckRule<Self>> = rules![
            /// Each MachineDeployment class has a name of its own, and so has each MachinePool class.
            worker_class_unique,
            /// The labels and annotations of the control plane and the worker classes are well-formed.
            metadata,
            /// The taints of the control plane and the worker classes have valid keys that are not reserved.
            taints,
            /// A MachineDeployment class's `maxSurge` and `maxUnavailable` are integers or percentages, and not both 0.
            rollout,
            /// The control plane has a `healthCheck` only if it has `machineInfrastructure`.
            cp_health_check_needs_machines,
            /// A health check's `nodeStartupTimeoutSeconds` is 0, or 30 or more.
            health_check_startup_timeout,
            /// A health check's `unhealthyLessThanOrEqualTo` and `maxInFlight` are integers or percentages.
            health_check_int_or_percent,
            /// Each `naming.template` is a Go template that runs on sample values and gives a valid name.
            naming,
        ];
        let parts = [
            templates::checks(),
            own,
            versions::checks(),
            variables::class_checks(),
            patches::checks(),
            selectors::checks(),
            in_use::checks(),
        ];
        parts.into_iter().flatten().collect()
    }
}

/// Names for a message: sorted, each once, and not too many.
pub(super) fn listing<T: AsRef<str> + Ord>(names: impl IntoIterator<Item = T>) -> String {
    let names = BTreeSet::from_iter(names);
    let shown = Vec::from_iter(names.iter().take(MAX_LISTED).map(T::as_ref)).join(", ");
    match names.len() {
        0 => "none".into(),
        1..=MAX_LISTED => shown,
        count => format!("{shown} and {} more", count - MAX_LISTED),
    }
}

fn cp_health_check_needs_machines(class: &ClusterClass, check: &mut Check<'_, ClusterClass>) {
    groups::health_check_has_machines(class, class, check);
}

fn naming(class: &ClusterClass, check: &mut Check<'_, ClusterClass>) {
    let sample = |role| match role {
        Role::ControlPlane => json!({}),
        Role::Deployment => json!({"machineDeployment": {"topologyName": "mdtopology"}}),
        Role::Pool => json!({"machinePool": {"topologyName": "mptopology"}}),
    };
    let infrastructure = (path("spec.infrastructure"), class.spec.infrastructure.naming.as_ref(), json!({}));
    let machines = class.groups().into_iter().map(|group| (group.at, group.naming, sample(group.role)));
    for (at, naming, data) in [infrastructure].into_iter().chain(machines) {
        if let Some(text) = naming.and_then(|naming| given(&naming.template))
            && let Err(why) = template::check_name(text, &data)
        {
            check.error(at.join("naming").join("template"), why);
        }
    }
}
