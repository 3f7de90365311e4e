//! Steps that both alpha versions need, and v1beta1 does not.

use capikit_meta::{
    __private::Block,
    kit::{Auto, Context, Step},
};
use capikit_v1beta2::{
    bootstrap::{self as hub, Taint},
    cluster::{MachineDeploymentStatus, MachinePoolStatus, MachineSetStatus},
    controlplane::KubeadmControlPlaneStatus,
};
use serde_json::Value;

use crate::bootstrap::Etcd;

/// Switching to an external etcd deletes what was saved of the local one, which may otherwise be elided.
#[derive(Debug)]
pub struct OneEtcd;

impl Step<Etcd, hub::Etcd> for OneEtcd {
    fn take(hub: &mut hub::Etcd, cx: &Context<'_>) -> Etcd {
        let external = hub.external.clone();
        let spoke = Auto::take(hub, cx);
        // The schema allows both at once, which must not look like a switch.
        hub.external = external.filter(|_| hub.local.is_some());
        spoke
    }

    fn put(spoke: Etcd, hub: &mut hub::Etcd, cx: &Context<'_>) {
        if spoke.local.is_none() && spoke.external.is_some() && hub.external.is_none() {
            hub.local = None;
        }
        Auto::put(spoke, hub, cx);
    }
}

/// As in upstream, an empty list of taints does not show in the spoke. It is saved.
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

/// A count goes to the deprecated status. As in upstream, it is also the hub's own count unless there is an annotation.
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
