//! Steps for the fields of kubeadm's configuration.

use std::mem;

use capikit_codec::Block;
use capikit_meta::{
    Duration,
    kit::{ByName, Context, Seconds, Step, ZeroIsUnset},
    mapping,
};
use capikit_v1beta2::bootstrap::{self as hub, Taint};

mapping! {
    /// Converts a volume, which is saved under its host path because upstream looks for it by that.
    pub Volume for hub::HostPathMount { #[key] host_path, read_only as ZeroIsUnset }
}

/// Converts the flags of a component, which were a map from name to value.
pub type Args = ByName<ArgValue>;

/// Converts the value of one flag.
#[derive(Debug)]
pub struct ArgValue;

impl Step<String, hub::Arg> for ArgValue {
    #[inline]
    fn take(hub: &mut hub::Arg, _: &Context<'_>) -> String {
        mem::take(&mut hub.value)
    }

    #[inline]
    fn put(spoke: String, hub: &mut hub::Arg, _: &Context<'_>) {
        hub.value = spoke;
    }
}

/// One timeout became two, for `kubeadm init` and `kubeadm join`. The spoke shows the first; if they differ, both are
/// saved.
#[derive(Debug)]
pub struct ControlPlaneTimeout;

impl ControlPlaneTimeout {
    fn replace(hub: &mut hub::KubeadmConfigSpec, [init, join]: [Option<i32>; 2]) -> [Option<i32>; 2] {
        let swap = |timeouts: &mut Option<hub::Timeouts>, new| {
            timeouts.within(|timeouts| mem::replace(&mut timeouts.control_plane_component_health_check_seconds, new))
        };
        [
            hub.init_configuration.within(|configuration| swap(&mut configuration.timeouts, init)),
            hub.join_configuration.within(|configuration| swap(&mut configuration.timeouts, join)),
        ]
    }
}

impl Step<Option<Duration>, hub::KubeadmConfigSpec> for ControlPlaneTimeout {
    fn take(hub: &mut hub::KubeadmConfigSpec, _: &Context<'_>) -> Option<Duration> {
        let [init, join] = Self::replace(hub, [None, None]);
        if init != join {
            Self::replace(hub, [init, join]);
        }
        init.map(Duration::from_secs)
    }

    fn put(spoke: Option<Duration>, hub: &mut hub::KubeadmConfigSpec, cx: &Context<'_>) {
        let mut seconds = None;
        spoke.inspect(|&timeout| Seconds::put(timeout, seconds.insert(0), cx));
        let [init, join] = Self::replace(hub, [seconds, seconds]);
        if init == seconds {
            Self::replace(hub, [init, join]);
        }
    }
}

/// Converts the taints of a node in the alpha versions.
///
/// As in upstream, an empty list does not show in the spoke, and is saved in the annotation.
#[derive(Debug)]
pub struct Taints;

impl Step<Option<Vec<Taint>>, Option<Vec<Taint>>> for Taints {
    #[inline]
    fn take(hub: &mut Option<Vec<Taint>>, _: &Context<'_>) -> Option<Vec<Taint>> {
        hub.take_if(|taints| !taints.is_empty())
    }

    #[inline]
    fn put(spoke: Option<Vec<Taint>>, hub: &mut Option<Vec<Taint>>, _: &Context<'_>) {
        *hub = spoke.or(hub.take().filter(Vec::is_empty));
    }
}

/// Converts the etcd settings of the alpha versions. capikit-v1alpha4 implements it, because it has the spoke's type.
///
/// Switching to an external etcd deletes what was saved of the local one, whose absence alone would not do that.
#[derive(Debug)]
pub struct OneEtcd;
