//! Converts the etcd settings of kubeadm, so that a switch from local to external etcd leaves no local settings.

use capikit_meta::kit::{Auto, Context, Step};
use capikit_steps::OneEtcd;
use capikit_v1beta2::bootstrap as hub;

use crate::bootstrap::Etcd;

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
