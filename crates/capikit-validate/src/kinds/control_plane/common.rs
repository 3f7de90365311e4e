//! Lists the rules that KubeadmControlPlane and KubeadmControlPlaneTemplate both have: those on the kubeadm config,
//! components, rollout, machine naming and taints.

use super::{components, rollout, spec::ControlPlane};
use crate::{
    check::{Check, path},
    kinds::{gates, kubeadm_config, machines::naming},
    rule::{CheckRule, rules},
    shared::machine,
};

pub(super) fn checks<K: ControlPlane>() -> Vec<CheckRule<K>> {
    let own: Vec<CheckRule<K>> = rules![
        /// The key of each taint of the machines is well-formed, and not one that Kubernetes or Cluster API manages.
        taints,
    ];
    [
        kubeadm_config::checks(),
        components::checks(),
        rollout::checks(),
        naming::checks(),
        gates::control_plane_checks(),
        own,
    ]
    .into_iter()
    .flatten()
    .collect()
}

fn taints<K: ControlPlane>(plane: &K, check: &mut Check<'_, K>) {
    let at = path(K::SPEC).join("machineTemplate").join("spec").join("taints");
    machine::taints(plane.taints(check).unwrap_or_default(), &at, check);
}
