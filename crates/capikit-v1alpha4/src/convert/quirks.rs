//! Where upstream treats the alpha versions differently from v1beta1.

use capikit_meta::__private::{Block, Context, Step};
use capikit_v1beta2::{
    bootstrap::Taint,
    cluster::{MachineDeploymentStatus, MachinePoolStatus, MachineSetStatus},
    controlplane::KubeadmControlPlaneStatus,
};
use serde_json::Value;

/// An empty list of taints does not show in the spoke, and is saved.
#[derive(Debug)]
pub struct Taints;

impl Step<Option<Vec<Taint>>, Option<Vec<Taint>>> for Taints {
    fn take(hub: &mut Option<Vec<Taint>>, _: &Context<'_>) -> Option<Vec<Taint>> {
        hub.take_if(|taints| !taints.is_empty())
    }

    fn put(spoke: Option<Vec<Taint>>, hub: &mut Option<Vec<Taint>>, _: &Context<'_>) {
        *hub = spoke.or(hub.take().filter(Vec::is_empty));
    }
}

/// A count goes to the deprecated status. An object without an annotation also gets it as the hub's own count.
macro_rules! counts {
    ($($step:ident: $field:ident = $key:literal in $($status:ty),+;)+) => {$(
        #[derive(Debug)]
        pub struct $step;

        $(impl Step<Option<i32>, $status> for $step {
            fn take(hub: &mut $status, cx: &Context<'_>) -> Option<i32> {
                let old = hub.deprecated.within(|deprecated| deprecated.v1beta1.within(|old| old.$field.take()));
                if hub.$field.is_none() {
                    cx.at(&[], &[$key]).mark(Value::Null);
                }
                hub.$field.take_if(|own| Some(*own) == old);
                old
            }

            fn put(spoke: Option<i32>, hub: &mut $status, cx: &Context<'_>) {
                hub.deprecated.within(|deprecated| deprecated.v1beta1.within(|old| old.$field = spoke));
                if !cx.has_annotation() {
                    hub.$field = Some(spoke.unwrap_or_default());
                }
            }

            fn mirror(spoke: &Option<i32>, hub: &mut $status, _: &Context<'_>) {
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
