//! Steps for the counts of replicas in a status.

use capikit_codec::{Block, ext::ContextExt};
use capikit_meta::kit::{Context, Step};
use capikit_v1beta2::{
    cluster::{MachineDeploymentStatus, MachinePoolStatus, MachineSetStatus},
    controlplane::KubeadmControlPlaneStatus,
};
use serde_json::Value;

/// Derives `status.ready` from the count of ready replicas. The mapping's line for that count must come first.
#[derive(Debug)]
pub struct Ready;

impl Step<Option<bool>, Option<i32>> for Ready {
    #[inline]
    fn take(ready_replicas: &mut Option<i32>, _: &Context<'_>) -> Option<bool> {
        ready_replicas.is_some_and(|count| count > 0).then_some(true)
    }

    #[inline]
    fn put(ready: Option<bool>, ready_replicas: &mut Option<i32>, cx: &Context<'_>) {
        if ready != Self::take(ready_replicas, cx) {
            cx.lose(&ready, "readiness now follows from the ready replicas, and there are none");
        }
    }
}

/// Declares the step for a count of the alpha versions, which goes to the hub's deprecated status.
///
/// As in upstream, the count also becomes the hub's own one, unless there is an annotation to restore that from.
macro_rules! counts {
    ($($step:ident: $field:ident = $key:literal in $($status:ty),+;)+) => {$(
        #[doc = concat!("Converts `status.", $key, "` of the alpha versions.")]
        #[derive(Debug)]
        pub struct $step;

        $(impl Step<Option<i32>, $status> for $step {
            #[inline]
            fn take(hub: &mut $status, cx: &Context<'_>) -> Option<i32> {
                let old = hub.deprecated.within(|deprecated| deprecated.v1beta1.within(|old| old.$field.take()));
                if hub.$field.is_none() {
                    cx.at(&[], &[$key]).override_saved(Value::Null);
                }
                hub.$field.take_if(|own| Some(*own) == old);
                old
            }

            #[inline]
            fn put(spoke: Option<i32>, hub: &mut $status, cx: &Context<'_>) {
                hub.deprecated.within(|deprecated| deprecated.v1beta1.within(|old| old.$field = spoke));
                if !cx.has_annotation() {
                    hub.$field = Some(spoke.unwrap_or_default());
                }
            }

            #[inline]
            fn complete_annotation(spoke: &Option<i32>, hub: &mut $status, _: &Context<'_>) {
                hub.$field = hub.$field.or(*spoke);
            }
        })+
    )+};
}

counts! {
    ReadyCount: ready_replicas = "readyReplicas"
        in MachineSetStatus, MachineDeploymentStatus, MachinePoolStatus, KubeadmControlPlaneStatus;
    AvailableCount: available_replicas = "availableReplicas"
        in MachineSetStatus, MachineDeploymentStatus, MachinePoolStatus;
}
