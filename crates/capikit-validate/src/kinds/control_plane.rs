//! The rules of KubeadmControlPlane. This file has its defaults and the rules on its version, replicas and machine
//! template. `update` has the rules on changes, `template` those of KubeadmControlPlaneTemplate, and `common` those
//! that both kinds have.

mod common;
mod components;
mod coredns;
mod rollout;
pub(super) mod spec;
mod template;
mod update;

use capikit_v1beta2::{
    KubeadmControlPlane,
    bootstrap::KubeadmConfigSpec,
    cluster::{MachineNamingSpec, MachineTaint},
    controlplane::{KubeadmControlPlaneRolloutSpec, KubeadmControlPlaneRolloutStrategyType},
};
use k8s_openapi::apimachinery::pkg::util::intstr::IntOrString;
use serde_json::Value;

use self::spec::{ControlPlane, NAMING_OWNER};
use super::{
    kubeadm_config::{self, embedding::EmbedsConfig},
    machines::naming::NamesMachines,
};
use crate::{
    check::{Check, path},
    rule::{CheckRule, DefaultRule, Rules, rules},
    shared::{self, machine},
};

impl EmbedsConfig for KubeadmControlPlane {
    const CONFIG: &str = "spec.kubeadmConfigSpec";

    fn config(&self, _: &Check<'_, Self>) -> Option<&KubeadmConfigSpec> {
        self.spec.kubeadm_config_spec.as_ref()
    }
}

impl NamesMachines for KubeadmControlPlane {
    const NAMING: &str = "spec.machineNaming";
    const OWNER: &str = NAMING_OWNER;

    fn naming(&self, _: &Check<'_, Self>) -> Option<&MachineNamingSpec> {
        self.spec.machine_naming.as_ref()
    }
}

impl ControlPlane for KubeadmControlPlane {
    const SPEC: &str = "spec";

    fn rollout(&self, _: &Check<'_, Self>) -> Option<&KubeadmControlPlaneRolloutSpec> {
        self.spec.rollout.as_ref()
    }

    fn taints(&self, _: &Check<'_, Self>) -> Option<&[MachineTaint]> {
        Some(&self.spec.machine_template.spec.taints)
    }
}

impl Rules for KubeadmControlPlane {
    fn defaults() -> Vec<DefaultRule<Self>> {
        rules![
            /// `spec.replicas` and `maxSurge` are 1 unless set, `spec.version` gains a missing `v`, and the type of the
            /// strategy is overwritten with `RollingUpdate`.
            default_fields,
            /// If that changes anything, the required fields that a kubeadm taint or an environment variable lacks
            /// become empty strings, and a missing `divisor` becomes `"0"`.
            default_zero_values = elsewhere,
        ]
    }

    fn add_zero_values(object: &mut Value) {
        kubeadm_config::defaults::write_zero_values::<Self>(object);
    }

    fn checks() -> Vec<CheckRule<Self>> {
        let own: Vec<CheckRule<Self>> = rules![
            /// `spec.version` is `v` and a semantic version.
            version_format,
            /// `spec.replicas` is not 0.
            replicas_positive,
            /// `spec.replicas` is odd, unless etcd is external.
            replicas_odd,
            /// With a `maxSurge` of 0, `spec.replicas` is 3 or more.
            scale_in_replicas,
            /// The reference to the infrastructure template has a group, a kind and a name.
            infrastructure_ref,
            /// The labels and annotations for the machines are well-formed.
            metadata,
        ];
        [own, common::checks(), update::checks(), super::skew::control_plane_checks()].into_iter().flatten().collect()
    }
}

fn default_fields(plane: &mut KubeadmControlPlane, _: &mut Check<'_, KubeadmControlPlane>) {
    plane.spec.replicas.get_or_insert(1);
    machine::prefix_version(&mut plane.spec.version);
    let strategy = plane.spec.rollout.get_or_insert_default().strategy.get_or_insert_default();
    strategy.r#type = KubeadmControlPlaneRolloutStrategyType::RollingUpdate;
    strategy.rolling_update.get_or_insert_default().max_surge.get_or_insert(IntOrString::Int(1));
}

fn version_format(plane: &KubeadmControlPlane, check: &mut Check<'_, KubeadmControlPlane>) {
    match &*plane.spec.version {
        // Defaulting has turned a missing version into "v".
        "v" => check.error(path("spec.version"), "is required; give a Kubernetes version like v1.34.1"),
        version => machine::version(version, path("spec.version"), check),
    }
}

fn replicas_positive(plane: &KubeadmControlPlane, check: &mut Check<'_, KubeadmControlPlane>) {
    if plane.spec.replicas.is_some_and(|count| count < 1) {
        check.error(path("spec.replicas"), "must be at least 1, because a control plane cannot scale to zero");
    }
}

fn replicas_odd(plane: &KubeadmControlPlane, check: &mut Check<'_, KubeadmControlPlane>) {
    if plane.spec.replicas.is_some_and(|count| count > 0 && count % 2 == 0)
        && !components::has_external_etcd(plane.cluster_configuration(check))
    {
        check.error(path("spec.replicas"), "must be odd, like 1, 3 or 5, while etcd runs on these machines");
    }
}

fn scale_in_replicas(plane: &KubeadmControlPlane, check: &mut Check<'_, KubeadmControlPlane>) {
    if rollout::surge(plane, check).map(rollout::as_count) == Some(0)
        && plane.spec.replicas.is_some_and(|count| count < 3)
    {
        let message = "with a maxSurge of 0, a rollout deletes a machine first; set it to 1, or run 3 or more replicas";
        check.error(path("spec.rollout.strategy.rollingUpdate"), message);
    }
}

fn infrastructure_ref(plane: &KubeadmControlPlane, check: &mut Check<'_, KubeadmControlPlane>) {
    let reference = &plane.spec.machine_template.spec.infrastructure_ref;
    for (key, text) in [("apiGroup", &reference.api_group), ("kind", &reference.kind), ("name", &reference.name)] {
        if text.is_empty() {
            let message = format!("the {key} is missing; refer to the provider's machine template in full");
            check.error(path("spec.machineTemplate.spec.infrastructureRef").join(key), message);
        }
    }
}

fn metadata(plane: &KubeadmControlPlane, check: &mut Check<'_, KubeadmControlPlane>) {
    let at = path("spec.machineTemplate.metadata");
    shared::metadata::check(plane.spec.machine_template.metadata.as_ref(), &at, check);
}
