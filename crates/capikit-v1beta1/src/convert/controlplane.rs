//! Maps the fields of the kinds in `controlplane.cluster.x-k8s.io` to the hub.

use capikit_codec::Field;
use capikit_meta::{
    kit::{Auto, Context, Elided, Seconds, Step, UnsetIsZero, ZeroIsUnset},
    mapping,
};
use capikit_steps::{Ready, Reference};
use capikit_v1beta2::controlplane as hub;

use crate::controlplane::*;

mapping! {
    #[kind]
    KubeadmControlPlane => hub::KubeadmControlPlane { spec, status as Elided }

    KubeadmControlPlaneSpec => hub::KubeadmControlPlaneSpec {
        replicas,
        version,
        machine_template,
        kubeadm_config_spec,
        rollout_before => rollout.before,
        rollout_after => rollout.after,
        rollout_strategy => rollout.strategy,
        remediation_strategy => remediation as Elided,
        machine_naming_strategy => machine_naming,
    }

    KubeadmControlPlaneMachineTemplate => hub::KubeadmControlPlaneMachineTemplate {
        metadata,
        infrastructure_ref => spec.infrastructure_ref as Reference,
        readiness_gates => spec.readiness_gates,
        node_drain_timeout => spec.deletion.node_drain_timeout_seconds as Seconds,
        node_volume_detach_timeout => spec.deletion.node_volume_detach_timeout_seconds as Seconds,
        node_deletion_timeout => spec.deletion.node_deletion_timeout_seconds as Seconds,
        taints => spec.taints,
    }

    RolloutBefore => hub::KubeadmControlPlaneRolloutBeforeSpec { certificates_expiry_days }

    RolloutStrategy => hub::KubeadmControlPlaneRolloutStrategy { r#type, rolling_update }

    RemediationStrategy => hub::KubeadmControlPlaneRemediationSpec {
        max_retry,
        retry_period => retry_period_seconds as ZeroIsUnset<Seconds>,
        min_healthy_period => min_healthy_period_seconds as Seconds,
    }

    KubeadmControlPlaneStatus => hub::KubeadmControlPlaneStatus {
        selector,
        replicas as UnsetIsZero,
        version,
        versions,
        observed_generation,
        last_remediation,
        initialized => initialization.control_plane_initialized as ZeroIsUnset,
        [updated_replicas, ready_replicas, unavailable_replicas] in deprecated.v1beta1,
        ready => deprecated.v1beta1.ready_replicas as Ready,
        [failure_reason, failure_message, conditions] in deprecated.v1beta1,
        v1beta2 => self,
    }

    LastRemediationStatus => hub::LastRemediationStatus { machine, timestamp => time, retry_count }

    #[kind]
    KubeadmControlPlaneTemplate => hub::KubeadmControlPlaneTemplate { spec }

    KubeadmControlPlaneTemplateSpec => hub::KubeadmControlPlaneTemplateSpec { template }

    KubeadmControlPlaneTemplateResource => hub::KubeadmControlPlaneTemplateResource { metadata, spec }

    KubeadmControlPlaneTemplateResourceSpec => hub::KubeadmControlPlaneTemplateResourceSpec {
        machine_template,
        kubeadm_config_spec,
        rollout_before => rollout.before,
        rollout_after => rollout.after,
        rollout_strategy => rollout.strategy as TypeFilledIn,
        remediation_strategy => remediation as Elided,
        machine_naming_strategy => machine_naming,
    }

    KubeadmControlPlaneTemplateMachineTemplate => hub::KubeadmControlPlaneTemplateMachineTemplate {
        metadata,
        node_drain_timeout => spec.deletion.node_drain_timeout_seconds as Seconds,
        node_volume_detach_timeout => spec.deletion.node_volume_detach_timeout_seconds as Seconds,
        node_deletion_timeout => spec.deletion.node_deletion_timeout_seconds as Seconds,
        taints => spec.taints,
    }
}

/// The hub requires a strategy's type, and no webhook defaults it in a template.
struct TypeFilledIn;

impl Step<RolloutStrategy, hub::KubeadmControlPlaneRolloutStrategy> for TypeFilledIn {
    fn take(hub: &mut hub::KubeadmControlPlaneRolloutStrategy, cx: &Context<'_>) -> RolloutStrategy {
        Auto::take(hub, cx)
    }

    fn put(mut spoke: RolloutStrategy, hub: &mut hub::KubeadmControlPlaneRolloutStrategy, cx: &Context<'_>) {
        if spoke.r#type.is_blank() {
            spoke.r#type = Some(KubeadmControlPlaneRolloutStrategyType::RollingUpdate);
        }
        Auto::put(spoke, hub, cx);
    }
}
