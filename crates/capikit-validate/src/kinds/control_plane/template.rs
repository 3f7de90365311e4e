//! The rules of KubeadmControlPlaneTemplate. On create it gets the rules that it shares with KubeadmControlPlane; on
//! update, only the rule that its spec cannot change.

use capikit_codec::Field;
use capikit_v1beta2::{
    KubeadmControlPlaneTemplate,
    bootstrap::KubeadmConfigSpec,
    cluster::{MachineNamingSpec, MachineTaint},
    controlplane::{
        KubeadmControlPlaneRolloutSpec, KubeadmControlPlaneRolloutStrategy,
        KubeadmControlPlaneRolloutStrategyRollingUpdate, KubeadmControlPlaneRolloutStrategyType::RollingUpdate,
        KubeadmControlPlaneTemplateResourceSpec,
    },
};
use k8s_openapi::apimachinery::pkg::util::intstr::IntOrString;

use super::{
    common, rollout,
    spec::{ControlPlane, NAMING_OWNER},
};
use crate::{
    check::{Check, path},
    kinds::{
        gates,
        kubeadm_config::{self, embedding::EmbedsConfig},
        machines::naming::NamesMachines,
    },
    rule::{CheckRule, Rules, rules},
    shared::{self, immutable::forbid_changes},
};

type Template = KubeadmControlPlaneTemplate;

/// The rollout strategy that older releases of Cluster API filled in by default. An update may remove it from a stored
/// template, although the spec is otherwise immutable.
const LEGACY_STRATEGY: KubeadmControlPlaneRolloutStrategy = KubeadmControlPlaneRolloutStrategy {
    r#type: RollingUpdate,
    rolling_update: Some(KubeadmControlPlaneRolloutStrategyRollingUpdate { max_surge: Some(IntOrString::Int(1)) }),
};

/// The template's spec if the request is a create. On an update it is `None`, which skips the rules that read it.
fn on_create<'a>(
    template: &'a Template,
    check: &Check<'_, Template>,
) -> Option<&'a KubeadmControlPlaneTemplateResourceSpec> {
    template.spec.template.spec.as_ref().filter(|_| check.old.is_none())
}

impl EmbedsConfig for Template {
    const CONFIG: &str = "spec.template.spec.kubeadmConfigSpec";

    fn config(&self, check: &Check<'_, Self>) -> Option<&KubeadmConfigSpec> {
        on_create(self, check)?.kubeadm_config_spec.as_ref()
    }
}

impl NamesMachines for Template {
    const NAMING: &str = "spec.template.spec.machineNaming";
    const OWNER: &str = NAMING_OWNER;

    fn naming(&self, check: &Check<'_, Self>) -> Option<&MachineNamingSpec> {
        on_create(self, check)?.machine_naming.as_ref()
    }
}

impl ControlPlane for Template {
    const SPEC: &str = "spec.template.spec";

    fn rollout(&self, check: &Check<'_, Self>) -> Option<&KubeadmControlPlaneRolloutSpec> {
        on_create(self, check)?.rollout.as_ref()
    }

    fn taints(&self, check: &Check<'_, Self>) -> Option<&[MachineTaint]> {
        Some(&on_create(self, check)?.machine_template.as_ref()?.spec.as_ref()?.taints)
    }
}

impl Rules for Template {
    fn checks() -> Vec<CheckRule<Self>> {
        let own: Vec<CheckRule<Self>> = rules![
            /// The type of a rollout strategy is `RollingUpdate`.
            strategy_type,
            /// The labels and annotations for the control plane and for its machines are well-formed.
            metadata,
            /// On update, `spec.template.spec` stays the same, apart from the defaults of older releases. The other
            /// checks of this kind run only on create.
            spec_immutable,
        ];
        [gates::control_plane_template_checks(), common::checks(), own].into_iter().flatten().collect()
    }
}

fn strategy_type(template: &Template, check: &mut Check<'_, Template>) {
    if rollout::strategy(template, check).is_some_and(|strategy| strategy.r#type != RollingUpdate) {
        check.error(path("spec.template.spec.rollout.strategy.type"), "must be RollingUpdate, which is the only one");
    }
}

fn metadata(template: &Template, check: &mut Check<'_, Template>) {
    if check.old.is_none() {
        let machines = on_create(template, check).and_then(|spec| spec.machine_template.as_ref()?.metadata.as_ref());
        shared::metadata::check(template.spec.template.metadata.as_ref(), &path("spec.template.metadata"), check);
        shared::metadata::check(machines, &path("spec.template.spec.machineTemplate.metadata"), check);
    }
}

fn spec_immutable(template: &Template, check: &mut Check<'_, Template>) {
    let Some(old) = check.old else { return };
    let [mut old, new] = [old, template].map(|template| {
        let mut spec = template.spec.template.spec.clone().unwrap_or_default();
        kubeadm_config::defaults::fill_legacy(spec.kubeadm_config_spec.get_or_insert_default());
        spec
    });
    if new.rollout.as_ref().is_none_or(|rollout| rollout.strategy.is_blank())
        && let Some(rollout) = &mut old.rollout
    {
        rollout.strategy.take_if(|strategy| *strategy == LEGACY_STRATEGY);
    }
    forbid_changes(&old, &new, path(Template::SPEC), check);
}
