//! Maps the fields of the kinds in `controlplane.cluster.x-k8s.io` to the hub.

use capikit_meta::{
    kit::{Elided, Seconds, UnsetIsZero, ZeroIsUnset},
    mapping,
};
use capikit_steps::{Ready, ReadyCount, Reference};
use capikit_v1alpha4 as v1alpha4;
use capikit_v1beta1 as v1beta1;
use capikit_v1beta2::controlplane as hub;

use crate::controlplane::*;

mapping! {
    #[kind(v1beta1::KubeadmControlPlane, v1alpha4::KubeadmControlPlane)]
    KubeadmControlPlane => hub::KubeadmControlPlane { spec, status as Elided }

    KubeadmControlPlaneSpec => hub::KubeadmControlPlaneSpec {
        replicas,
        version,
        infrastructure_template => machine_template.spec.infrastructure_ref as Reference,
        node_drain_timeout => machine_template.spec.deletion.node_drain_timeout_seconds as Seconds,
        kubeadm_config_spec,
        // Upstream takes `rollout` from the annotation alone.
        #[saved] upgrade_after => rollout.after,
        #[saved] rollout_strategy => rollout.strategy,
    }

    KubeadmControlPlaneStatus => hub::KubeadmControlPlaneStatus {
        selector,
        replicas as UnsetIsZero,
        observed_generation,
        initialized => initialization.control_plane_initialized as ZeroIsUnset,
        updated_replicas => deprecated.v1beta1.updated_replicas,
        ready_replicas => self as ReadyCount,
        unavailable_replicas => deprecated.v1beta1.unavailable_replicas,
        ready => deprecated.v1beta1.ready_replicas as Ready,
        [failure_reason, failure_message, conditions] in deprecated.v1beta1,
    }
}
