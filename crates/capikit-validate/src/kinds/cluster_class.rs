//! The rules of ClusterClass. This file has those on the settings of the control plane and the worker classes, and on
//! naming templates. The submodules have those on template references, versions, variables, patches, and the Clusters
//! that use the class.

mod in_use;
mod patches;
mod selectors;
mod templates;
mod variables;
mod versions;

use capikit_class::{
    field::non_empty,
    groups::{GroupKind, MachineGroups},
    naming,
};
use capikit_v1beta2::ClusterClass;
use serde_json::json;

use crate::{
    check::{Check, path},
    rule::{CheckRule, Rules, rules},
    shared::groups::{
        self, health_check_int_or_percent, health_check_startup_timeout, metadata, rollout, taints,
        unique_names as worker_class_unique,
    },
};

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
            naming = naming_templates,
        ];
        let parts = [
            super::gates::class_checks(),
            templates::checks(),
            own,
            versions::checks(),
            variables::checks(),
            patches::checks(),
            selectors::checks(),
            in_use::checks(),
        ];
        parts.into_iter().flatten().collect()
    }
}

fn cp_health_check_needs_machines(class: &ClusterClass, check: &mut Check<'_, ClusterClass>) {
    groups::health_check_has_machines(class, class, check);
}

fn naming_templates(class: &ClusterClass, check: &mut Check<'_, ClusterClass>) {
    let sample = |kind| match kind {
        GroupKind::ControlPlane => json!({}),
        GroupKind::MachineDeployment => json!({"machineDeployment": {"topologyName": "mdtopology"}}),
        GroupKind::MachinePool => json!({"machinePool": {"topologyName": "mptopology"}}),
    };
    let infrastructure = (path("spec.infrastructure"), class.spec.infrastructure.naming.as_ref(), json!({}));
    let machines = class.groups().into_iter().map(|group| (group.path, group.naming, sample(group.kind)));
    for (at, block, data) in [infrastructure].into_iter().chain(machines) {
        if let Some(text) = block.and_then(|block| non_empty(&block.template))
            && let Err(why) = naming::check_template(text, &data)
        {
            check.error(at.join("naming").join("template"), why);
        }
    }
}
