//! Maps the fields of the kinds in `controlplane.cluster.x-k8s.io` to the hub.

use capikit_meta::{
    kit::{Elided, Seconds, UnsetIsZero, ZeroIsUnset},
    mapping,
};
use capikit_steps::{Ready, ReadyCount, Reference};
use capikit_v1beta1 as v1beta1;
use capikit_v1beta2::controlplane as hub;

use crate::controlplane::*;

const FROM_TOPOLOGY: &str = "a template no longer has this; it comes from the Cluster's topology or from its class";

mapping! {
    #[kind(v1beta1::KubeadmControlPlane)]
    KubeadmControlPlane => hub::KubeadmControlPlane { spec, status as Elided }

    KubeadmControlPlaneSpec => hub::KubeadmControlPlaneSpec {
        replicas,
        version,
        machine_template,
        kubeadm_config_spec,
        // Upstream takes `rollout` from the annotation alone.
        #[saved] rollout_after => rollout.after,
        #[saved] rollout_strategy => rollout.strategy,
    }

    KubeadmControlPlaneMachineTemplate => hub::KubeadmControlPlaneMachineTemplate {
        metadata,
        infrastructure_ref => spec.infrastructure_ref as Reference,
        node_drain_timeout => spec.deletion.node_drain_timeout_seconds as Seconds,
    }

    KubeadmControlPlaneStatus => hub::KubeadmControlPlaneStatus {
        selector,
        replicas as UnsetIsZero,
        version,
        observed_generation,
        initialized => initialization.control_plane_initialized as ZeroIsUnset,
        updated_replicas => deprecated.v1beta1.updated_replicas,
        ready_replicas => self as ReadyCount,
        unavailable_replicas => deprecated.v1beta1.unavailable_replicas,
        ready => deprecated.v1beta1.ready_replicas as Ready,
        [failure_reason, failure_message, conditions] in deprecated.v1beta1,
    }

    #[kind(v1beta1::KubeadmControlPlaneTemplate)]
    KubeadmControlPlaneTemplate => hub::KubeadmControlPlaneTemplate { spec }

    KubeadmControlPlaneTemplateSpec => hub::KubeadmControlPlaneTemplateSpec { template }

    KubeadmControlPlaneTemplateResource => hub::KubeadmControlPlaneTemplateResource { spec }

    KubeadmControlPlaneSpec => hub::KubeadmControlPlaneTemplateResourceSpec {
        machine_template,
        kubeadm_config_spec,
        rollout_after => rollout.after,
        rollout_strategy => rollout.strategy,
        replicas => _ FROM_TOPOLOGY,
        version => _ FROM_TOPOLOGY,
    }

    KubeadmControlPlaneMachineTemplate => hub::KubeadmControlPlaneTemplateMachineTemplate {
        // Upstream takes the machine template from the annotation alone.
        #[saved] node_drain_timeout => spec.deletion.node_drain_timeout_seconds as Seconds,
        #[secret] metadata => _ FROM_TOPOLOGY,
        infrastructure_ref => _ FROM_TOPOLOGY,
    }
}
